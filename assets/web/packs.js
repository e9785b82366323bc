// Keeps the files of games: sheets, maps and what came in a zip. They are too large for local storage.
//
// A pack is some files that never change, so two tabs cannot disagree about one.

/** @typedef {import("./calls.js").Files} Files */

/** The 1 is the format's version. */
const DATABASE = "snap8-packs1";
const STORE = "packs";
/** Milliseconds for which an unused pack is kept: another tab may be about to use it. */
const GRACE = 24 * 60 * 60 * 1000;

/** @type {Map<string, Files>} */
const loaded = new Map();
/** The ids of those that the browser refused. @type {Set<string>} */
export const unsaved = new Set();

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>} undefined if the browser refused
 */
function transact(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  }).then((/** @type {IDBDatabase} */ database) => new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
    database.close();
  })).catch(() => undefined);
}

/** The time and a random part, in the characters that a game's id may have. */
export function newId() {
  return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(16)}`;
}

/**
 * Gives the new pack's id.
 * @param {Files} files
 */
export async function add(files) {
  const id = newId();
  loaded.set(id, files);
  unsaved.add(id);
  await save(id);
  return id;
}

/** @param {string} id */
export async function save(id) {
  if (await transact("readwrite", (store) => store.put(loaded.get(id), id))) unsaved.delete(id);
}

/**
 * One that the browser has lost is empty.
 * @param {string} id
 * @returns {Promise<Files>}
 */
export async function read(id) {
  const files = loaded.get(id) ?? (await transact("readonly", (store) => store.get(id)));
  if (files) loaded.set(id, files);
  return files ?? new Map();
}

/** @param {(id: string) => boolean} isUsed */
export async function removeUnused(isUsed) {
  for (const id of (await transact("readonly", (store) => store.getAllKeys())) ?? []) {
    if (!isUsed(id) && Number.parseInt(id, 10) < Date.now() - GRACE) await transact("readwrite", (store) => store.delete(id));
  }
}
