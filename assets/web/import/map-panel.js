// The map panel, which opens a dropped map or cart, names the files that it lacks, and copies it into the game.
// What its tiles mean is said on the canvas, in the engine's screen `Meanings`, which writes the side file.
//
// The dropped files are mounted as the folder `map/` on the virtual disk. They may arrive over several
// drops, and without their folders, so the files that a map refers to are matched by name.

import { element, find, readable, setText } from "../dom.js";
import { sendMessage } from "../engine/bridge.js";
import { call, decodeText } from "../engine/calls.js";
import { mounts, resolve } from "../engine/disk.js";
import * as screens from "../engine/screens.js";
import { addMap, filesOfMap, retireEditedCopies, undeletedEntries, updateMapInPlace } from "../games/game-folder.js";
import * as gamePanel from "../games/game-panel.js";
import * as gameStore from "../games/game-store.js";
import * as preview from "../levels/preview.js";
import * as places from "../places.js";
import { closest, isSameName, nameOf } from "./paths.js";
import { checkLimits } from "./read.js";

/** @typedef {import("../engine/calls.js").Files} Files */

/** Where the dropped files are on the virtual disk. */
export const FOLDER = "map";
/** Matches that folder at the start of a path in a message. */
const IN_FOLDER = new RegExp(`(?<![^\\s\`(])${FOLDER}/`, "g");

const section = find("#map", HTMLElement);
const list = find("#maps", HTMLSelectElement);
const addButton = find("#add-map", HTMLButtonElement);
const updateButton = find("#update-map", HTMLButtonElement);
/** Lists the game's maps that have the open map's file name. "Update in my game" replaces the selected one. */
const updateTargets = find("#update-targets", HTMLSelectElement);
const sideFileBox = find("#side-file", HTMLTextAreaElement);

/** The dropped files. @type {Files} */
let dropped = new Map();
/** The path of each map among those files, and of its side file. @type {Map<string, string>} */
let droppedMaps = new Map();
/** The files that the open map was using when a new version of it was dropped. @type {Files} */
let previousFiles = new Map();
/** The side files that were changed in the page. They are kept when their maps are dropped again. @type {Files} */
const editedSideFiles = new Map();
/** The files of the open map's older version in the game, so that a new version can be dropped alone. @type {Files} */
let filesInGame = new Map();
/**
 * The open map's path, and the files that it refers to. `found` has them by their paths in the drop,
 * and `references` has the same ones by the paths that the map gives, from its own folder.
 * @type {{path: string, found: Files, references: Files, missing: string[]}}
 */
let openMap = { path: "", found: new Map(), references: new Map(), missing: [] };

/**
 * Finds a file for the engine, among the dropped files or else among those of an older version.
 * @param {string} path
 */
function findFile(path) {
  if (dropped.has(path)) return dropped.get(path);
  for (const files of [dropped, previousFiles, editedSideFiles, filesInGame]) {
    const match = closest(pathsFor(path, files), path);
    if (match !== undefined) return files.get(match);
  }
}

/**
 * The paths in `files` that may stand for `path`. Files from a file picker have no folders, so a matching
 * name is enough, except that a side file is never used for another dropped map of the same name.
 * @param {string} path
 * @param {Files} files
 */
function pathsFor(path, files) {
  // Of the dropped maps and their side files, the one that a path is most like. Undefined for any other file.
  const mapOf = (/** @type {string} */ file) => closest([...droppedMaps].flat(), file);
  return [...files.keys()].filter((other) => isSameName(other, path) && mapOf(other) === mapOf(path));
}

/** @param {string} map one of `droppedMaps` */
function sideFileOf(map) {
  return droppedMaps.get(map) ?? "";
}

/** @param {string} text the open map's new side file */
function setSideFile(text) {
  const bytes = new TextEncoder().encode(text);
  for (const files of [dropped, editedSideFiles]) files.set(sideFileOf(openMap.path), bytes);
}

/**
 * Takes the engine's save of the open map's side file, as if it had been typed. Returns false for any other path.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function writeSideFile(path, bytes) {
  if (!isSameName(path, sideFileOf(openMap.path))) return false;
  // The box changes line ends, which the engine would take for an edit by hand.
  const text = new TextDecoder().decode(bytes);
  sideFileBox.value = text;
  setSideFile(text);
  // Until the map has been read again, its list of files has the old side file.
  addButton.disabled = updateButton.disabled = true;
  importMap(openMap.path);
  return true;
}

export function enable() {
  mounts.set(FOLDER, { get: findFile, keys: () => dropped.keys(), write: writeSideFile });
  list.onchange = () => open(list.value);
  updateTargets.onchange = () => open(list.value, updateTargets.value);
  find("#meanings", HTMLElement).onclick = () => {
    if (!isShowingMeanings()) sendMessage("meanings", `${FOLDER}/${openMap.path}`);
    screens.focus();
  };
  sideFileBox.oninput = async () => {
    setSideFile(sideFileBox.value);
    // The engine reloads a map that is being played when its side file changes.
    if ((await importMap(openMap.path)) && screens.shownPath !== `${FOLDER}/${openMap.path}`) sendMessage("map", `${FOLDER}/${openMap.path}`);
  };
  find("#close-map", HTMLElement).onclick = () => {
    show(false);
    preview.show("play");
  };
  addButton.onclick = () => (updateButton.hidden ? copyToGame() : addAsAnother());
  updateButton.onclick = () => copyToGame(updateTargets.value);
  gameStore.events.addEventListener("change", () => showUpdateTargets(openMap.path, updateTargets.value));
}

const isShowingMeanings = () => screens.screens.at(-1) === "Meanings" && screens.shownPath === `${FOLDER}/${openMap.path}`;

/** Adds the open map beside one of the same name. It is then no new version of that one, so it does not inherit a side file. */
async function addAsAnother() {
  addButton.disabled = updateButton.disabled = true;
  const sideFile = sideFileOf(openMap.path);
  for (const files of [previousFiles, editedSideFiles, filesInGame]) {
    for (const path of pathsFor(sideFile, files)) if (files.get(path) !== dropped.get(path)) files.delete(path);
  }
  if (!findFile(sideFile)) sideFileBox.value = "";
  if (await importMap(openMap.path)) await copyToGame();
}

/**
 * Copies the open map and its files into the game.
 * @param {string} [older] the path in the game of the map that it replaces
 */
async function copyToGame(older) {
  // The map goes deep enough in the game's folder for every `..` to stay inside.
  const depth = Math.max(...Array.from(openMap.found.keys(), (path) => path.split("/").lastIndexOf("..") + 1));
  const place = (/** @type {string} */ path) => resolve("levels/".repeat(depth) + path);
  // A path with a colon, such as `C:/art/tiles.png`, has no place in the game's folder.
  const files = new Map([...openMap.found].filter(([path]) => !path.includes(":")).map(([path, bytes]) => [place(path), bytes]));
  addButton.disabled = updateButton.disabled = true;
  const kept = older ? await retireEditedCopies(older) : [];
  const file = older && (await updateMapInPlace(older, openMap.references)) ? older : await addMap(place(openMap.path), files, older);
  addButton.disabled = updateButton.disabled = false;
  showUpdateTargets(openMap.path, file);
  gamePanel.reveal(kept.map((name) => `The game plays the map now, and not ${nameOf(name)}. That text is among your levels.`).join("\n"));
}

/**
 * Shows the map panel in place of the level panel, or the other way round.
 * @param {boolean} isShown
 */
export function show(isShown) {
  section.hidden = !isShown;
  find("#level", HTMLElement).hidden = isShown;
}

/**
 * Opens the first map among some files, or adds them to the open map's. Returns whether it did either.
 * @param {Files} files
 * @param {Map<string, string>} found the maps among them, in order, each with the path of its side file
 */
export async function acceptDrop(files, found) {
  const [paths, maps] = [[...files.keys()], [...found.keys()]];
  const referenced = [...openMap.found.keys(), ...openMap.missing, sideFileOf(openMap.path)];
  // While a tileset is missing, the name of its image is not known, so any PNG may be that image.
  const mayBeMapImage = (/** @type {string} */ path) => /\.png$/i.test(path) && ((!section.hidden && openMap.missing.length > 0) || closest(dropped.keys(), path));
  const isLooseVersion = (/** @type {string} */ path) => !path.includes("/") && closest(droppedMaps.keys(), path);
  const before = openMap.path;
  // These join the earlier drop: new versions of its maps that come with no folder, or files that the open map needs.
  const isAddition = maps.length > 0 ? maps.every(isLooseVersion) : paths.some((path) => closest(referenced, path) || mayBeMapImage(path));
  if (droppedMaps.size > 0 && isAddition) {
    await merge(files, referenced);
    if (maps.length > 0 && !closest(maps, before)) list.value = closest(droppedMaps.keys(), maps[0]) ?? before;
  } else if (maps.length > 0) {
    const [newer, inGame] = [closest(maps, before), new Set(filesInGame.values())];
    previousFiles = new Map(newer ? [...openMap.found].filter(([, bytes]) => !inGame.has(bytes)) : []);
    [dropped, droppedMaps] = [files, found];
    list.replaceChildren(...maps.map((path) => new Option(path, path)));
    Object.assign(list, { value: newer ?? maps[0], hidden: maps.length === 1 });
  } else {
    return false;
  }
  await open(list.value, list.value === before ? updateTargets.value : undefined);
  return true;
}

/**
 * Adds to the dropped files. A new version of one takes its place, whichever folders the two are in.
 * @param {Files} files
 * @param {string[]} referenced the paths that the open map refers to, which are matched first
 */
async function merge(files, referenced) {
  const all = new Map(dropped);
  for (const [path, bytes] of files) {
    const old = closest(referenced, path) ?? closest(dropped.keys(), path);
    all.set(old !== undefined && closest(files.keys(), old) === path ? old : path, bytes);
  }
  await checkLimits(all.size, Array.from(all.values(), (bytes) => bytes.length));
  // A side file that does not come again with its map belongs to the older version.
  for (const [map, sideFile] of droppedMaps) {
    const bytes = dropped.get(sideFile);
    if (!bytes || all.get(map) === dropped.get(map) || all.get(sideFile) !== bytes) continue;
    previousFiles.set(sideFile, bytes);
    all.delete(sideFile);
  }
  dropped = all;
}

/**
 * Shows one of the dropped maps in the panel, and on the canvas: in play, or with its meanings if it is not ready.
 * @param {string} path
 * @param {string} [older] the path in the game of its older version, if that is known
 */
async function open(path, older) {
  addButton.disabled = updateButton.disabled = true;
  const entry = showUpdateTargets(path, older);
  filesInGame = entry ? await filesOfMap(entry.file) : new Map();
  const bytes = findFile(sideFileOf(path));
  sideFileBox.value = bytes ? await decodeText(bytes) : "";
  await importMap(path);
  show(true);
  places.showPane("level");
  section.scrollIntoView({ block: "nearest" });
  sendMessage("map", `${FOLDER}/${path}`);
  screens.focus();
}

/**
 * Has the engine import a map, and shows the outcome in the panel. Returns whether the map can be played.
 * @param {string} path
 */
async function importMap(path) {
  const { result, log } = await call("readMap", [`${FOLDER}/${path}`]);
  /** @type {[string | null, string[]]} */
  const [error, tried] = result;
  const plain = (/** @type {string} */ text) => readable(text.replaceAll(`${FOLDER}/${path}: `, "").replace(IN_FOLDER, ""));
  openMap = { path, found: new Map(), references: new Map(), missing: [] };
  const mapFolder = `${FOLDER}/${path}`.slice(0, -nameOf(path).length);
  for (const full of new Set(tried)) {
    const name = full.startsWith(`${FOLDER}/`) ? resolve(full.slice(FOLDER.length)) : full;
    const bytes = name.startsWith("/") ? undefined : findFile(name);
    if (bytes) openMap.found.set(name, bytes);
    // A map need not have a side file.
    else if (name !== sideFileOf(path) && !openMap.missing.includes(name)) openMap.missing.push(name);
    if (bytes && !name.includes(":")) openMap.references.set(full.slice(mapFolder.length), bytes);
  }
  setText(find("#map h2", HTMLElement), nameOf(path));
  // Each `;` outside brackets starts a new line, and each level of an LDtk project a new paragraph.
  setText(find("#summary", HTMLElement), plain(log.join("\n")).replace(/; (?![^(\n]*\))/g, "\n").replaceAll("\nlevel `", "\n\nlevel `"));
  setText(find("#map-error", HTMLElement), plain(error ?? ""));
  find("#missing", HTMLElement).hidden = openMap.missing.length === 0;
  find("#missing ul", HTMLElement).replaceChildren(...openMap.missing.map((name) => element("li", name)));
  addButton.disabled = updateButton.disabled = error !== null;
  return error === null;
}

/**
 * Offers to update one of the game's maps that have this map's file name, and returns that one's entry.
 * @param {string} path
 * @param {string} [wanted] the path in the game to select; by default, the one most like `path`
 */
function showUpdateTargets(path, wanted) {
  const game = gameStore.current();
  // Only a text level's entry has a `key`, which is its key in local storage.
  const entries = game.levels.filter((entry) => !entry.key && isSameName(entry.file, path));
  const files = entries.map(({ file }) => file);
  const file = files.find((file) => file === wanted) ?? closest(files, path);
  const chosen = entries.find((entry) => entry.file === file);
  updateTargets.replaceChildren(...entries.map((entry) => new Option(`${undeletedEntries(game).indexOf(entry) + 1}. ${entry.file}`, entry.file)));
  Object.assign(updateTargets, { value: chosen?.file ?? "", hidden: entries.length < 2 });
  updateButton.hidden = !chosen;
  setText(addButton, chosen ? "Add as another" : "Add to my game");
  return chosen;
}
