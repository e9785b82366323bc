// Stores games' sprite sheets, maps and imported folders in IndexedDB, since they are too large for local storage.
//
// They are stored in file sets: groups of files under one id. A set never changes once it is
// written, so two tabs cannot conflict over one. Stored data calls a set a `pack`.

/** @typedef {import("../engine/calls.js").Files} Files */

/** The 1 is the format's version. */
const DATABASE = "snap8-packs1";
const STORE = "packs";
/** Milliseconds for which an unused set is kept: another tab may be about to use it. */
const GRACE_PERIOD = 24 * 60 * 60 * 1000;

/** @type {Map<string, Files>} */
const cache = new Map();
/** The ids of the sets that could not be stored. @type {Set<string>} */
export const unsaved = new Set();

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} makeRequest
 * @returns {Promise<any>} undefined if the browser refused
 */
function transact(mode, makeRequest) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  }).then((/** @type {IDBDatabase} */ database) => new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = makeRequest(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
    database.close();
  })).catch(() => undefined);
}

/** A unique id that sorts by age. It has only characters that a game's id may have. */
export function newId() {
  return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(16)}`;
}

/**
 * Stores a new set, and returns its id.
 * @param {Files} files
 */
export async function add(files) {
  const id = newId();
  cache.set(id, files);
  unsaved.add(id);
  await save(id);
  return id;
}

/** @param {string} id */
export async function save(id) {
  if (await transact("readwrite", (store) => store.put(cache.get(id), id))) unsaved.delete(id);
}

/**
 * A set's files. A set that the browser has lost is empty.
 * @param {string} id
 * @returns {Promise<Files>}
 */
export async function read(id) {
  const files = cache.get(id) ?? (await transact("readonly", (store) => store.get(id)));
  if (files) cache.set(id, files);
  return files ?? new Map();
}

/** @param {(id: string) => boolean} isUsed */
export async function removeUnused(isUsed) {
  for (const id of (await transact("readonly", (store) => store.getAllKeys())) ?? []) {
    if (!isUsed(id) && Number.parseInt(id, 10) < Date.now() - GRACE_PERIOD) await transact("readwrite", (store) => store.delete(id));
  }
}
