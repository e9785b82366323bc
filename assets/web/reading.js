// Reads the files and folders that were dropped or chosen, within limits.

import { call, limits } from "./calls.js";

/** @typedef {import("./calls.js").Files} Files */

/** What systems and version control leave in a folder. */
const CLUTTER = /(^|\/)(\.|__MACOSX(\/|$)|Thumbs\.db$|desktop\.ini$)/;

/**
 * @param {number} count
 * @param {number[]} sizes
 * @throws {Error} if they are over the limits
 */
export async function checkLimits(count, sizes) {
  const { files, bytes } = await limits;
  if (count > files || sizes.reduce((sum, size) => sum + size, 0) > bytes) {
    throw new Error(`That is over the limit of ${files} files or ${bytes >> 20} MiB.`);
  }
}

/** @param {File} file */
export async function readFile(file) {
  await checkLimits(1, [file.size]);
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * The files in these and in their folders, with those of any zip in its place.
 * @param {(File | FileSystemEntry)[]} items
 * @returns {Promise<Files>}
 */
export async function readAll(items) {
  /** @type {Map<string, File>} */
  const found = new Map();
  // The list grows as folders are opened.
  const waiting = [...items];
  for (const item of waiting) {
    await checkLimits(waiting.length, []);
    if (item instanceof File) found.set(item.name, item);
    else if (CLUTTER.test(item.name)) continue;
    else if (item.isDirectory) await addEntries(/** @type {FileSystemDirectoryEntry} */ (item), waiting);
    else found.set(item.fullPath.slice(1), await new Promise((take, fail) => /** @type {FileSystemFileEntry} */ (item).file(take, fail)));
  }
  await checkLimits(found.size, [...found.values()].map((file) => file.size));

  /** @type {Files} */
  const files = new Map();
  for (const [path, file] of found) {
    const one = new Map([[path, await readFile(file)]]);
    // A zip inside a folder is only one of its files.
    const unpacked = /^[^/]*\.zip$/i.test(path) ? (await call("unzip", [path], one)).made : one;
    for (const [name, bytes] of unpacked) if (!CLUTTER.test(name)) files.set(name, bytes);
    if (unpacked !== one) await checkLimits(files.size, [...files.values()].map((bytes) => bytes.length));
  }
  return files;
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @param {(File | FileSystemEntry)[]} list
 */
async function addEntries(folder, list) {
  const reader = folder.createReader();
  // A browser gives a folder's entries a batch at a time.
  for (let before = -1; list.length > before && list.length <= (await limits).files; ) {
    before = list.length;
    list.push(...(await /** @type {Promise<FileSystemEntry[]>} */ (new Promise((take, fail) => reader.readEntries(take, fail)))));
  }
}
