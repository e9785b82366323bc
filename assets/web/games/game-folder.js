// Mounts the open game as the folder `game/` on the virtual disk, where the engine opens it like any
// game on a desktop. Also adds levels, maps and a sprite sheet to the game, and imports a folder.
//
// A *file set* is a group of files stored under one id, and a `pack` is such an id. A game's
// `words` are its text fields, such as the title. Its `origin` is the game.toml that it began with.

import { call, decodeText } from "../engine/calls.js";
import { mounts, resolve } from "../engine/disk.js";
import { closest, foldCase } from "../import/paths.js";
import * as levelStore from "../levels/level-store.js";
import { events, Level } from "../levels/level.js";
import * as fileSets from "../storage/file-sets.js";
import * as gameStore from "./game-store.js";

/** @typedef {import("../engine/calls.js").Files} Files */
/** @typedef {import("./game-store.js").Entry} Entry */

/** The mounted folder, and the names under which the page stores a game's manifest and sprite sheet. */
export const [FOLDER, MANIFEST, SHEET] = ["game", "game.toml", "sprites.png"];

/** What is mounted: the game's level entries, and the files of its file sets. */
let mounted = { entries: /** @type {Entry[]} */ ([]), files: /** @type {Files} */ (new Map()) };
/**
 * A *binding* ties one of the game's files, by its path, to the level that the text box edits for it.
 * `key` is that level's storage key as the game last recorded it.
 * @type {Map<string, {level: Level, key: string}>}
 */
const bindings = new Map();
/** The key of the game that `bindings` belongs to. */
let boundGameKey = gameStore.openKey();

/** The levels that are text, and not maps, in the imported folder whose file set is `pack`. The engine is asked once. */
let textLevels = { pack: "", files: /** @type {string[]} */ ([]) };

events.addEventListener("change", recordNewKeys);
gameStore.events.addEventListener("change", () => {
  if (boundGameKey !== "" && boundGameKey !== gameStore.openKey()) bindings.clear();
  boundGameKey = gameStore.openKey();
});

/** Records new keys in the game. A level gets a key at its first change, and another if two tabs change it at once. */
function recordNewKeys() {
  for (const [file, { level, key }] of bindings) {
    if (level.key === "" || level.key === key) continue;
    bindings.set(file, { level, key: level.key });
    gameStore.change((game) => Object.assign(game.levels.find((entry) => entry.file === file) ?? {}, { key: level.key }));
  }
}

/**
 * The stored level that supplies this file's text, if one does.
 * @param {string} file
 */
function storedLevel(file) {
  const bound = bindings.get(file)?.level;
  return bound?.key ? bound : levelStore.withKey(mounted.entries.find((entry) => entry.file === file)?.key);
}

/**
 * A game's entries without those of deleted levels, which are kept so that Undo delete restores them.
 * @param {import("./game-store.js").Game} game
 */
export function undeletedEntries(game) {
  return game.levels.filter((entry) => !entry.key || levelStore.withKey(entry.key) || game.origin.order.includes(entry.file));
}

/**
 * The files of all of a game's file sets, as one folder.
 * @param {import("./game-store.js").Game} game
 * @returns {Promise<Files>}
 */
async function mergedFiles(game) {
  const all = await Promise.all(gameStore.fileSetsOf(game).map(fileSets.read));
  return new Map(all.flatMap((files) => [...files]));
}

/**
 * One of the open game's maps, with its side file, tilesets and images.
 * @param {string} file the map's path in the game
 * @returns {Promise<Files>}
 */
export async function filesOfMap(file) {
  const files = await mergedFiles(gameStore.current());
  const used = new Set((await call("mapFiles", [file], files)).result);
  return new Map([...files].filter(([path]) => used.has(path)));
}

/** The level entries of the mounted game. */
export function entries() {
  return mounted.entries;
}

/**
 * Mounts the open game as it is now, with a game.toml that has its current fields and order.
 * @throws {Error} if its fields do not make a valid game.toml
 */
export async function mount() {
  const game = gameStore.current();
  const files = await mergedFiles(game);
  if (game.pack && game.pack !== textLevels.pack) {
    textLevels = { pack: game.pack, files: (await call("textLevels", game.origin.order, await fileSets.read(game.pack))).result };
  }
  const entries = undeletedEntries(game);
  const order = entries.map((entry) => entry.file);
  for (const file of game.origin.order.filter((file) => !order.includes(file))) {
    for (const path of [file, ...editedCopies(file, [...files.keys()])]) if (!order.includes(path)) files.delete(path);
  }

  const fields = Object.entries({ ...game.words, title: gameStore.titleOf(game) }).filter(([name, text]) => text !== (game.origin.words[name] ?? ""));
  const args = [game.origin.manifest, game.origin.order.join("\n"), order.join("\n"), ...fields.flat()];
  let manifest = game.origin.manifest;
  try {
    if (order.length > 0) manifest = (await call("editManifest", args)).result;
  } finally {
    for (const [file, binding] of bindings) {
      if (!gameStore.current().levels.some((entry) => entry.file === file && (entry.key ?? "") === binding.key)) bindings.delete(file);
    }
    mounted = { entries, files };
    mounts.set(FOLDER, {
      get: (path) => (path === MANIFEST ? manifest : (storedLevel(path)?.text ?? files.get(path))),
      keys: () => new Set([MANIFEST, ...order.filter(storedLevel), ...files.keys()]),
      write(path, bytes) {
        if (path !== MANIFEST) return writeSideFile(path, bytes) || writeLevel(path, bytes);
        manifest = new TextDecoder().decode(bytes);
        keepDefaults(manifest);
        return true;
      },
    });
  }
}

/**
 * Stores the `[defaults]` of a game.toml that the engine has written. The rest of that text is made afresh at each mount.
 * @param {string} written
 */
async function keepDefaults(written) {
  const { result } = await call("copyDefaults", [written, gameStore.current().origin.manifest]);
  gameStore.change((game) => Object.assign(game.origin, { manifest: result }));
}

/**
 * Takes the engine's save of a map's side file. Returns false for any other path.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function writeSideFile(path, bytes) {
  const map = mounted.entries.find(({ file }) => foldCase(`${file}.toml`) === foldCase(path));
  if (!map) return false;
  mounted.files.set(path, bytes.slice());
  const store = async (/** @type {Uint8Array<ArrayBuffer>} */ copy) => {
    const pack = await fileSets.add(new Map([...(map.pack ? await fileSets.read(map.pack) : []), [path, copy]]));
    gameStore.change((game) => Object.assign(game.levels.find(({ file }) => file === map.file) ?? {}, { pack }));
  };
  store(bytes.slice());
  return true;
}

/**
 * Takes the editor's save of one of the game's levels, which becomes a stored level.
 * @param {string} file
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function writeLevel(file, bytes) {
  const level = levelFor(file);
  if (level) levelStore.open(level).change(new TextDecoder().decode(bytes));
  return level !== undefined;
}

/**
 * The level that the text box shows for this file. A map has none.
 * @param {string} file
 */
export function levelFor(file) {
  if (!mounted.entries.some((entry) => entry.file === file)) return undefined;
  const [own, bytes] = [storedLevel(file), mounted.files.get(file)];
  if (own) {
    bindings.set(file, { level: own, key: own.key });
  } else if (bytes && textLevels.files.includes(file) && !bindings.has(file)) {
    bindings.set(file, { level: new Level(new TextDecoder().decode(bytes)), key: "" });
  }
  return bindings.get(file)?.level;
}

/**
 * Whether the text box edits this level as one of the open game's files.
 * @param {Level} level
 */
export function isBoundToGame(level) {
  return [...bindings.values()].some((binding) => binding.level === level);
}

/**
 * Whether a level is the one that the text box shows for this file.
 * @param {string} file
 * @param {Level} level
 */
export function isBoundTo(file, level) {
  return (storedLevel(file) ?? bindings.get(file)?.level) === level;
}

/**
 * The path in the open game of the level at `path`, by which the engine finds the game's defaults.
 * Any other path is given back.
 * @param {string} path
 */
export function pathInGame(path) {
  const entry = mounted.entries.find(({ file }) => (storedLevel(file) ?? bindings.get(file)?.level)?.path === path);
  return entry ? `${FOLDER}/${entry.file}` : path;
}

/** @param {Level} level */
export function isInAnyGame(level) {
  return isBoundToGame(level) || [...gameStore.all().values()].some((game) => game.levels.some((entry) => entry.key === level.key));
}

/**
 * Appends a level to the open game.
 * @param {Level} level
 */
export async function addLevel(level) {
  if (level.key === "") level.save();
  const { levels, origin } = gameStore.current();
  const taken = [...levels.map((entry) => entry.file), ...origin.order, ...mounted.files.keys()];
  const { result: file } = await call("newLevelFile", [level.name, ...taken]);
  gameStore.change((game) => {
    // A double click may have added it while the engine was answering.
    if (game.levels.some((entry) => entry.file === file)) return;
    game.levels.push({ file, key: level.key });
    bindings.set(file, { level, key: level.key });
  });
}

/**
 * Appends a map to the open game, or replaces `older` with it at a new path. Returns its path in the game.
 * @param {string} path the map's path in `files`
 * @param {Files} files the map, and every file that it refers to
 * @param {string} [older] the path in the game of the map's older version
 */
export async function addMap(path, files, older) {
  const game = gameStore.current();
  const old = game.levels.find(({ file }) => file === older);
  const otherSets = await Promise.all(gameStore.fileSetsOf(game).filter((id) => id !== old?.pack).map(fileSets.read));
  const others = otherSets.map((set) => new Map([...set].map(([name, bytes]) => [foldCase(name), bytes])));
  // Maps go in one folder, and so share their tilesets, unless a path there already holds something else.
  const clashes = (/** @type {string} */ folder) =>
    others.some((other) => other.has(foldCase(folder + path)) || [...files].some(([name, bytes]) => differ(bytes, other.get(foldCase(folder + name)) ?? bytes)));
  let folder = "maps/";
  for (let number = 2; clashes(folder); number++) folder = `maps-${number}/`;
  const entry = { file: folder + path, pack: await fileSets.add(new Map([...files].map(([name, bytes]) => [folder + name, bytes]))) };
  gameStore.change((game) => {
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
  const game = gameStore.current();
  const [existing, own] = [await mergedFiles(game), await filesOfMap(file)];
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
  const pack = await fileSets.add(files);
  gameStore.change((game) => Object.assign(game.levels.find((entry) => entry.file === file) ?? {}, { pack }));
  return true;
}

/**
 * A map's *edited copies* among `paths`: the text levels that the desktop editor saves for it, and that
 * a game plays in its place. They are `MAP.edited.txt`, or `MAP.LEVEL.edited.txt` for an LDtk project.
 * @param {string} map
 * @param {string[]} paths
 */
function editedCopies(map, paths) {
  // `a.p8.png.edited.txt` belongs to another cart than `a.p8`.
  const ending = /\.p8$/i.test(map) ? /^\.edited\.txt$/ : /^(\.[^./]+)?\.edited\.txt$/;
  const start = foldCase(map);
  return paths.filter((path) => foldCase(path).startsWith(start) && ending.test(foldCase(path).slice(start.length)));
}

/**
 * Moves a map's edited copies out of the open game and into the user's levels, so that the map itself
 * is played. Returns the paths that they had.
 * @param {string} map its path in the game
 */
export async function retireEditedCopies(map) {
  const { pack, origin } = gameStore.current();
  const files = new Map(pack ? await fileSets.read(pack) : []);
  const copies = editedCopies(map, [...files.keys()]).filter((path) => !origin.order.includes(path));
  for (const path of copies) {
    levelStore.openUnstored(await decodeText(files.get(path) ?? new Uint8Array())).save();
    files.delete(path);
  }
  if (copies.length > 0) {
    const pack = await fileSets.add(files);
    gameStore.change((game) => Object.assign(game, { pack }));
  }
  return copies;
}

/** @type {(a: Uint8Array, b: Uint8Array) => boolean} */
const differ = (a, b) => a.length !== b.length || a.some((byte, index) => byte !== b[index]);

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @throws {Error} if it is not a sprite sheet
 */
export async function setSheet(name, bytes) {
  await call("checkSheet", [name], new Map([[name, bytes]]));
  gameStore.changeSheet(await fileSets.add(new Map([[SHEET, bytes]])));
}

/**
 * Whether one of the game's maps has an image of this name. A tileset's image can have a sprite
 * sheet's name and size, and must not be taken for one.
 * @param {string} path
 */
export async function hasMapImage(path) {
  const game = gameStore.current();
  const others = await Promise.all(gameStore.fileSetsOf(game).filter((id) => id !== game.sheet).map(fileSets.read));
  return others.some((files) => closest(files.keys(), path));
}

/**
 * Stores a game's folder as a new game, and opens it.
 * @param {Files} files
 * @throws {Error} if it is not a game
 */
export async function importFolder(files) {
  /** @type {{order: string[], manifest: string, sheet: string, id: string}} */
  const { order, manifest: manifestPath, sheet: sheetPath, ...fields } = (await call("describeGame", [], files)).result;
  const [manifest, sheet] = [await decodeText(files.get(manifestPath) ?? new Uint8Array()), files.get(sheetPath)];
  /** @type {string[]} */
  const texts = (await call("textLevels", order, files)).result;
  // The text box holds only UTF-8 with LF line ends, and the editor would keep any other encoding.
  const recode = async (/** @type {[string, Uint8Array<ArrayBuffer>]} */ [path, bytes]) =>
    /** @type {const} */ ([path, texts.includes(path) ? new TextEncoder().encode(await decodeText(bytes)) : bytes]);
  const rest = await Promise.all([...files].filter(([path]) => path !== manifestPath && path !== sheetPath).map(recode));
  gameStore.create({
    words: { ...fields, id: fields.id || fileSets.newId() },
    levels: order.map((file) => ({ file })),
    origin: { manifest, words: fields, order },
    pack: await fileSets.add(new Map(rest)),
    sheet: sheet && (await fileSets.add(new Map([[SHEET, sheet]]))),
  });
}
