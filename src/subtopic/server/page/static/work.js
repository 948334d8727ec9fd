// What a person has given for one task: fields, files and corrections. It is kept, and can be undone.

import { encoded, isKnown, joined, settled } from "./files.js";
import { fill, labels, maxBytes } from "./settings.js";
import { keep, recall } from "./storage.js";

const BASE64_GROWTH = 4 / 3;
const TYPING_PAUSE_MS = 300;
const CHARACTERS_PER_MS = 400; // A long text waits longer, since showing its result holds up typing.
const PASTED = "#0"; // A document's key is its file's name, "#", and its number in the file.

export const tooLarge = fill(labels.too_large, Math.floor(maxBytes / BASE64_GROWTH / 1e6));

export class Work {
  // These two are replaced at each change, and never altered.
  files = [];
  corrections = {}; // by document: `chapters` and their `text`, and `afresh` to drop its file's cuts
  isSaved = true; // the corrections, that is
  undos = [];
  redos = [];
  length = 0; // of the pasted text, when it was last read

  /** `onChange` is given a `pause` if the person may still be typing, and any `news` for them. */
  constructor(name, form, onChange) {
    this.name = name;
    this.form = form;
    this.onChange = onChange;
    this.fields = [...form.elements].filter((field) => field.name);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => target.name && this.edited(target));
  }

  async restore() {
    for (const part of ["files", "corrections", "isSaved"]) {
      this[part] = await recall(`${this.name} ${part}`, this[part]);
    }
    const values = await recall(`${this.name} fields`, {});
    for (const field of this.fields.filter(({ name }) => name in values)) {
      field[property(field)] = values[field.name];
    }
  }

  get text() {
    const text = this.form.elements.text?.value ?? "";
    this.length = text.length;
    return text;
  }

  set text(text) {
    this.form.elements.text.value = text;
  }

  get isEmpty() {
    return !this.files.length && !this.text.trim();
  }

  get hasUnsaved() {
    return !this.isSaved && Object.values(this.corrections).some(({ chapters }) => chapters);
  }

  request() {
    const { granularity, depth, scale, method, ...others } = Object.fromEntries(new FormData(this.form));
    const typed = Object.entries(others).filter(([name, value]) => name !== "text" && value.trim());
    return {
      text: this.files.length ? "" : this.text,
      files: this.files,
      afresh: Object.keys(this.corrections).filter((key) => this.corrections[key].afresh),
      granularity: granularity && granularity !== "1" ? Number(granularity) : null,
      depth: depth ? 2 : null,
      scale,
      method,
      ...Object.fromEntries(typed.map(([name, value]) => [name, value.trim()])),
    };
  }

  /** Add files to the list, and resolve to a message for each that could not be added. */
  async add(files) {
    const size = files.filter(isKnown).reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
    if (size * BASE64_GROWTH > maxBytes) return [tooLarge];
    const read = await Promise.allSettled(files.map(encoded));
    const all = joined(this.files, read.flatMap(({ value }) => value ?? []));
    if (all.length > this.files.length) this.change({ files: all });
    return read.flatMap(({ reason }) => (reason ? fill(labels.unopened, reason) : []));
  }

  remove(files) {
    const names = new Set(files.map(({ name }) => name));
    const news = files.length > 1 ? fill(labels.removed_all, files.length) : fill(labels.removed, ...names);
    const left = this.files.filter(({ name }) => !names.has(name));
    this.change({ files: left, corrections: this.without((key) => names.has(fileOf(key))) }, { news });
  }

  clearText() {
    const corrections = this.without((key) => key === PASTED);
    this.change({ text: "", corrections }, { news: labels.cleared });
  }

  /** Act on the answers about newer copies. This ends the step that added them. */
  settle(copies) {
    const files = settled(this.files, copies);
    const isListed = (name) => files.some((file) => file.name === name);
    const corrections = {};
    for (const [key, correction] of Object.entries(this.corrections)) {
      const name = fileOf(key);
      const heir = isListed(name) ? name : (copies.find(({ old }) => old === name)?.new ?? name);
      corrections[heir + key.slice(name.length)] = correction;
    }
    if (this.undos.length) this.undos.at(-1).corrections ??= this.corrections;
    const news = copies.some(({ replaces }) => replaces) ? labels.replaced : "";
    this.apply({ files, corrections }, { news });
  }

  /** Set the corrections of some documents. Changes with one `typing` mark are undone together. */
  correct(corrections, typing) {
    const parts = { corrections: { ...this.corrections, ...corrections } };
    const how = { pause: typing ? this.pause : 0 };
    if (typing && typing === this.typing) this.apply(parts, how);
    else this.change(parts, how);
    this.typing = typing;
  }

  noteSaved() {
    this.isSaved = true;
    keep(`${this.name} isSaved`, () => this.isSaved);
  }

  undo() {
    if (this.undos.length) this.swap(this.undos.pop(), this.redos, { news: labels.undone });
  }

  redo() {
    if (this.redos.length) this.swap(this.redos.pop(), this.undos, { news: labels.redone });
  }

  change(parts, how) {
    this.redos = [];
    this.swap(parts, this.undos, how);
  }

  /** Set some parts of the work, and put what they were on a stack. */
  swap(parts, stack, how) {
    stack.push(Object.fromEntries(Object.keys(parts).map((part) => [part, this[part]])));
    this.typing = null;
    this.apply(parts, how);
  }

  apply(parts, how = {}) {
    if (parts.corrections) parts = { ...parts, isSaved: false };
    Object.assign(this, parts);
    for (const part of Object.keys(parts)) {
      if (part === "text") this.keepFields();
      else keep(`${this.name} ${part}`, () => this[part], how.pause);
    }
    this.onChange(how);
  }

  get pause() {
    return TYPING_PAUSE_MS + this.length / CHARACTERS_PER_MS;
  }

  /** This runs at every key, so it must not read the pasted text. */
  edited(field) {
    const pause = ["text", "textarea"].includes(field.type) ? this.pause : 0;
    this.keepFields(pause);
    this.onChange({ pause, field });
  }

  keepFields(pause) {
    const entry = (field) => [field.name, field[property(field)]];
    keep(`${this.name} fields`, () => Object.fromEntries(this.fields.map(entry)), pause);
  }

  without(isGone) {
    return Object.fromEntries(Object.entries(this.corrections).filter(([key]) => !isGone(key)));
  }
}

function fileOf(key) {
  return key.replace(/#\d+$/, "");
}

function property(field) {
  return field.type === "checkbox" ? "checked" : "value";
}
