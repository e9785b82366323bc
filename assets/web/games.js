// The games that are made in the page, and which of them is open. It touches no element.

import * as packs from "./packs.js";
import * as storage from "./storage.js";

/**
 * A level of a game. With no key and no pack, its file is in the game's own pack.
 * @typedef {object} Entry
 * @property {string} file its path in the game's folder
 * @property {string} [key] one of the player's levels, which is that file
 * @property {string} [pack] a map, with the files that it needs
 */

/**
 * @typedef {object} Game
 * @property {Record<string, string>} words the title and so on, by their keys in game.toml
 * @property {Entry[]} levels
 * @property {{manifest: string, words: Record<string, string>, order: string[]}} origin the game.toml that it began as
 * @property {string} [pack] the folder that it was opened from
 * @property {string} [sheet] the pack that has its sprites.png
 * @property {string[]} [oldSheets] the ones that it had before, the latest last, with "" for none
 */

/** The 1 is the format's version. The rest of the key starts with the time at which the game was begun. */
const KEY_PREFIX = "snap8-game1-";
/** In session storage: the key of the game that this tab has open. */
const OPEN_KEY = "snap8-open-game1";
/** How many changes of sheet can be undone. */
const MOST_OLD_SHEETS = 10;
export const UNTITLED = "My game";

/** Fires `change` when any game changes, or another is opened. */
export const events = new EventTarget();
const announce = () => void events.dispatchEvent(new Event("change"));

/** Games that storage refused, by key. @type {Map<string, Game>} */
const unsaved = new Map();
/** Those that were deleted in this tab, the last one last. @type {Game[]} */
export const deleted = [];
let chosenKey = storage.attempt(() => sessionStorage.getItem(OPEN_KEY)) ?? "";

/** Follows what other tabs do. */
export function followStorage() {
  addEventListener("storage", ({ key }) => void ((key ?? KEY_PREFIX).startsWith(KEY_PREFIX) && announce()));
  addEventListener("pageshow", announce);
  // A game of any version, or a damaged one, may have packs.
  const texts = () => storage.keys("snap8-game").map(storage.read);
  if (texts().length > 0) packs.removeUnused((id) => texts().some((text) => text?.includes(id)));
}

/** @returns {Game} */
export function blank() {
  const manifest = `format = 1\ntitle = "${UNTITLED}"\n`;
  return { words: { id: packs.newId() }, levels: [], origin: { manifest, words: { title: UNTITLED }, order: [] } };
}

/**
 * An entry that is damaged is left where it is.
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
  announce();
}

/** @param {Game} game */
export function create(game) {
  const key = KEY_PREFIX + packs.newId();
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
  announce();
}

/**
 * @param {string} key
 * @param {Game} game
 */
function write(key, game) {
  if (storage.write(key, JSON.stringify(game))) unsaved.delete(key);
  else unsaved.set(key, game);
}

/** @param {string} [sheet] its pack, or nothing for snap8's own art */
export function changeSheet(sheet) {
  change((game) => Object.assign(game, { sheet, oldSheets: [...(game.oldSheets ?? []), game.sheet ?? ""].slice(-MOST_OLD_SHEETS) }));
}

export function undoSheet() {
  change((game) => Object.assign(game, { sheet: game.oldSheets?.pop() || undefined }));
}

export function deleteCurrent() {
  const key = openKey();
  deleted.push(current());
  unsaved.delete(key);
  storage.remove(key);
  announce();
}

export function undoDelete() {
  const game = deleted.pop();
  if (game) create(game);
}

/**
 * The ids of a game's packs. Where two hold the same path the later one counts, so maps that share
 * a tileset get its newest version.
 * @param {Game} game
 */
export function packsOf(game) {
  return [game.pack, ...game.levels.map((entry) => entry.pack).sort(), game.sheet].filter((id) => id !== undefined);
}

/** Whether the browser has refused any part of a game. */
export function hasUnsaved() {
  return unsaved.size > 0 || [...all().values()].flatMap(packsOf).some((id) => packs.unsaved.has(id));
}

/** Tries again to store what the browser refused. */
export async function saveAll() {
  for (const [key, game] of unsaved) write(key, game);
  for (const id of packs.unsaved) await packs.save(id);
  announce();
}
