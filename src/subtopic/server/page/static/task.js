// One of the page's two tasks: it sends the person's work, and holds the latest result.

import { commonName, picked } from "./files.js";
import { Form, askAbout } from "./form.js";
import { Outcome } from "./outcome.js";
import { destination, labels, maxBytes } from "./settings.js";
import { keep, recall } from "./storage.js";
import { Work, tooLarge } from "./work.js";

/** A request that gave no result. The last result stays. */
class Failure {
  constructor(notices, mayRetry, replies) {
    Object.assign(this, { notices, mayRetry, replies });
  }
}

export class Task {
  first = null; // the reply to the files and fields, with the `question` that it answers
  result = {}; // that reply as it is shown, with the `corrections` that are in it
  refusals = []; // of the files that were last given
  model = { approved: null, replies: {} }; // the texts that may go to it, and what it has answered
  asked = 0; // counts the changes of the work
  answered = 0;

  /** `onChange` is called when the result, the corrections, or whether it is busy changes. */
  constructor(section, onChange) {
    this.section = section;
    this.name = section.id;
    this.onChange = onChange;
    this.work = new Work(this.name, this.find("form"), (how) => this.refresh(how));
    this.form = new Form(this.find("form"), this.work);
    this.outcome = new Outcome(section, () => this.work.noteSaved());
    this.find("[data-undo]").onclick = () => this.work.undo();
    this.find("[data-redo]").onclick = () => this.work.redo();
    this.find("[data-retry]").onclick = () => this.refresh();
    this.find("[data-send]").onclick = () => {
      this.keepModel({ approved: consentTo(this.work.request()) });
      this.refresh();
    };
    this.find("[type=file]").onchange = ({ target }) => {
      this.add(picked(target.files));
      target.value = ""; // so that the same file can be chosen again
    };
  }

  find(selector) {
    return this.section.querySelector(selector);
  }

  get isBusy() {
    return this.asked > this.answered;
  }

  async start() {
    await this.work.restore();
    this.model = await recall(`${this.name} model`, this.model);
    this.refresh();
  }

  async add(files) {
    this.refusals = (await this.work.add(files)).map((text) => ({ level: "error", text }));
    this.notify();
  }

  refresh({ pause = 0, news = "", field } = {}) {
    const wasBusy = this.isBusy;
    this.asked++;
    this.news = news;
    this.refusals = [];
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.catchUp(), pause);
    if (wasBusy && field?.name === "text") return; // Typing has nothing more to show.
    if (field?.name === "method") this.modelRequest?.abort();
    this.outcome.withhold();
    this.outcome.say(this.modelRequest ? labels.asking_model : labels.working);
    this.find("[data-undo]").disabled = !this.work.undos.length;
    this.find("[data-redo]").disabled = !this.work.redos.length;
    this.form.showFields();
    if (this.listed !== this.work.files) this.form.showFiles();
    this.listed = this.work.files;
    this.onChange();
  }

  /** Keep one request under way at a time, and never show the answer to an older question. */
  async catchUp() {
    this.timer = null;
    if (this.isAsking) return;
    this.isAsking = true;
    const { asked } = this;
    const answer = await this.ask().catch((error) => error);
    this.isAsking = false;
    if (asked !== this.asked) return this.timer ?? this.catchUp();
    if (answer instanceof Error) throw answer;
    this.answered = asked;
    this.failure = answer instanceof Failure ? answer : null;
    if (!this.failure) this.result = answer;
    this.showOutcome();
    this.onChange();
  }

  async ask() {
    const { corrections, isEmpty } = this.work;
    const request = this.work.request();
    const question = questionOf(request);
    const isNew = !isEmpty && question !== this.first?.question;
    // No text goes to a language model until the person sends it.
    this.awaitsApproval = isNew && request.method === "llm" && consentTo(request) !== this.model.approved;
    if (isEmpty) this.first = null;
    else if (isNew && !this.awaitsApproval) {
      const reply = await (request.method === "llm" ? this.askModel(request) : post(this.name, request));
      if (reply.copies) return this.settle(reply.copies, request.files);
      this.first = { ...reply, question, depth: request.depth };
    }
    return { ...(this.first && (await this.corrected(this.first, corrections))), corrections };
  }

  async askModel(request) {
    this.modelRequest = new AbortController();
    this.find("[data-send]").hidden = true;
    this.outcome.say(labels.asking_model);
    const asking = post(this.name, { ...request, destination, replies: this.model.replies }, this.modelRequest.signal);
    const { replies } = await asking.catch((failure) => failure);
    this.modelRequest = null;
    if (replies) this.keepModel({ replies });
    return asking;
  }

  keepModel(parts) {
    Object.assign(this.model, parts);
    keep(`${this.name} model`, () => this.model);
  }

  /** Resolve to the reply with the person's corrections in it. */
  async corrected(reply) {
    return reply;
  }

  async settle(copies, files) {
    if (files !== this.work.files) return; // They have changed, and will be sent again.
    const answers = await askAbout(copies);
    if (files !== this.work.files) return;
    if (answers) this.work.settle(answers);
    else this.work.remove(files.filter(({ name }) => copies.some((copy) => copy.new === name)));
  }

  showOutcome() {
    const { formats = {}, replaced = {}, corrections } = this.result;
    const shown = this.work.files.filter(({ name }) => !Object.hasOwn(replaced, name));
    this.outcome.say(this.status());
    if (!formats.html || corrections === this.work.corrections) {
      if (!this.failure) this.source = commonName(shown) ?? labels[`name_${this.name}`];
      this.outcome.offer(formats, this.source);
    }
    if (shown.length < this.work.files.length) this.form.showFiles(replaced);
    this.find("[data-retry]").hidden = !this.failure?.mayRetry;
    this.find("[data-send]").hidden = !this.awaitsApproval;
    this.notify();
  }

  status() {
    const isShown = Boolean(this.result.formats);
    if (this.failure) return isShown ? labels.last_result : "";
    if (this.awaitsApproval) return isShown ? labels.not_sent_shown : labels.not_sent;
    return this.news || (isShown ? labels.done : this.work.isEmpty ? labels[`begin_${this.name}`] : "");
  }

  notify() {
    const { source_notices: ofSources = [], notices = [] } = this.result;
    this.outcome.notify([...this.refusals, ...(this.failure?.notices ?? []), ...ofSources, ...notices]);
  }
}

/** What tells one request from another. A file is known by its name and the time of its drop. */
function questionOf(request) {
  return JSON.stringify({ ...request, files: request.files.map(({ data, ...file }) => file) });
}

/** What a person agrees to: that these texts go to this model. A restart may bring another. */
function consentTo({ text, files, column, id_column: idColumn, encoding, prompt }) {
  return questionOf({ destination, text, files, column, idColumn, encoding, prompt });
}

export async function post(route, request, signal) {
  const json = JSON.stringify({ ...request, language: document.documentElement.lang });
  const body = new Blob([json], { type: "application/json" });
  if (body.size > maxBytes) throw new Failure([{ level: "error", text: tooLarge }], false);
  let response, reply;
  try {
    response = await fetch(`page/${route}`, { method: "POST", body, signal });
    reply = await response.json();
  } catch {
    throw new Failure([{ level: "error", text: labels.unreachable }], true);
  }
  if (!response.ok) {
    const text = labels[reply.code] ?? labels.failed;
    throw new Failure([{ level: "error", text, fold: labels.detail, lines: [reply.detail] }], response.status >= 500);
  }
  if (reply.has_failed) throw new Failure(reply.notices, request.method === "llm", reply.replies);
  return reply;
}
