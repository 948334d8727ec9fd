// The user's files, as the server takes them.

const { passedOver } = JSON.parse(document.getElementById("settings").textContent);
const isPassedOver = ({ name }) => passedOver.some((start) => name.startsWith(start));

/** Resolve to the files of a drop as {name, file}, with folders walked. */
export async function dropped(transfer) {
  // The browser empties the list when the event ends, so it is read before anything is awaited.
  const items = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = items.map(([entry, file]) => (entry?.isDirectory ? walk(entry) : picked([file])));
  return (await Promise.all(found)).flat().sort(byName);
}

export function picked(files) {
  const wanted = [...files].filter((file) => !isPassedOver(file));
  return wanted.map((file) => ({ name: file.name, file })).sort(byName);
}

/** Resolve to {name, data}, the data in base64, or reject with the file's name. */
export function encoded({ name, file }) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(name);
    reader.readAsDataURL(file);
  });
}

async function walk(entry) {
  if (isPassedOver(entry)) return [];
  if (entry.isFile) {
    return [{ name: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) }];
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
