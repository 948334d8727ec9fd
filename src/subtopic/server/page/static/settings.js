// What the server tells the page, and small helpers for showing it.

export const { destination, labels, maxBytes, extensions, passedOver } = JSON.parse(
  document.getElementById("settings").textContent,
);

/** Put values in the places of a label's {}, in order. */
export function fill(label, ...values) {
  return label.replaceAll("{}", () => values.shift());
}

/** Make an element. Strings among the children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

/** Make a text box as tall as its text. Its parent holds an unseen copy, which the style shows. */
export function grow(box) {
  box.parentNode.dataset.text = box.value || box.placeholder;
}

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 8;
let lastClick;

/** Is this the second click of two? By then something else has moved under the pointer. */
export function isRepeat(click) {
  const last = lastClick;
  lastClick = click;
  if (click.detail !== 1 || !last || !matchMedia("(pointer: coarse)").matches) return click.detail > 1;
  // A touch screen may not count its taps.
  const distance = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
  return click.timeStamp - last.timeStamp < DOUBLE_CLICK_MS && distance < DOUBLE_CLICK_PIXELS;
}
