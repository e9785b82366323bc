// All the levels that this tab knows, and which of them is open.

import { announce, KEY_PREFIX, Level } from "./level.js";
import * as storage from "./storage.js";

/** In session storage, which outlasts a reload and takes no room from the levels. */
const DELETED_KEY = "snap8-deleted2";
/** The first version held only texts. */
const DELETED_TEXTS_KEY = "snap8-deleted1";

/** The level that the text box shows. */
export let current = new Level("");
const known = [current];
/** @type {(key: string) => any[] | null} */
const sessionList = (key) => storage.attempt(() => Array.from(JSON.parse(sessionStorage[key])));
/** The levels that were deleted in this tab, the last one last. @type {{key: string, text: string}[]} */
export const deleted = sessionList(DELETED_KEY) ?? sessionList(DELETED_TEXTS_KEY)?.map((text) => ({ key: "", text })) ?? [];

/** The levels as the game's files. @type {import("./files.js").Folder} */
export const folder = {
  get: (path) => withPath(path)?.text,
  keys: () => known.map((level) => level.path),
  version: (path) => withPath(path)?.version,
  // A level that storage refuses lives on in the page, which says so.
  write(path, contents) {
    if (!path.endsWith(".txt")) return false;
    const [level, text] = [withPath(path), new TextDecoder().decode(contents)];
    if (level) level.change(text);
    else create(text, path.replace(/\.txt$/, ""));
    return true;
  },
};

/** Follows what other tabs do. A page that was put to sleep hears of nothing until it wakes. */
export function followStorage() {
  for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, refresh);
  refresh();
}

function refresh() {
  for (const level of known) level.refresh();
  const added = storage.keys(KEY_PREFIX).filter((key) => !withKey(key));
  known.push(...added.map(Level.load));
  announce();
}

/** The player's own levels, the newest first. */
export function kept() {
  return known.filter((level) => level.key !== "").sort((a, b) => b.key.localeCompare(a.key));
}

/** @param {unknown} key */
export function withKey(key) {
  return kept().find((level) => level.key === key);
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
  return [...kept(), ...known].find((level) => level.text === text);
}

/** @param {Level} level */
export function open(level) {
  if (!known.includes(level)) known.push(level);
  current = level;
  announce();
  return level;
}

/**
 * Opens a text that is not kept until it is changed: a link's, or the campaign's.
 * @param {string} text
 */
export function visit(text) {
  // A text box has no other kind of line break.
  const plain = text.replace(/\r\n?/g, "\n");
  return open(withText(plain) ?? new Level(plain));
}

/**
 * Opens a new level, and keeps it.
 * @param {string} text
 * @param {string} [id]
 */
export function create(text, id) {
  open(new Level(text, id)).save();
}

/**
 * Gives a level a whole new text, and opens it. Its old text is kept as another level.
 * @param {Level} level
 * @param {string} text
 */
export function revise(level, text) {
  const copy = new Level(level.text);
  open(level).change(text);
  if (kept().some((other) => other.text === copy.text)) return;
  known.push(copy);
  copy.save();
}

/**
 * The first of `name`, `name 2` and so on that no level has.
 * @param {string} name
 */
export function freeName(name) {
  const taken = new Set(kept().map((level) => level.name));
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
  open(kept()[0] ?? new Level(""));
}

export function undoDelete() {
  const last = deleted.pop();
  rememberDeleted();
  if (last) open(Level.restore(last)).save();
}

function rememberDeleted() {
  storage.attempt(() => sessionStorage.setItem(DELETED_KEY, JSON.stringify(deleted)));
}

/** Tries again to store what storage refused. */
export function saveAll() {
  for (const level of kept()) if (level.isUnsaved) level.save();
}
