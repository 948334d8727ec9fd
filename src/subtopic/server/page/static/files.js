// The user's files, as the server takes them.

import { extensions, passedOver } from "./settings.js";

const isPassedOver = ({ name }) => passedOver.some((start) => name.startsWith(start));

/** Resolve to the files of a drop as {name, file}, with folders walked. */
export async function dropped(transfer) {
  // The browser empties the list when the event ends, so it is read before anything is awaited.
  const items = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = items.map(([entry, file]) => (entry?.isDirectory ? walk(entry) : picked([file])));
  return (await Promise.all(found)).flat();
}

export function picked(files) {
  return [...files].filter((file) => !isPassedOver(file)).map((file) => ({ name: file.name, file }));
}

/** As in the command, a file given by itself is always read, and one in a folder only if known. */
export function isKnown({ name }) {
  return !name.includes("/") || extensions.some((ending) => name.toLowerCase().endsWith(ending));
}

/** Resolve to an upload, its data in base64, or reject with the file's name. */
export function encoded({ name, file }) {
  if (!isKnown({ name })) return { name, data: "", is_known: false };
  return new Promise((resolve, reject) => {
    if (!file) return reject(name);
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(name);
    reader.readAsDataURL(file);
  });
}

/** Add uploads to a list. A file given twice is there once, and another of its name gets a number. */
export function joined(uploads, added) {
  const all = new Map(uploads.map((upload) => [upload.name, upload]));
  const drop = Date.now();
  for (const upload of added) {
    let { name } = upload;
    for (let copy = 2; all.has(name) && all.get(name).data !== upload.data; copy++) {
      name = upload.name.replace(/(\.[^./]*)?$/, ` (${copy})$&`);
    }
    if (!all.has(name)) all.set(name, { ...upload, name, drop });
  }
  return [...all.values()].sort(byName);
}

/** Return the list once each of the `copies` has replaced its older file, or been kept beside it. */
export function settled(uploads, copies) {
  const all = new Map(uploads.map((upload) => [upload.name, { ...upload }]));
  for (const copy of copies) all.get(copy.new).is_settled = true;
  for (const copy of copies.filter(({ replaces }) => replaces)) {
    const [older, newer] = [all.get(copy.old), all.get(copy.new)];
    if (!older) continue;
    if (copy.essays.length) {
      older.left_out = [...(older.left_out ?? []), ...copy.essays];
    } else {
      all.delete(copy.old);
      if (newer && withoutNumber(copy.new) === copy.old) newer.name = copy.old;
    }
  }
  return [...all.values()].sort(byName);
}

/** The name of the one folder, or of the one text without its files' endings, if there is one. */
export function commonName(uploads) {
  const stem = (name) => name.replace(/(\.(cuts|chapters)( ?\(\d+\))*)?\.[^.]*$/, "");
  const names = new Set(uploads.map(({ name }) => (name.includes("/") ? name.split("/")[0] : stem(name))));
  return names.size === 1 ? [...names][0] : null;
}

function withoutNumber(name) {
  return name.replace(/ \(\d+\)(?=(\.[^./]*)?$)/, "");
}

async function walk(entry) {
  if (isPassedOver(entry)) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve) => entry.file(resolve, () => resolve(null)));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) {
    found.push(...batch.map(walk));
  }
  return (await Promise.all(found)).flat();
}

/** The command's order: by character code, a folder at a time. */
function byName(a, b) {
  const [first, second] = [a, b].map(({ name }) => name.replaceAll("/", "\0"));
  return (first > second) - (first < second);
}
