// The result below the form. When it is replaced or reloaded, the reader's place and filters stay.

import { element, labels } from "./settings.js";
import { keep, recall } from "./storage.js";

const result = document.getElementById("result");
const report = document.getElementById("report");
const editor = document.getElementById("editor");
const CONTROLS = "input[id], details[id]";
const CHAPTERS = "#report:not([hidden]) .segments > .segment, #editor:not([hidden]) .chapter";

const controls = await recall("controls", {}); // whether each is checked or open, by its id
let placeAtReload = await recall("place", null);
let reported;

history.scrollRestoration = "manual";
addEventListener("pagehide", () => keep("place", () => placeAtReload ?? place()));
for (const type of ["change", "toggle"]) report.addEventListener(type, noteControls, true);

/** Show a report, with a link to save each of the `handouts` in its student's essay. */
export function showReport({ formats: { html = "" } = {}, handouts = [] }, isBusy) {
  [report.hidden, editor.hidden, report.ariaBusy] = [false, true, isBusy];
  if (html === reported) return;
  reported = html;
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const control of page.querySelectorAll(CONTROLS)) {
    if (control.id in controls) control.toggleAttribute(stateOf(control), controls[control.id]);
  }
  for (const essay of page.querySelectorAll("[data-essay]")) {
    essay.querySelector("header .facts").append(handoutLink(essay.querySelector("h2").textContent, handouts[essay.dataset.essay]));
  }
  report.lang = page.documentElement.lang;
  inPlace(() => report.replaceChildren(...page.querySelectorAll("main > :not(.masthead)")));
}

export function showSheets(sheets) {
  [report.hidden, editor.hidden] = [true, false];
  const holder = editor.lastElementChild;
  if (sheets.length === holder.childElementCount && sheets.every((sheet) => sheet.parentNode === holder)) return;
  inPlace(() => holder.replaceChildren(...sheets));
}

/** Switch between the report and the editor, and go to the chapter that was being read. */
export function atSameChapter(change) {
  const isPassed = (chapter) => chapter.getBoundingClientRect().top < readingLine() + innerHeight / 4;
  const passed = [...document.querySelectorAll(CHAPTERS)].findLastIndex(isPassed);
  change();
  (passed > 0 ? (document.querySelectorAll(CHAPTERS)[passed] ?? result) : result).scrollIntoView();
}

function inPlace(change) {
  const before = placeAtReload ?? (isReading() ? place() : null);
  change();
  if (!before || !sheets().length) return;
  placeAtReload = null;
  const sheet = sheets().find((each) => nameOf(each) === before.name);
  if (before.name !== null && !sheet) return;
  if (sheet) sheet.style.contentVisibility = "visible"; // or its height would be only a guess
  scrollBy(0, (sheet ?? result).getBoundingClientRect().top - before.top);
}

/** Where the sheet that is being read lies in the window, or else where the whole result does. */
function place() {
  const line = readingLine();
  const sheet = sheets().find((each) => {
    const { top, bottom } = each.getBoundingClientRect();
    return top <= line && bottom + parseFloat(getComputedStyle(each).marginTop) > line;
  });
  return { name: sheet ? nameOf(sheet) : null, top: (sheet ?? result).getBoundingClientRect().top };
}

function sheets() {
  return [...result.querySelectorAll(":scope > :not([hidden]) .sheet")];
}

function nameOf(sheet) {
  return sheet.dataset.name ?? sheet.querySelector("h2")?.textContent ?? "";
}

/** A little below the bar, which stays at the top of the window. */
function readingLine() {
  return parseFloat(getComputedStyle(result).scrollMarginTop) + 32;
}

function isReading() {
  return result.getBoundingClientRect().top < readingLine();
}

function noteControls() {
  for (const control of report.querySelectorAll(CONTROLS)) {
    controls[control.id] = control[stateOf(control)];
  }
  keep("controls", () => controls);
}

function stateOf(control) {
  return control.matches("input") ? "checked" : "open";
}

function handoutLink(name, html) {
  const link = element("a", { href: "#", download: `${name}.handout.html`, lang: document.documentElement.lang });
  link.onclick = () => (link.href = URL.createObjectURL(new Blob([html], { type: "text/html" })));
  link.append(labels.save_handout);
  return link;
}
