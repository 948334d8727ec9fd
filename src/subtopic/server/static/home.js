// Send what the user gives to the server, and show the report that comes back.

import { dropped, encoded, picked } from "./files.js";

const { labels, maxBytes, extensions } = JSON.parse(document.getElementById("settings").textContent);
const report = document.getElementById("report");
const TYPING_PAUSE_MS = 300;
const MEDIA_TYPES = { html: "text/html", csv: "text/csv" };
const BASE64_GROWTH = 4 / 3;

/** One of the page's two forms, with its files and its latest report. */
class Task {
  files = [];
  reply = {};
  busy = false;
  stale = false;

  constructor(form) {
    this.form = form;
    let timer;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      if (target.type === "file") {
        this.take(picked(target.files));
        target.value = ""; // so that the same file, edited, can be chosen again
        return;
      }
      if (target.name === "text") this.hold([]);
      clearTimeout(timer);
      timer = setTimeout(() => this.refresh(), target.type === "range" ? 0 : TYPING_PAUSE_MS);
    });
  }

  hold(files) {
    this.files = files.filter(isWanted);
    const unknown = files.filter((file) => !isWanted(file));
    const lines = [listed(labels.chosen, this.files), listed(labels.passed_over, unknown)];
    this.form.querySelector(".chosen").innerText = lines.join("\n").trim();
  }

  take(files) {
    this.hold(files);
    this.refresh();
  }

  /** Keep one request under way at a time, and never show the answer to an older question. */
  async refresh() {
    this.stale = true;
    if (this.busy) return;
    this.setBusy(true);
    while (this.stale) {
      this.stale = false;
      this.reply = await this.ask();
    }
    this.setBusy(false);
    this.show();
  }

  async ask() {
    const { text, granularity, depth, column, id_column, encoding } = this.form.elements;
    if (!this.files.length && !text?.value.trim()) return {};
    const size = this.files.reduce((sum, { file }) => sum + file.size, 0);
    if (size * BASE64_GROWTH > maxBytes) {
      return { notes: [fill(labels.too_large, Math.floor(maxBytes / BASE64_GROWTH / 1e6))] };
    }
    const body = {
      text: this.files.length ? "" : text.value,
      granularity: granularity?.valueAsNumber,
      depth: depth?.checked ? 2 : null,
    };
    for (const field of [column, id_column, encoding]) body[field.name] = field.value.trim() || null;
    try {
      body.files = await Promise.all(this.files.map(encoded));
    } catch (name) {
      return { notes: [fill(labels.unreadable, name)] };
    }
    try {
      const response = await fetch(`page/${this.form.id}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      });
      const reply = await response.json();
      return response.ok ? reply : { notes: [reply.detail] };
    } catch {
      return { notes: [labels.unreachable] };
    }
  }

  setBusy(busy) {
    this.busy = busy;
    const status = busy ? labels.working : this.reply.html ? labels.done : "";
    this.form.querySelector("[role=status]").textContent = status;
    if (this === current) report.ariaBusy = busy;
  }

  show() {
    const { html = "", notes = [] } = this.reply;
    const item = (note) => Object.assign(document.createElement("li"), { textContent: note });
    this.form.querySelector("[role=alert]").replaceChildren(...notes.map(item));
    for (const link of this.form.querySelectorAll("[data-format]")) {
      const { format } = link.dataset;
      URL.revokeObjectURL(link.href);
      link.hidden = !this.reply[format];
      link.download = `subtopic-${this.form.id}.${format}`;
      link.href = URL.createObjectURL(new Blob([this.reply[format]], { type: MEDIA_TYPES[format] }));
    }
    if (this !== current) return;
    const page = new DOMParser().parseFromString(html, "text/html");
    report.lang = page.documentElement.lang;
    report.ariaBusy = this.busy;
    report.replaceChildren(...page.querySelectorAll("main > :not(.masthead)"));
  }
}

/** As in the command, a file given by itself is always read, and one in a folder only if known. */
function isWanted({ name }) {
  return !name.includes("/") || extensions.some((ending) => name.toLowerCase().endsWith(ending));
}

function listed(label, files) {
  const names = files.length > 3 ? files.length : files.map(({ name }) => name).join(", ");
  return names && fill(label, names);
}

function fill(template, value) {
  return template.replace("{}", () => value);
}

const tasks = Object.fromEntries([...document.forms].map((form) => [form.id, new Task(form)]));
let current = tasks.segment;

const tabs = document.querySelectorAll("[data-task]");
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    current = tasks[tab.dataset.task];
    for (const other of tabs) {
      other.ariaPressed = other === tab;
      tasks[other.dataset.task].form.hidden = other !== tab;
    }
    current.show();
  });
}

const slider = document.getElementById("granularity");
const showGranularity = () => (document.querySelector("output").value = `×${slider.value}`);
slider.addEventListener("input", showGranularity);
// On going back, a browser fills the form in again without any event.
addEventListener("pageshow", () => {
  showGranularity();
  current.refresh();
});

// The whole window takes a drop, or a near miss would replace the page with the file.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") current.take(await dropped(event.dataTransfer));
  });
}
