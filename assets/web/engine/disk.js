// The virtual disk: the files that the engine sees in a browser. src/platform/disk/memory.rs is the
// other end.
//
// A path under `snap8/` is a save, kept in local storage. Any other is looked up in the folders that
// the page has mounted. A file that no folder accepts, such as a screenshot, becomes a download.

import * as lasting from "../storage/lasting.js";
import * as storage from "../storage/local.js";
import { textHandler, toBytes } from "./bridge.js";

/**
 * A mounted folder: files by their paths inside it. A plain `Map` serves as a read-only one.
 * @typedef {object} Folder
 * @property {(path: string) => string | Uint8Array | undefined} get
 * @property {() => Iterable<string>} keys
 * @property {(path: string, contents: Uint8Array<ArrayBuffer>) => boolean} [write] returns whether it accepted the file
 * @property {(path: string) => unknown} [version] changes whenever the engine should reload the file; by default, its contents
 */

/** The paths of saves start with this. */
const SAVES_FOLDER = "snap8/";
const LINE_BREAK = 10;
/** Milliseconds that a browser is given to begin a download. */
const DOWNLOAD_TIME = 60_000;

/** The mounted folders by name. The one named "" holds the files at the top of the disk. @type {Map<string, Folder>} */
export const mounts = new Map();
/** Names that have been downloaded. They count as existing, so the engine numbers its next screenshot. @type {Set<string>} */
const downloaded = new Set();
/** Each path's version when the engine last asked, and the number that the engine was given for it. @type {Map<string, {version: unknown, number: number}>} */
const versions = new Map();

/**
 * The handlers of the engine's file requests.
 * @param {string} keyPrefix goes before a save's path, to make its key in storage
 * @returns {Record<string, import("./bridge.js").Handler>}
 */
export function handlers(keyPrefix) {
  const read = (/** @type {string} */ path) => {
    const [folder, inside] = locate(path);
    const contents = path.startsWith(SAVES_FOLDER) ? storage.read(keyPrefix + path) : folder?.get(inside);
    // The engine would mistake text that has a NUL in it for UTF-16.
    return typeof contents === "string" ? contents.replaceAll("\0", "\uFFFD") : (contents ?? undefined);
  };
  return {
    read: textHandler(read),
    size: textHandler((path) => {
      const contents = read(path);
      return contents === undefined ? "" : String(toBytes(contents).length);
    }),
    list: textHandler(list),
    version: textHandler((path) => {
      const [folder, inside] = locate(path);
      const version = folder?.version?.(inside) ?? read(path) ?? (list(path) || undefined);
      return version === undefined && !downloaded.has(path) ? "" : String(versionNumber(path, version));
    }),
    remove: textHandler((path) => storage.remove(keyPrefix + path)),
    write(bytes) {
      const split = bytes.indexOf(LINE_BREAK);
      const decoder = new TextDecoder();
      const [path, contents] = [decoder.decode(bytes.subarray(0, split)), bytes.subarray(split + 1)];
      if (path.startsWith(SAVES_FOLDER)) {
        lasting.request();
        return storage.write(keyPrefix + path, decoder.decode(contents)) ? "" : "this browser's storage is full or turned off";
      }
      const [folder, inside] = locate(path);
      // The editor saves its text copy of a map in the map's folder, which is read-only, so the top folder gets it as a new level.
      if (!folder?.write?.(inside, contents) && !mounts.get("")?.write?.(path, contents)) download(path, contents);
      return "";
    },
  };
}

/**
 * Normalises a path: removes `.`, and each `..` that has a folder before it.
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
  const topFolder = mounts.get("");
  return top !== "" && mounts.has(top) && topFolder?.get(path) === undefined ? [mounts.get(top), resolve(rest.join("/"))] : [topFolder, path];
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
 * Stands in for a file's modification time: a number that goes up when `version` changes.
 * @param {string} path
 * @param {unknown} version
 */
function versionNumber(path, version) {
  const old = versions.get(path) ?? { version, number: 0 };
  const number = old.number + Number(old.version !== version);
  versions.set(path, { version, number });
  return number;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} contents
 */
export function download(name, contents) {
  downloaded.add(name);
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}
