// The task of segmenting: suggested cuts, a person's corrections of them, and an editor for each text.

import { Editor } from "./editor.js";
import { labels } from "./settings.js";
import { Task, post } from "./task.js";

const CUTTING_FIELDS = ["granularity", "scale", "method"];

export class Segmenting extends Task {
  editors = new Map();

  constructor(section, onChange) {
    super(section, onChange);
    this.find(".standing button").onclick = () => this.reset(this.standing());
  }

  /** The documents whose cuts are a person's, made here or saved in their file. */
  standing() {
    const { documents = [], corrected = [] } = this.result;
    return documents.filter(({ key, is_given: isGiven }) => isGiven || corrected.includes(key));
  }

  refresh(how = {}) {
    this.wasOverruled = CUTTING_FIELDS.includes(how.field?.name);
    super.refresh(how);
  }

  showOutcome() {
    super.showOutcome();
    const note = this.find(".standing");
    note.hidden = !this.standing().length || (note.hidden && !this.wasOverruled);
    if (this.wasOverruled && !note.hidden && !this.failure) this.outcome.say(labels.cuts_stand);
  }

  async corrected(reply, all) {
    const { documents = [], formats, depth } = reply;
    const corrections = {};
    for (const shown of documents) {
      shown.text ??= shown.units.join("");
      const { chapters, text } = all[shown.key] ?? {};
      if (!chapters) continue;
      corrections[shown.key] = {
        chapters: chapters.map(({ start, title }) => ({ start, title })),
        text: text === shown.text ? null : text,
      };
    }
    if (!Object.keys(corrections).length) return { ...reply, suggested: reply.chapters };
    const lines = formats.jsonl.split("\n");
    const results = Object.fromEntries(documents.map(({ key }, place) => [key, lines[place]]));
    return { ...reply, suggested: reply.chapters, ...(await post("correct", { results, corrections, depth })) };
  }

  reset(documents) {
    const entry = ({ key, is_given: isGiven }) => [key, { afresh: isGiven || this.work.corrections[key]?.afresh }];
    this.work.correct(Object.fromEntries(documents.map(entry)));
  }

  /** Return the editors' sheets. One whose text is unchanged stays as it is, with its focus. */
  sheets() {
    const before = this.editors;
    this.editors = new Map();
    for (const shown of this.result.documents) {
      const editor = before.get(shown.key)?.takes(shown) ?? this.editorOf(shown);
      this.editors.set(shown.key, editor);
      editor.show(...this.chaptersOf(editor));
    }
    return [...this.editors.values()].map(({ sheet }) => sheet);
  }

  /** A correction holds the text that the editor shows, though the pasted one may be newer. */
  editorOf(shown) {
    const editor = new Editor(shown, {
      onChange: (chapters, typing) => {
        const { key, text } = editor.document;
        this.work.correct({ [key]: { ...this.work.corrections[key], chapters, text } }, typing);
      },
      onReset: () => this.reset([editor.document]),
    });
    return editor;
  }

  /** Return the chapters to show, and whether they are a person's. */
  chaptersOf(editor) {
    const { key, text, is_given: isGiven } = editor.document;
    const { suggested, chapters: written, corrected = [], corrections } = this.result;
    const own = this.work.corrections[key] ?? {};
    if (own.chapters && own.text === text && own.chapters.every(({ start }) => editor.hasUnitAt(start))) {
      // Only the server knows the title that it suggests for a new chapter.
      const answers = corrections[key] === own ? written[key] : [];
      const completed = ({ start, title, isTyped }, place) => {
        const { title: suggestion, time } = answers[place] ?? {};
        return { start, title, isTyped, suggestion, time };
      };
      return [own.chapters.map(completed), true];
    }
    const isTyped = isGiven || Boolean(own.chapters && corrected.includes(key));
    return [(own.chapters ? written : suggested)[key].map((chapter) => ({ ...chapter, isTyped })), isTyped];
  }
}
