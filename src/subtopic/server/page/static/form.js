// A task's form, as it shows the work: the files, the fields, and the question about newer copies.

import { element, fill, fromTemplate, grow, isRepeat, labels } from "./settings.js";

export class Form {
  constructor(form, work) {
    this.form = form;
    this.work = work;
    this.find("[data-clear=files]").onclick = () => work.remove(work.files);
    this.find("[data-clear=text]")?.addEventListener("click", () => {
      work.clearText();
      form.elements.text.focus();
    });
  }

  find(selector) {
    return this.form.querySelector(selector);
  }

  showFields() {
    // A value that is set stays in sight, though its field is folded away.
    const set = [...this.form.querySelectorAll(".reading input")].filter(({ value }) => value.trim());
    const values = set.map(({ name, value }) => `${labels[name]}: ${value}`);
    this.find(".reading summary b").textContent = values.join(" · ");
    const { granularity, method, prompt } = this.form.elements;
    if (granularity) this.find("output").value = `×${granularity.value}`;
    if (method) this.find(".destination").hidden = method.value !== "llm";
    if (prompt) grow(prompt);
  }

  /** Files take the place of the pasted text, which comes back when they are removed. */
  showFiles(replaced = {}) {
    const { files } = this.work;
    const hadFocus = this.find(".files").contains(document.activeElement);
    const item = (file) => {
      const ariaLabel = fill(labels.remove, file.name);
      const onclick = (click) => isRepeat(click) || this.work.remove([file]);
      const button = element("button", { type: "button", className: "plain", ariaLabel, onclick }, "✕");
      const name = element("span", {}, element("bdi", {}, file.name));
      const heir = Object.hasOwn(replaced, file.name) && replaced[file.name];
      if (heir) name.append(element("small", {}, fill(labels.replaced_by, heir)));
      if (file.left_out) name.append(element("small", {}, fill(labels.left_out, file.left_out.length)));
      return element("li", { className: heir ? "replaced" : "" }, name, button);
    };
    this.find(".chosen").replaceChildren(...files.map(item));
    this.find(".count").textContent = fill(labels.chosen, files.length);
    this.find(".files").hidden = !files.length;
    this.find(".pasted")?.toggleAttribute("hidden", files.length > 0);
    if (hadFocus) this.find("[type=file]").focus({ preventScroll: true });
  }
}

/** Ask which newer copies replace their older ones. Resolve to them with `replaces`, or to null. */
export function askAbout(copies) {
  const dialog = fromTemplate("copies");
  const boxes = copies.map(() => element("input", { type: "checkbox", checked: true }));
  const items = copies.map((copy, place) => {
    const label = copy.essays.length ? labels.newer_essays : labels.newer_copy;
    const text = fill(label, copy.new, copy.old, copy.essays.length);
    return element("li", {}, element("label", {}, copies.length > 1 ? boxes[place] : "", " ", text));
  });
  dialog.querySelector("ul").append(...items);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      const replaces = (place) => dialog.returnValue === "replace" && boxes[place].checked;
      resolve(dialog.returnValue ? copies.map((copy, place) => ({ ...copy, replaces: replaces(place) })) : null);
    };
  });
}
