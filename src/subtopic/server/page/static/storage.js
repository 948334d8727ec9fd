// People's work outlives a reload, but not the tab: a school's computer has many users.
//
// Session storage holds about 5 MB. A larger value goes into IndexedDB, which outlives the tab, so
// it is encrypted there, and its key is kept in session storage alone.

const STORE = "values";
const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;
const CIPHER = { name: "AES-GCM", iv: new Uint8Array(12) }; // Each key is used once.

const waiting = new Map(); // functions that give the values that are still to be kept
const unkept = new Map(); // the values that are on their way to IndexedDB, or that it refused
const ownIds = new Map(); // A duplicated tab shares the records that were there at the start.
let timer;

export async function recall(name, otherwise) {
  try {
    const { value, id, key } = JSON.parse(sessionStorage.getItem(name));
    if (!id) return value;
    const sealed = await inStore((store) => store.get(id));
    const bytes = await crypto.subtle.decrypt(CIPHER, await cryptoKey(key), sealed);
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return otherwise;
  }
}

/** Keep what `getValue` gives after a pause, so that typing does not wait for storage. */
export function keep(name, getValue, pause = 0) {
  waiting.set(name, getValue);
  clearTimeout(timer);
  if (pause) timer = setTimeout(flush, pause);
  else flush();
}

/** Would a reload lose anything? */
export function isAtRisk() {
  flush();
  return unkept.size > 0;
}

function flush() {
  for (const [name, getValue] of waiting) store(name, JSON.stringify(getValue()));
  waiting.clear();
}

async function store(name, json) {
  let id;
  try {
    sessionStorage.setItem(name, `{"value": ${json}}`);
  } catch {
    const attempt = Symbol();
    unkept.set(name, attempt);
    try {
      const key = [...crypto.getRandomValues(new Uint8Array(32))];
      const bytes = new TextEncoder().encode(json);
      const sealed = await crypto.subtle.encrypt(CIPHER, await cryptoKey(key), bytes);
      id = [Date.now(), crypto.randomUUID()];
      await inStore((store) => store.put(sealed, id));
      if (unkept.get(name) !== attempt) return forget(id); // A newer value has overtaken it.
      sessionStorage.setItem(name, JSON.stringify({ id, key }));
    } catch {
      return; // as on a page that is neither on localhost nor sent by HTTPS
    }
  }
  unkept.delete(name);
  if (ownIds.get(name)) forget(ownIds.get(name));
  ownIds.set(name, id);
}

function cryptoKey(bytes) {
  return crypto.subtle.importKey("raw", new Uint8Array(bytes), CIPHER, false, ["encrypt", "decrypt"]);
}

/** Resolve to the result of a request to the store, once it is committed. */
function inStore(makeRequest) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("subtopic");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = makeRequest(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

function forget(ids) {
  inStore((store) => store.delete(ids)).catch(() => {});
}

/** Free the space that closed tabs took. */
export function forgetOld() {
  forget(IDBKeyRange.upperBound([Date.now() - LIFETIME_MS]));
}

addEventListener("pagehide", flush);
addEventListener("visibilitychange", flush); // A phone may drop a hidden tab with no other sign.
