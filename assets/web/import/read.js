// Reads dropped or picked files, folders and zips into memory. Sizes are checked before anything is read.

import { call, limits } from "../engine/calls.js";

/** @typedef {import("../engine/calls.js").Files} Files */

/** Files that operating systems and version control leave in a folder. They are skipped. */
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
 * Reads these files, and all the files in these folders. A zip is replaced by its contents.
 * @param {(File | FileSystemEntry)[]} items
 * @returns {Promise<Files>}
 */
export async function readAll(items) {
  /** @type {Map<string, File>} */
  const found = new Map();
  // The list grows as folders are opened.
  const queue = [...items];
  for (const item of queue) {
    await checkLimits(queue.length, []);
    if (item instanceof File) found.set(item.name, item);
    else if (CLUTTER.test(item.name)) continue;
    else if (item.isDirectory) await addEntries(/** @type {FileSystemDirectoryEntry} */ (item), queue);
    else found.set(item.fullPath.slice(1), await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (item).file(resolve, reject)));
  }
  await checkLimits(found.size, [...found.values()].map((file) => file.size));

  /** @type {Files} */
  const files = new Map();
  for (const [path, file] of found) {
    const one = new Map([[path, await readFile(file)]]);
    // A zip inside a dropped folder is not unpacked.
    const unpacked = /^[^/]*\.zip$/i.test(path) ? (await call("unzip", [path], one)).outputs : one;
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
    list.push(...(await /** @type {Promise<FileSystemEntry[]>} */ (new Promise((resolve, reject) => reader.readEntries(resolve, reject)))));
  }
}
