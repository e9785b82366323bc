// All the text levels that this tab knows, stored or not, and which is open. It does not touch the DOM.

import * as storage from "../storage/local.js";
import { KEY_PREFIX, Level, notifyChange } from "./level.js";

/** In session storage, which outlasts a reload and takes no room from the levels. */
const DELETED_KEY = "snap8-deleted2";
/** Where snap8 0.1.0 kept deleted levels, as texts without keys. */
const DELETED_TEXTS_KEY = "snap8-deleted1";

/** The level that the text box shows. */
export let current = new Level("");
const known = [current];
/** @type {(key: string) => any[] | null} */
const sessionList = (key) => storage.attempt(() => Array.from(JSON.parse(sessionStorage[key])));
/** The levels that were deleted in this tab, the latest last. @type {{key: string, text: string}[]} */
export const deleted = sessionList(DELETED_KEY) ?? sessionList(DELETED_TEXTS_KEY)?.map((text) => ({ key: "", text })) ?? [];

/** The text of a new level, without its name. */
let newLevelTemplate = "";

/** The levels as top-level files for the wasm. @type {import("../engine/disk.js").Folder} */
export const folder = {
  get: (path) => withPath(path)?.text,
  keys: () => known.map((level) => level.path),
  version: (path) => withPath(path)?.version,
  // The write succeeds even if storage is full: the level stays in memory, and the panel says "Not saved".
  write(path, contents) {
    if (!path.endsWith(".txt")) return false;
    const [level, text] = [withPath(path), new TextDecoder().decode(contents)];
    if (level) level.change(text);
    else create(text, path.replace(/\.txt$/, ""));
    return true;
  },
};

/** Listens for changes by other tabs. A suspended page gets no storage events, so it also checks on waking. */
export function watchStorage() {
  for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, refresh);
  refresh();
}

function refresh() {
  for (const level of known) level.refresh();
  const added = storage.keys(KEY_PREFIX).filter((key) => !withKey(key));
  known.push(...added.map(Level.load));
  notifyChange();
}

/** The user's own levels, which are those with a storage key, the newest first. */
export function storedLevels() {
  return known.filter((level) => level.key !== "").sort((a, b) => b.key.localeCompare(a.key));
}

/** The open level if it is the user's own, or else their newest. */
export function ownLevel() {
  return [current, ...storedLevels()].find((level) => level.key !== "" && !level.isReplay);
}

/** @param {string} text */
export function setNewLevelTemplate(text) {
  newLevelTemplate = text;
}

export function newLevelText() {
  return `name: ${freeName("New level")}\n${newLevelTemplate}`;
}

/**
 * Whether a level is still as New made it, and so holds no work.
 * @param {Level} level
 */
export function isUntouched(level) {
  return level.text.replace(/^name: New level( \d+)?\n/, "") === newLevelTemplate;
}

/** @param {unknown} key */
export function withKey(key) {
  return storedLevels().find((level) => level.key === key);
}

/** @param {string} path */
function withPath(path) {
  return known.find((level) => level.path === path);
}

/**
 * A level that has this text, so that the same link or paste does not make two.
 * @param {string} text
 */
export function withText(text) {
  return [...storedLevels(), ...known].find((level) => level.text === text);
}

/** @param {Level} level */
export function open(level) {
  if (!known.includes(level)) known.push(level);
  current = level;
  notifyChange();
  return level;
}

/**
 * Opens a text, such as a link's or a campaign level's, without storing it until it is changed.
 * @param {string} text
 */
export function openUnstored(text) {
  // A text box has no other kind of line break.
  const plain = text.replace(/\r\n?/g, "\n");
  return open(withText(plain) ?? new Level(plain));
}

/**
 * Creates, stores and opens a level.
 * @param {string} text
 * @param {string} [id]
 */
export function create(text, id) {
  open(new Level(text, id)).save();
}

/**
 * Replaces a level's whole text, and opens it. The old text is stored as another level.
 * @param {Level} level
 * @param {string} text
 */
export function revise(level, text) {
  const copy = new Level(level.text);
  open(level).change(text);
  if (storedLevels().some((other) => other.text === copy.text)) return;
  known.push(copy);
  copy.save();
}

/**
 * The first of `name`, `name 2` and so on that no level has.
 * @param {string} name
 */
export function freeName(name) {
  const taken = new Set(storedLevels().map((level) => level.name));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
  return free;
}

/** Deletes the open level, and opens the newest of the others. */
export function deleteCurrent() {
  deleted.push({ key: current.key, text: current.text });
  rememberDeleted();
  current.discard();
  saveAll();
  open(storedLevels()[0] ?? new Level(""));
}

export function undoDelete() {
  const last = deleted.pop();
  rememberDeleted();
  if (last) open(Level.restore(last)).save();
}

function rememberDeleted() {
  storage.attempt(() => sessionStorage.setItem(DELETED_KEY, JSON.stringify(deleted)));
}

/** Retries the levels that could not be stored. */
export function saveAll() {
  for (const level of storedLevels()) if (level.isUnsaved) level.save();
}
