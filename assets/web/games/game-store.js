// Stores the games that are made in the page, and knows which is open. It does not touch the DOM.
//
// A game is JSON in local storage, in the shape of `Game`, so that type's property names must not
// change. It refers to text levels by their storage keys, and to all other files by the id of a file
// set (storage/file-sets.js), which the stored format calls a `pack`.

import * as fileSets from "../storage/file-sets.js";
import * as storage from "../storage/local.js";

/**
 * A level of a game. With no `key` and no `pack`, its file is in the folder that the game was imported from.
 * @typedef {object} Entry
 * @property {string} file its path in the game's folder
 * @property {string} [key] the storage key of the level that supplies the file's text
 * @property {string} [pack] the file set that holds this map and the files that it refers to
 */

/**
 * @typedef {object} Game
 * @property {Record<string, string>} words the text fields, such as the title, by their keys in game.toml
 * @property {Entry[]} levels
 * @property {{manifest: string, words: Record<string, string>, order: string[]}} origin the game.toml that it
 *   began with, and that file's fields and levels. Changes are applied to this text, so its comments stay.
 * @property {string} [pack] the file set of the folder that it was imported from
 * @property {string} [sheet] the file set that holds its sprites.png
 * @property {string[]} [oldSheets] earlier values of `sheet` for Undo, the latest last, with "" for none
 */

/** The 1 is the format's version. The rest of the key starts with the time at which the game was begun. */
const KEY_PREFIX = "snap8-game1-";
/** In session storage: the key of the game that this tab has open. */
const OPEN_KEY = "snap8-open-game1";
/** How many changes of the sprite sheet can be undone. */
const MAX_OLD_SHEETS = 10;
export const UNTITLED = "My game";

/** Fires `change` when any game changes, or another is opened. */
export const events = new EventTarget();
const notifyChange = () => void events.dispatchEvent(new Event("change"));

/** Games that could not be written to storage, by key. @type {Map<string, Game>} */
const unsaved = new Map();
/** The games that were deleted in this tab, the latest last. @type {Game[]} */
export const deleted = [];
let chosenKey = storage.attempt(() => sessionStorage.getItem(OPEN_KEY)) ?? "";

/** Listens for changes by other tabs, and removes the file sets that no game uses. */
export function watchStorage() {
  addEventListener("storage", ({ key }) => void ((key ?? KEY_PREFIX).startsWith(KEY_PREFIX) && notifyChange()));
  addEventListener("pageshow", notifyChange);
  // The raw text is searched, so that a damaged game, or one in a newer format, keeps its files.
  const texts = () => storage.keys("snap8-game").map(storage.read);
  if (texts().length > 0) fileSets.removeUnused((id) => texts().some((text) => text?.includes(id)));
}

/** @returns {Game} */
export function blank() {
  const manifest = `format = 1\ntitle = "${UNTITLED}"\n`;
  return { words: { id: fileSets.newId() }, levels: [], origin: { manifest, words: { title: UNTITLED }, order: [] } };
}

/**
 * A damaged game reads as undefined, and stays in storage.
 * @param {string} key
 * @returns {Game | undefined}
 */
function read(key) {
  const game = unsaved.get(key) ?? storage.attempt(() => JSON.parse(storage.read(key) ?? ""));
  return game?.words && Array.isArray(game.levels) && Array.isArray(game.origin?.order) ? game : undefined;
}

/** Every game by its key, the oldest first. */
export function all() {
  const keys = [...new Set([...storage.keys(KEY_PREFIX), ...unsaved.keys()])].sort();
  return new Map(keys.flatMap((key) => [read(key) ?? []].flat().map((game) => [key, game])));
}

/** The open game's key, which is empty if there are no games. */
export function openKey() {
  if (!read(chosenKey)) chosenKey = [...all().keys()].at(-1) ?? "";
  return chosenKey;
}

/** The open game as storage has it now. */
export function current() {
  return read(openKey()) ?? blank();
}

/** @param {Game} game */
export function titleOf(game) {
  return game.words.title?.trim() || UNTITLED;
}

/** @param {string} key */
export function open(key) {
  chosenKey = key;
  storage.attempt(() => sessionStorage.setItem(OPEN_KEY, key));
  notifyChange();
}

/** @param {Game} game */
export function create(game) {
  const key = KEY_PREFIX + fileSets.newId();
  write(key, game);
  open(key);
}

/**
 * Changes the open game as it is stored at this moment, so what another tab has changed stays.
 * @param {(game: Game) => void} edit
 */
export function change(edit) {
  const [key, game] = [openKey(), current()];
  edit(game);
  if (key === "") return create(game);
  write(key, game);
  notifyChange();
}

/**
 * @param {string} key
 * @param {Game} game
 */
function write(key, game) {
  if (storage.write(key, JSON.stringify(game))) unsaved.delete(key);
  else unsaved.set(key, game);
}

/** @param {string} [sheet] the sprite sheet's file set, or nothing for snap8's own art */
export function changeSheet(sheet) {
  change((game) => Object.assign(game, { sheet, oldSheets: [...(game.oldSheets ?? []), game.sheet ?? ""].slice(-MAX_OLD_SHEETS) }));
}

export function undoSheet() {
  change((game) => Object.assign(game, { sheet: game.oldSheets?.pop() || undefined }));
}

export function deleteCurrent() {
  const key = openKey();
  deleted.push(current());
  unsaved.delete(key);
  storage.remove(key);
  notifyChange();
}

export function undoDelete() {
  const game = deleted.pop();
  if (game) create(game);
}

/**
 * The ids of a game's file sets. Where two hold the same path the later one counts, so maps that share
 * a tileset get its newest version.
 * @param {Game} game
 */
export function fileSetsOf(game) {
  return [game.pack, ...game.levels.map((entry) => entry.pack).sort(), game.sheet].filter((id) => id !== undefined);
}

/** Whether any part of any game could not be stored. */
export function hasUnsaved() {
  return unsaved.size > 0 || [...all().values()].flatMap(fileSetsOf).some((id) => fileSets.unsaved.has(id));
}

/** Retries everything that could not be stored. */
export async function saveAll() {
  for (const [key, game] of unsaved) write(key, game);
  for (const id of fileSets.unsaved) await fileSets.save(id);
  notifyChange();
}
