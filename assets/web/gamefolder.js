// The open game as the folder `game/` on the game's disk, and the ways in which files get into it.

import { call, textOf } from "./calls.js";
import { mounts, resolve } from "./files.js";
import * as games from "./games.js";
import { events, Level } from "./level.js";
import * as library from "./library.js";
import * as packs from "./packs.js";
import { closest, foldCase } from "./paths.js";

/** @typedef {import("./calls.js").Files} Files */
/** @typedef {import("./games.js").Entry} Entry */

export const [FOLDER, MANIFEST, SHEET] = ["game", "game.toml", "sprites.png"];

/** What is mounted: the game's levels, and the files of its packs. */
let mounted = { entries: /** @type {Entry[]} */ ([]), files: /** @type {Files} */ (new Map()) };
/** The level that the box had for each file, and that level's key when it was last looked at. @type {Map<string, {level: Level, key: string}>} */
const links = new Map();
/** The key of the game whose files those are. */
let linkedGame = games.openKey();

/** Which levels of the last imported game to be mounted are text, and not maps. */
let textLevels = { pack: "", files: /** @type {string[]} */ ([]) };

events.addEventListener("change", followLinks);
games.events.addEventListener("change", () => {
  if (linkedGame !== "" && linkedGame !== games.openKey()) links.clear();
  linkedGame = games.openKey();
});

/** A level gets a key when it is first changed, and a new one if another tab has changed it too. */
function followLinks() {
  for (const [file, { level, key }] of links) {
    if (level.key === "" || level.key === key) continue;
    links.set(file, { level, key: level.key });
    games.change((game) => Object.assign(game.levels.find((entry) => entry.file === file) ?? {}, { key: level.key }));
  }
}

/**
 * The player's level that is this file, if one is.
 * @param {string} file
 */
function ownLevel(file) {
  const linked = links.get(file)?.level;
  return linked?.key ? linked : library.withKey(mounted.entries.find((entry) => entry.file === file)?.key);
}

/**
 * A game's levels, but for those that the player has deleted. Their entries stay, for Undo delete.
 * @param {import("./games.js").Game} game
 */
export function liveEntries(game) {
  return game.levels.filter((entry) => !entry.key || library.withKey(entry.key) || game.origin.order.includes(entry.file));
}

/**
 * The files of all of a game's packs.
 * @param {import("./games.js").Game} game
 * @returns {Promise<Files>}
 */
async function packedFiles(game) {
  const all = await Promise.all(games.packsOf(game).map(packs.read));
  return new Map(all.flatMap((files) => [...files]));
}

/**
 * One of the open game's maps, with its side file, tilesets and images.
 * @param {string} file the map's path in the game
 * @returns {Promise<Files>}
 */
export async function filesOfMap(file) {
  const files = await packedFiles(games.current());
  const used = new Set((await call("mapFiles", [file], files)).answer);
  return new Map([...files].filter(([path]) => used.has(path)));
}

/** The levels of the game that is on the disk. */
export function entries() {
  return mounted.entries;
}

/**
 * Puts the open game on the disk, as it is now.
 * @throws {Error} if its words do not make a game.toml
 */
export async function mount() {
  const game = games.current();
  const files = await packedFiles(game);
  if (game.pack && game.pack !== textLevels.pack) {
    textLevels = { pack: game.pack, files: (await call("textLevels", game.origin.order, await packs.read(game.pack))).answer };
  }
  const entries = liveEntries(game);
  const order = entries.map((entry) => entry.file);
  for (const file of game.origin.order) if (!order.includes(file)) files.delete(file);

  const words = Object.entries({ ...game.words, title: games.titleOf(game) }).filter(([name, text]) => text !== (game.origin.words[name] ?? ""));
  const values = [game.origin.manifest, game.origin.order.join("\n"), order.join("\n"), ...words.flat()];
  let manifest = game.origin.manifest;
  try {
    if (order.length > 0) manifest = (await call("manifest", values)).answer;
  } finally {
    for (const [file, link] of links) {
      if (!games.current().levels.some((entry) => entry.file === file && (entry.key ?? "") === link.key)) links.delete(file);
    }
    mounted = { entries, files };
    mounts.set(FOLDER, {
      get: (path) => (path === MANIFEST ? manifest : (ownLevel(path)?.text ?? files.get(path))),
      keys: () => new Set([MANIFEST, ...order.filter(ownLevel), ...files.keys()]),
      write,
    });
  }
}

/**
 * The editor's save of a level makes it one of the player's.
 * @param {string} file
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function write(file, bytes) {
  const level = levelFor(file);
  if (level) library.open(level).change(new TextDecoder().decode(bytes));
  return level !== undefined;
}

/**
 * The level that the box shows for this file. A map has none.
 * @param {string} file
 */
export function levelFor(file) {
  if (!mounted.entries.some((entry) => entry.file === file)) return undefined;
  const [own, bytes] = [ownLevel(file), mounted.files.get(file)];
  if (own) {
    links.set(file, { level: own, key: own.key });
  } else if (bytes && textLevels.files.includes(file) && !links.has(file)) {
    links.set(file, { level: new Level(new TextDecoder().decode(bytes)), key: "" });
  }
  return links.get(file)?.level;
}

/** @param {Level} level */
export function isLinked(level) {
  return [...links.values()].some((link) => link.level === level);
}

/** @param {Level} level */
export function isInAnyGame(level) {
  return isLinked(level) || [...games.all().values()].some((game) => game.levels.some((entry) => entry.key === level.key));
}

/**
 * Makes a level the game's last.
 * @param {Level} level
 */
export async function addLevel(level) {
  if (level.key === "") level.save();
  const { levels, origin } = games.current();
  const taken = [...levels.map((entry) => entry.file), ...origin.order, ...mounted.files.keys()];
  const { answer: file } = await call("newLevelFile", [level.name, ...taken]);
  games.change((game) => {
    // A double click may have added it while the engine was answering.
    if (game.levels.some((entry) => entry.file === file)) return;
    game.levels.push({ file, key: level.key });
    links.set(file, { level, key: level.key });
  });
}

/**
 * Makes a map the game's last level, or puts it in place of its older version. Gives its file in the game.
 * @param {string} path the map's, in `files`
 * @param {Files} files all that it needs
 * @param {string} [older] the file of that version
 */
export async function addMap(path, files, older) {
  const game = games.current();
  const old = game.levels.find(({ file }) => file === older);
  const otherPacks = await Promise.all(games.packsOf(game).filter((id) => id !== old?.pack).map(packs.read));
  const others = otherPacks.map((pack) => new Map([...pack].map(([name, bytes]) => [foldCase(name), bytes])));
  // Maps share a folder, and so their tilesets, unless a name there stands for other bytes.
  const clashes = (/** @type {string} */ folder) =>
    others.some((other) => other.has(foldCase(folder + path)) || [...files].some(([name, bytes]) => differ(bytes, other.get(foldCase(folder + name)) ?? bytes)));
  let folder = "maps/";
  for (let number = 2; clashes(folder); number++) folder = `maps-${number}/`;
  const entry = { file: folder + path, pack: await packs.add(new Map([...files].map(([name, bytes]) => [folder + name, bytes]))) };
  games.change((game) => {
    const replaced = game.levels.find(({ file }) => file === older);
    if (replaced) Object.assign(replaced, entry);
    else game.levels.push(entry);
  });
  return entry.file;
}

/**
 * Replaces one of the game's maps where it is, because its best time is stored under its path. As in
 * a folder on a disk, another map that shares a tileset with it gets the new tileset too.
 *
 * Returns false, having changed nothing, if a file of the new version would lie outside the game's
 * folder or overwrite one that the old version did not use.
 * @param {string} file the map's path in the game
 * @param {Files} references the new version's files, by their paths from the map's own folder
 */
export async function updateMapInPlace(file, references) {
  const game = games.current();
  const [existing, own] = [await packedFiles(game), await filesOfMap(file)];
  const taken = [MANIFEST, SHEET, ...game.levels.map((entry) => entry.file), ...existing.keys()];
  const spellings = new Map(taken.map((path) => [foldCase(path), path]));
  /** @type {Files} */
  const files = new Map();
  for (const [reference, bytes] of references) {
    const wanted = resolve(`${file}/../${reference}`);
    const path = spellings.get(foldCase(wanted));
    const old = path === undefined ? undefined : existing.get(path);
    const overwrites = path !== undefined && path !== file && !own.has(path) && (!old || differ(old, bytes));
    if (wanted.startsWith("../") || overwrites) return false;
    files.set(path ?? wanted, bytes);
  }
  const pack = await packs.add(files);
  games.change((game) => Object.assign(game.levels.find((entry) => entry.file === file) ?? {}, { pack }));
  return true;
}

/** @type {(a: Uint8Array, b: Uint8Array) => boolean} */
const differ = (a, b) => a.length !== b.length || a.some((byte, index) => byte !== b[index]);

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @throws {Error} if it is not a sprite sheet
 */
export async function setSheet(name, bytes) {
  await call("sheet", [name], new Map([[name, bytes]]));
  games.changeSheet(await packs.add(new Map([[SHEET, bytes]])));
}

/**
 * Whether one of the game's maps has an image of this name. A tileset's image can have a sprite
 * sheet's name and size, and must not be taken for one.
 * @param {string} path
 */
export async function hasMapImage(path) {
  const game = games.current();
  const others = await Promise.all(games.packsOf(game).filter((id) => id !== game.sheet).map(packs.read));
  return others.some((files) => closest(files.keys(), path));
}

/**
 * Opens a game's folder as a new game.
 * @param {Files} files
 * @throws {Error} if it is not a game
 */
export async function openFolder(files) {
  /** @type {{order: string[], manifest: string, sheet: string, id: string}} */
  const { order, manifest: manifestPath, sheet: sheetPath, ...words } = (await call("describe", [], files)).answer;
  const [manifest, sheet] = [await textOf(files.get(manifestPath) ?? new Uint8Array()), files.get(sheetPath)];
  /** @type {string[]} */
  const texts = (await call("textLevels", order, files)).answer;
  // The editor would keep a level's encoding and line ends, and the box has only one of each.
  const recode = async (/** @type {[string, Uint8Array<ArrayBuffer>]} */ [path, bytes]) =>
    /** @type {const} */ ([path, texts.includes(path) ? new TextEncoder().encode(await textOf(bytes)) : bytes]);
  const rest = await Promise.all([...files].filter(([path]) => path !== manifestPath && path !== sheetPath).map(recode));
  games.create({
    words: { ...words, id: words.id || packs.newId() },
    levels: order.map((file) => ({ file })),
    origin: { manifest, words, order },
    pack: await packs.add(new Map(rest)),
    sheet: sheet && (await packs.add(new Map([[SHEET, sheet]]))),
  });
}
