// Changes to a list of chapters. Each has a `start`, a `title`, and `isTyped` if a person wrote it.

/** A title that was suggested for a new chapter stands from the next change on. */
function fixed(chapters) {
  return chapters.map(({ start, title, suggestion, isTyped }) => ({ start, title: title || suggestion || "", isTyped }));
}

function inOrder(chapters) {
  return chapters.sort((a, b) => a.start - b.start);
}

export function retitled(chapters, start, title) {
  return fixed(chapters).map((each) => (each.start === start ? { start, title, isTyped: Boolean(title) } : each));
}

export function moved(chapters, from, to) {
  const free = fixed(chapters).filter(({ start }) => start !== to);
  return inOrder(free.map((each) => (each.start === from ? { ...each, start: to } : each)));
}

// A cut can also be moved by removing it and adding another, in either order. `last` is the chapter
// that the change before removed or added. A typed title then goes with the cut.

export function added(chapters, start, last) {
  const isMove = last?.isTyped && !holds(chapters, last) && areNeighbours(chapters, start, last.start);
  return inOrder([...fixed(chapters), isMove ? { ...last, start } : { start, title: "" }]);
}

export function removed(chapters, gone, last) {
  const isMove = gone.isTyped && last && !last.isTyped && last.start !== gone.start && holds(chapters, last);
  if (isMove && areNeighbours(chapters, gone.start, last.start)) return moved(chapters, gone.start, last.start);
  return fixed(chapters).filter(({ start }) => start !== gone.start);
}

function holds(chapters, chapter) {
  return chapters.some(({ start }) => start === chapter.start);
}

function areNeighbours(chapters, a, b) {
  return !chapters.some(({ start }) => start > Math.min(a, b) && start < Math.max(a, b));
}
