// The game's disk. src/platform/disk/memory.rs is the other end.
//
// A file is a save in local storage, a level, or a download.

import { onText } from "./game.js";
import * as library from "./library.js";
import * as storage from "./storage.js";

/** Saves are kept under their paths, which start with this. */
const SAVES = "snap8/";
const LINE_BREAK = 10;
/** Milliseconds that a browser is given to begin a download. */
const DOWNLOAD_TIME = 60_000;

/** So that the game gives the next one another name. @type {Set<string>} */
const downloads = new Set();

/** @type {Record<string, import("./game.js").Handler>} */
export const handlers = {
  read: onText((path) => {
    const text = path.startsWith(SAVES) ? storage.read(path) : library.withPath(path)?.text;
    // With a NUL in it, the game would take the text for UTF-16.
    return typeof text === "string" ? `+${text.replaceAll("\0", "\uFFFD")}` : "";
  }),
  stamp: onText((path) => {
    // Only levels are watched, so any other file has one stamp for good.
    const exists = downloads.has(path) || (path.startsWith(SAVES) && storage.read(path) !== null);
    return exists ? "0" : library.withPath(path)?.version.toString();
  }),
  remove: onText(storage.remove),
  write,
};

/**
 * Answers with the cause, if it fails.
 * @param {Uint8Array<ArrayBuffer>} bytes a path, a line break and the contents
 */
function write(bytes) {
  const split = bytes.indexOf(LINE_BREAK);
  const decoder = new TextDecoder();
  const [path, contents] = [decoder.decode(bytes.subarray(0, split)), bytes.subarray(split + 1)];
  if (path.startsWith(SAVES)) {
    return storage.write(path, decoder.decode(contents)) ? "" : "this browser's storage is full or turned off";
  }
  if (path.endsWith(".txt")) writeLevel(path, decoder.decode(contents));
  else download(path, contents);
  return "";
}

/**
 * A level that storage refuses lives on in the page, which says so.
 * @param {string} path
 * @param {string} text
 */
function writeLevel(path, text) {
  const level = library.withPath(path);
  if (level) level.change(text);
  else library.create(text, path.replace(/\.txt$/, ""));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} contents
 */
function download(name, contents) {
  downloads.add(name);
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}
