// Join the page's parts: two tasks, and below them the current one's report or the editor.

import { dropped } from "./files.js";
import { atSameChapter, showReport, showSheets } from "./reading.js";
import { Segmenting } from "./segmenting.js";
import { forgetOld, isAtRisk, keep, recall } from "./storage.js";
import { Task } from "./task.js";

const correct = document.querySelector("[data-correct]");
const tabs = document.querySelectorAll("[data-task]");
const view = await recall("view", { task: "segment", isCorrecting: false });
const tasks = {
  segment: new Segmenting(document.getElementById("segment"), show),
  check: new Task(document.getElementById("check"), show),
};

function show() {
  const task = tasks[view.task];
  for (const tab of tabs) {
    tab.ariaPressed = tab.dataset.task === view.task;
    tasks[tab.dataset.task].section.hidden = tab.dataset.task !== view.task;
  }
  correct.hidden = !task.result.documents?.some(({ units }) => units.length > 1);
  correct.ariaPressed = view.isCorrecting;
  if (view.isCorrecting && !correct.hidden) showSheets(task.sheets());
  else showReport(task.result, task.isBusy);
}

function change(choice) {
  Object.assign(view, choice);
  keep("view", () => view);
  show();
}

for (const tab of tabs) tab.onclick = () => change({ task: tab.dataset.task });
correct.onclick = () => atSameChapter(() => change({ isCorrecting: !view.isCorrecting }));

// A text box has its own undo.
addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
  if (event.target.matches("textarea, .reading input, dialog *")) return;
  event.preventDefault();
  tasks[view.task].work[key === "y" || event.shiftKey ? "redo" : "undo"]();
});

// The style needs the height of the bar that stays in sight.
const bars = new ResizeObserver(() => {
  const { offsetHeight } = tasks[view.task].find(".outcome");
  document.documentElement.style.setProperty("--bar", `${offsetHeight}px`);
});
for (const task of Object.values(tasks)) bars.observe(task.find(".outcome"));

// Closing the tab ends the work, so the browser asks first if corrections have not been saved.
let staysInTab = false;
for (const link of document.querySelectorAll(".bar a")) link.onclick = (click) => (staysInTab = !(click.ctrlKey || click.metaKey));
addEventListener("pageshow", () => (staysInTab = false));
addEventListener("beforeunload", (event) => {
  if (isAtRisk() || (tasks.segment.work.hasUnsaved && !staysInTab)) event.preventDefault();
});

const started = Promise.all(Object.values(tasks).map((task) => task.start())).then(forgetOld);

// The whole window takes a drop, or a near miss would replace the page with the file.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    const [files] = await Promise.all([dropped(event.dataTransfer), started]);
    tasks[view.task].add(files);
  });
}
