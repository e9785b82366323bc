// Reads dropped or picked files, folders and zips into memory. Sizes are checked before anything is read.

import { drawn } from "../dom.js";
import { call, limits } from "../engine/calls.js";

/** @typedef {import("../engine/calls.js").Files} Files */

/** Files that operating systems and version control leave in a folder. They are skipped. */
const CLUTTER = /(^|\/)(\.|__MACOSX(\/|$)|Thumbs\.db$|desktop\.ini$)/;
/** Files that may name other files. */
const NAMES_FILES = /\.(toml|tmx|tsx|tx|tmj|tsj|tj|json|ldtkl?)$/i;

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
 * @param {(text: string, fraction?: number) => void} onProgress
 * @returns {Promise<Files>}
 */
export async function readAll(items, onProgress) {
  /** @type {Map<string, File>} */
  const found = new Map();
  // The list grows as folders are opened.
  const queue = [...items];
  for (const item of queue) {
    onProgress(`Finding files: ${found.size} so far…`);
    await checkLimits(queue.length, []);
    if (item instanceof File) found.set(item.name, item);
    else if (CLUTTER.test(item.name)) continue;
    else if (item.isDirectory) await addEntries(/** @type {FileSystemDirectoryEntry} */ (item), queue);
    else found.set(item.fullPath.slice(1), await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (item).file(resolve, reject)));
  }
  await checkLimits(found.size, [...found.values()].map((file) => file.size));

  /** @type {Files} */
  const files = new Map();
  for (const [index, [path, file]] of [...found].entries()) {
    onProgress(`Reading file ${index + 1} of ${found.size}…`, index / found.size);
    const one = new Map([[path, await readFile(file)]]);
    // A zip inside a dropped folder is not unpacked.
    const unpacked = /^[^/]*\.zip$/i.test(path) ? await unzip(path, one, onProgress) : one;
    for (const [name, bytes] of unpacked) if (!CLUTTER.test(name)) files.set(name, bytes);
    if (unpacked !== one) await checkLimits(files.size, [...files.values()].map((bytes) => bytes.length));
  }
  return withComposedNames(files);
}

/**
 * @param {string} name
 * @param {Files} zip
 * @param {(text: string) => void} onProgress
 */
async function unzip(name, zip, onProgress) {
  onProgress(`Unpacking ${name}…`);
  await drawn();
  return (await call("unzip", [name], zip)).outputs;
}

/**
 * macOS may store `ê` in a file's name as `e` and an accent, while the game.toml or map that names the
 * file has one character. Such a name is composed, unless one of those has it as it is.
 * @param {Files} files
 * @returns {Files}
 */
function withComposedNames(files) {
  if ([...files.keys()].every((path) => path === path.normalize())) return files;
  const texts = [...files].filter(([path]) => NAMES_FILES.test(path)).map(([, bytes]) => new TextDecoder().decode(bytes));
  const compose = (/** @type {string} */ name) => (name === name.normalize() || texts.some((text) => text.includes(name)) ? name : name.normalize());
  return new Map([...files].map(([path, bytes]) => {
    const composed = path.split("/").map(compose).join("/");
    return [files.has(composed) ? path : composed, bytes];
  }));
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
