// Correct one document's cuts and titles. Between every two units is a button, pressed at a cut.
// Gap n lies before unit n, as a boundary does, so gap 0 is never shown.

import { added, moved, removed, retitled } from "./chapters.js";
import { element, fill, fromTemplate, grow, isRepeat, labels } from "./settings.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const LABEL_LENGTH = 40;
const LONGEST_PARAGRAPH = 200; // units: a change lays out its whole paragraph again
const narrow = matchMedia("(max-width: 52rem)");

export class Editor {
  headers = new Map(); // by the unit that opens their chapter

  /** `onChange` is given the chapters, and a mark that is the same while one title is being typed. */
  constructor(shown, { onChange, onReset }) {
    this.document = shown;
    this.onChange = onChange;
    this.unitAt = new Map(shown.starts.map((start, unit) => [start, unit]));
    this.sheet = fromTemplate("sheet");
    this.find("h2").textContent = shown.name;
    this.find("[data-reset]").onclick = onReset;
    this.find(".jump").open = !narrow.matches;
    this.find(".jump ol").lang = shown.lang;

    const text = Object.assign(this.find(".units"), { lang: shown.lang });
    text.classList.toggle("spoken", shown.is_speech);
    this.gaps = shown.units.map((unit, gap) => {
      const ariaLabel = fill(labels.cut_before, unit.trim().slice(0, LABEL_LENGTH));
      const [title, tabIndex] = [this.placeOf(gap), gap === 1 ? 0 : -1];
      return element("button", { type: "button", className: "gap", ariaLabel, ariaPressed: false, title, tabIndex, value: gap });
    });
    text.append(...this.paragraphs());
    text.addEventListener("click", (event) => this.clicked(event));
    text.addEventListener("keydown", (event) => this.pressed(event));
    text.addEventListener("pointerdown", (event) => this.held(event));
  }

  /** Take over a newer reply's document and return this, if it is laid out the same. */
  takes(shown) {
    const layout = ({ is_given: _, ...rest }) => JSON.stringify(rest);
    if (shown !== this.document && layout(shown) !== layout(this.document)) return null;
    this.document = shown;
    return this;
  }

  find(selector) {
    return this.sheet.querySelector(selector);
  }

  hasUnitAt(start) {
    return this.unitAt.has(start);
  }

  placeOf(unit) {
    const { times, pages } = this.document;
    return times[unit] ?? (pages[unit] ? fill(labels.page, pages[unit]) : "");
  }

  *paragraphs() {
    const { units, paragraphs, times, headings } = this.document;
    const isHeading = new Set(headings);
    let paragraph;
    for (const [unit, words] of units.entries()) {
      // A gap ends the paragraph before it, so that no paragraph starts with one.
      if (unit) paragraph.append(this.gaps[unit]);
      if (!unit || unit in paragraphs || unit % LONGEST_PARAGRAPH === 0 && paragraph.childElementCount > LONGEST_PARAGRAPH) {
        yield (paragraph = element("div", { className: "passage", dir: "auto" }));
        const speaker = words.includes(paragraphs[unit]) ? "" : paragraphs[unit];
        const cue = [times[unit], speaker].filter(Boolean).join(" ");
        if (cue) paragraph.append(element("span", { className: "cue" }, cue));
      }
      const shown = element(isHeading.has(unit) ? "b" : "span", {}, words.trim());
      shown.dataset.unit = unit;
      paragraph.append(shown);
    }
  }

  show(chapters, isCorrected) {
    this.chapters = chapters;
    this.cuts = new Map(chapters.map((chapter) => [this.unitAt.get(chapter.start), chapter]));
    for (const [unit, header] of this.headers) {
      if (this.cuts.has(unit)) continue;
      this.headers.delete(unit);
      header.remove();
      this.gaps[unit].ariaPressed = false;
    }
    const links = [...this.cuts].map(([unit, chapter], place) => this.showChapter(unit, chapter, place + 1));
    this.find(".jump ol").replaceChildren(...links);
    this.find("[aria-live]").textContent = fill(isCorrected ? labels.corrected : labels.suggested, chapters.slice(1).length);
    this.find("[data-reset]").disabled = !isCorrected;
  }

  /** Bring a chapter's header up to date, and return its line in the outline. */
  showChapter(unit, { title, suggestion = "", time }, number) {
    const header = this.headers.get(unit) ?? this.addHeader(unit);
    const box = header.querySelector("textarea");
    const place = time ?? (unit === 0 && this.document.times.length ? "0:00" : this.placeOf(unit) || String(number));
    header.querySelector(".number").textContent = place;
    box.ariaLabel = fill(labels.title_of, number);
    box.placeholder = suggestion || labels.title_blank;
    // What is being typed is left alone, with its spaces.
    if (box !== document.activeElement) box.value = title || suggestion;
    else if (oneLine(box.value) !== title) box.value = title;
    grow(box);
    for (const button of header.querySelectorAll("[data-step]")) {
      button.ariaDisabled = !this.isFree(unit + Number(button.dataset.step));
    }
    const onclick = () => {
      this.find(".jump").open = !narrow.matches;
      header.scrollIntoView();
      if (narrow.matches) return; // where a keyboard would cover the text
      box.focus({ preventScroll: true });
    };
    const line = [element("span", { className: "number" }, place), element("bdi", {}, title || suggestion || "…")];
    return element("li", {}, element("button", { type: "button", onclick }, ...line));
  }

  addHeader(unit) {
    const header = fromTemplate("chapter");
    const box = header.querySelector("textarea");
    const start = this.document.starts[unit];
    let typing;
    box.onfocus = () => (typing = Symbol());
    box.oninput = () => {
      this.last = null;
      this.onChange(retitled(this.chapters, start, oneLine(box.value)), typing);
    };
    box.onblur = () => (box.value = oneLine(box.value) || this.cuts.get(unit)?.suggestion || "");
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.focus(unit || 1);
    };
    header.querySelector(".tools").hidden = !unit;
    header.querySelector("[data-remove]").onclick = (click) => isRepeat(click) || this.toggle(unit);
    for (const button of header.querySelectorAll("[data-step]")) button.onclick = () => this.step(unit, button);
    if (unit) this.gaps[unit].after(header);
    else this.find(".units").prepend(header);
    this.gaps[unit].ariaPressed = true;
    this.headers.set(unit, header);
    return header;
  }

  toggle(gap) {
    const [chapter, start, { last }] = [this.cuts.get(gap), this.document.starts[gap], this];
    this.last = chapter ?? { start };
    this.onChange(chapter ? removed(this.chapters, chapter, last) : added(this.chapters, start, last));
    this.focus(gap);
  }

  move(from, to) {
    const { starts } = this.document;
    this.last = null;
    this.onChange(moved(this.chapters, starts[from], starts[to]));
    this.focus(to);
  }

  /** Move a cut by one unit. The text scrolls, so that the button stays under the finger. */
  step(from, button) {
    const to = from + Number(button.dataset.step);
    if (!this.isFree(to)) return;
    const { top } = button.getBoundingClientRect();
    this.move(from, to);
    const twin = this.headers.get(to).querySelector(`[data-step="${button.dataset.step}"]`);
    twin.focus({ preventScroll: true });
    scrollBy(0, twin.getBoundingClientRect().top - top);
  }

  /** Tab stops at one gap of a document: the one that was last used. */
  focus(gap) {
    if (!this.isGap(gap)) return;
    this.find(".gap[tabindex='0']").tabIndex = -1;
    this.gaps[gap].tabIndex = 0;
    this.gaps[gap].focus();
  }

  isGap(gap) {
    return gap > 0 && gap < this.gaps.length;
  }

  isFree(gap) {
    return this.isGap(gap) && !this.cuts.has(gap);
  }

  clicked(click) {
    if (!click.target.matches(".gap") || click.detail > 1 || (click.detail && this.wasDragged)) return;
    this.toggle(Number(click.target.value));
  }

  pressed(event) {
    if (!event.target.matches(".gap")) return;
    const gap = Number(event.target.value);
    const next = gap + STEPS[event.key];
    if (["Delete", "Backspace"].includes(event.key)) {
      if (this.cuts.has(gap)) this.toggle(gap);
    } else if (!this.isGap(next) || event.altKey) {
      return;
    } else if (!event.shiftKey) {
      this.focus(next);
    } else if (this.cuts.has(gap) && this.isFree(next)) {
      this.move(gap, next);
    }
    event.preventDefault();
  }

  /** Drag a cut to a gap, or to a unit: it then goes past that unit. A finger scrolls instead. */
  held({ target, pointerId, pointerType, button }) {
    this.wasDragged = false;
    const from = Number(target.value);
    if (!target.matches(".gap") || !this.cuts.has(from) || button !== 0 || pointerType !== "mouse") return;
    let to = from;
    const aim = (gap) => {
      this.gaps[to].classList.remove("target");
      to = gap;
      this.gaps[to].classList.toggle("target", to !== from);
      target.classList.toggle("held", to !== from);
    };
    target.setPointerCapture(pointerId);
    target.onpointermove = ({ clientX, clientY }) => {
      const under = document.elementFromPoint(clientX, clientY);
      if (!this.sheet.contains(under)) return;
      const unit = Number(under.dataset.unit);
      const gap = under.matches(".gap") ? Number(under.value) : unit + (unit >= from);
      this.wasDragged ||= under !== target;
      if (gap === from || this.isFree(gap)) aim(gap);
    };
    target.onpointerup = target.onpointercancel = ({ type }) => {
      const chosen = to;
      target.onpointermove = target.onpointerup = target.onpointercancel = null;
      aim(from);
      if (type === "pointerup" && chosen !== from) this.move(from, chosen);
    };
  }
}

function oneLine(text) {
  return text.trim().replace(/\s+/g, " ");
}
