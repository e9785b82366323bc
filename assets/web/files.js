// The game's disk. src/platform/disk/memory.rs is the other end.
//
// A file is a save in local storage, a file in a mounted folder, or else a download.

import { onText, toBytes } from "./game.js";
import * as storage from "./storage.js";

/**
 * Files by their paths. A `Map` is one that cannot be written.
 * @typedef {object} Folder
 * @property {(path: string) => string | Uint8Array | undefined} get
 * @property {() => Iterable<string>} keys
 * @property {(path: string, contents: Uint8Array<ArrayBuffer>) => boolean} [write] says whether it took the file
 * @property {(path: string) => unknown} [version] for files that can change and keep their contents
 */

/** The paths of saves start with this. */
const SAVES = "snap8/";
const LINE_BREAK = 10;
/** Milliseconds that a browser is given to begin a download. */
const DOWNLOAD_TIME = 60_000;

/** By name. The one with no name has the files that are in no folder. @type {Map<string, Folder>} */
export const mounts = new Map();
/** So that the game gives the next one another name. @type {Set<string>} */
const downloads = new Set();
/** What each path held when the game last looked. @type {Map<string, {version: unknown, stamp: number}>} */
const seen = new Map();

/**
 * @param {string} keyPrefix goes before a save's path, to make its key in storage
 * @returns {Record<string, import("./game.js").Handler>}
 */
export function handlers(keyPrefix) {
  const read = (/** @type {string} */ path) => {
    const [folder, inside] = locate(path);
    const contents = path.startsWith(SAVES) ? storage.read(keyPrefix + path) : folder?.get(inside);
    // With a NUL in it, the game would take the text for UTF-16.
    return typeof contents === "string" ? contents.replaceAll("\0", "\uFFFD") : (contents ?? undefined);
  };
  return {
    read: onText(read),
    size: onText((path) => {
      const contents = read(path);
      return contents === undefined ? "" : String(toBytes(contents).length);
    }),
    list: onText(list),
    stamp: onText((path) => {
      const [folder, inside] = locate(path);
      const version = folder?.version?.(inside) ?? read(path) ?? (list(path) || undefined);
      return version === undefined && !downloads.has(path) ? "" : String(stampOf(path, version));
    }),
    remove: onText((path) => storage.remove(keyPrefix + path)),
    write(bytes) {
      const split = bytes.indexOf(LINE_BREAK);
      const decoder = new TextDecoder();
      const [path, contents] = [decoder.decode(bytes.subarray(0, split)), bytes.subarray(split + 1)];
      if (path.startsWith(SAVES)) {
        return storage.write(keyPrefix + path, decoder.decode(contents)) ? "" : "this browser's storage is full or turned off";
      }
      const [folder, inside] = locate(path);
      // The editor's copy of a map is beside that map, and is one of the player's levels.
      if (!folder?.write?.(inside, contents) && !mounts.get("")?.write?.(path, contents)) download(path, contents);
      return "";
    },
  };
}

/**
 * A path without `.` and `..`.
 * @param {string} path
 */
export function resolve(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === ".." && (names.at(-1) ?? "..") !== "..") names.pop();
    else if (name !== "." && name !== "") names.push(name);
  }
  return names.join("/");
}

/**
 * The folder that a path starts in, and the rest of the path.
 * @param {string} path
 * @returns {[Folder | undefined, string]}
 */
function locate(path) {
  const [top, ...rest] = path.split("/");
  const loose = mounts.get("");
  return top !== "" && mounts.has(top) && loose?.get(path) === undefined ? [mounts.get(top), resolve(rest.join("/"))] : [loose, path];
}

/**
 * The names that are directly in a folder, with `/` between them.
 * @param {string} path
 */
function list(path) {
  const [folder, inside] = locate(path);
  const start = inside && `${inside}/`;
  const below = [...(folder?.keys() ?? [])].filter((key) => key.startsWith(start));
  return [...new Set(below.map((key) => key.slice(start.length).split("/")[0]))].join("/");
}

/**
 * A number that changes when `version` does.
 * @param {string} path
 * @param {unknown} version
 */
function stampOf(path, version) {
  const old = seen.get(path) ?? { version, stamp: 0 };
  const stamp = old.stamp + Number(old.version !== version);
  seen.set(path, { version, stamp });
  return stamp;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} contents
 */
export function download(name, contents) {
  downloads.add(name);
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}
