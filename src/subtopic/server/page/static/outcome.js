// How a task went: the notices, and the bar with the status and the ways to take the result.

import { element, fill, labels } from "./settings.js";

const FILES = {
  html: ["report.html", "text/html"],
  handouts: ["handouts.html", "text/html"],
  csv: ["report.csv", "text/csv"],
  json: ["report.json", "application/json"],
  jsonl: ["cuts.jsonl", "application/jsonl"],
  chunks: ["chunks.jsonl", "application/jsonl"],
  markdown: ["segments.md", "text/markdown"],
  text: ["segments.txt", "text/plain"],
  chapters: ["chapters.txt", "text/plain"],
  vtt: ["chapters.vtt", "text/vtt"],
  podcast: ["chapters.json", "application/json"],
  ffmetadata: ["ffmetadata.txt", "text/plain"],
};

export class Outcome {
  /** `onTake` is called when the person saves or copies the result. */
  constructor(section, onTake) {
    this.section = section;
    this.takers = section.querySelectorAll("[data-save], [data-copy]");
    const menu = this.find(".menu");
    for (const taker of this.takers) {
      taker.onclick = () => {
        menu.open = false;
        // A click that comes straight after a change is carried out when the result is there.
        if (taker.ariaDisabled) return void (this.wanted = taker);
        if (taker.dataset.copy) this.copy(this.formats[taker.dataset.copy]);
        onTake();
      };
    }
    addEventListener("click", ({ target }) => (menu.open &&= menu.contains(target)));
    addEventListener("keydown", ({ key }) => (menu.open &&= key !== "Escape"));
    this.find("[data-notices]").onclick = () => this.find("[role=alert]").scrollIntoView({ block: "center" });
  }

  find(selector) {
    return this.section.querySelector(selector);
  }

  say(status) {
    this.find("[role=status]").textContent = status;
  }

  /** The result in hand is no longer what the page shows, so nothing of it can be taken. */
  withhold() {
    this.wanted = null;
    for (const taker of this.takers) {
      URL.revokeObjectURL(taker.href ?? "");
      taker.removeAttribute("href");
      taker.ariaDisabled = true;
    }
  }

  /** Offer each of the formats, in a file named after `source`. */
  offer(formats, source) {
    this.formats = formats;
    for (const taker of this.takers) {
      const { save, copy } = taker.dataset;
      const content = formats[save ?? copy];
      taker.hidden = !content;
      taker.ariaDisabled = null;
      if (!content || !save) continue;
      const [ending, type] = FILES[save];
      taker.download = `${source}.${ending}`;
      taker.href = URL.createObjectURL(new Blob([content], { type }));
    }
    this.find(".menu").hidden = !formats.html;
    if (this.wanted && !this.wanted.hidden) this.wanted.click();
    this.wanted = null;
  }

  async copy(content) {
    try {
      await navigator.clipboard.writeText(content);
      this.say(labels.copied);
    } catch {
      this.say(labels.not_copied);
    }
  }

  notify(notices) {
    const json = JSON.stringify(notices);
    if (json === this.notified) return; // or a screen reader would read them out at each change
    this.notified = json;
    const routine = notices.filter(({ level }) => level === "routine");
    const grave = notices.filter(({ level }) => level !== "routine");
    this.find("[role=alert]").replaceChildren(...grave.map(item));
    this.find(".routine ul").replaceChildren(...routine.map(item));
    this.find(".routine summary").textContent = fill(labels.routine, routine.length);
    this.find(".routine").hidden = !routine.length;
    Object.assign(this.find("[data-notices]"), {
      hidden: !grave.length,
      textContent: fill(labels.notices, grave.length),
    });
    if (notices.some((notice) => notice.asks_for_fields)) this.find(".reading").open = true;
  }
}

function item({ level, text, fold, lines = [] }) {
  const folded = [element("summary", {}, fold), ...lines.map((line) => element("p", {}, line))];
  const more = lines.length ? element("details", { className: "note" }, ...folded) : "";
  return element("li", { className: level }, text, more);
}
