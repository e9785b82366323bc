// The map or cart that was dropped on the page, and the panel's part that tells of it.

import { call, textOf } from "./calls.js";
import { element, find, setText } from "./dom.js";
import { mounts, resolve } from "./files.js";
import { tell } from "./game.js";
import { addMap, filesOfMap, liveEntries, updateMapInPlace } from "./gamefolder.js";
import * as games from "./games.js";
import * as maker from "./maker.js";
import { closest, isSameName, nameOf } from "./paths.js";
import { checkLimits } from "./reading.js";
import * as screens from "./screens.js";
import * as stage from "./stage.js";

/** @typedef {import("./calls.js").Files} Files */

/** Where the dropped files are on the game's disk. */
export const FOLDER = "map";
/** That folder at the start of a path in a message. */
const IN_FOLDER = new RegExp(`(?<![^\\s\`(])${FOLDER}/`, "g");
/** What the box holds for a map that has no side file. */
const SIDE_EXAMPLE = '# start = "2,12"\n[tile]\n# goal = "tiles:33"\n';

const section = find("#map", HTMLElement);
const list = find("#maps", HTMLSelectElement);
const adder = find("#add-map", HTMLButtonElement);
const updater = find("#update-map", HTMLButtonElement);
/** The game's maps that have the open one's file name. The chosen one is taken for its older version. */
const namesakes = find("#namesakes", HTMLSelectElement);
const side = find("#side", HTMLTextAreaElement);

/** All that was dropped. @type {Files} */
let dropped = new Map();
/** The maps among those files: the path of each one's side file, by its own. @type {Map<string, string>} */
let listed = new Map();
/** What the open map had been given when a folder with a new version of it was dropped. @type {Files} */
let carried = new Map();
/** The side files that were typed. They outlast a new drop of their maps. @type {Files} */
const typed = new Map();
/** What the game has for the open map, so that a new version of it can be dropped alone. @type {Files} */
let stored = new Map();
/**
 * The open map's path, and the files that it refers to. `found` has them by their paths in the drop,
 * and `references` has the same ones by the paths that the map gives, from its own folder.
 * @type {{path: string, found: Files, references: Files, missing: string[]}}
 */
let opened = { path: "", found: new Map(), references: new Map(), missing: [] };

/**
 * Files that are chosen one by one have lost their folders, so a name alone is enough.
 * But a side file is never lent to another listed map of the same name.
 * @param {string} path
 */
function get(path) {
  if (dropped.has(path)) return dropped.get(path);
  const mapOf = (/** @type {string} */ file) => closest([...listed].flat(), file);
  for (const files of [dropped, carried, typed, stored]) {
    const match = closest([...files.keys()].filter((other) => isSameName(other, path) && mapOf(other) === mapOf(path)), path);
    if (match !== undefined) return files.get(match);
  }
}

/** @param {string} map */
function sideFileOf(map) {
  return listed.get(map) ?? "";
}

export function enable() {
  mounts.set(FOLDER, { get, keys: () => dropped.keys() });
  list.onchange = () => open(list.value);
  namesakes.onchange = () => open(list.value, namesakes.value);
  find("#play-map", HTMLElement).onclick = () => open(list.value, namesakes.value);
  side.oninput = async () => {
    const bytes = new TextEncoder().encode(side.value);
    dropped.set(sideFileOf(opened.path), bytes);
    typed.set(sideFileOf(opened.path), bytes);
    // A map that is being played follows its side file by itself.
    if ((await read(opened.path)) && screens.shownPath !== `${FOLDER}/${opened.path}`) tell("map", `${FOLDER}/${opened.path}`);
  };
  find("#close-map", HTMLElement).onclick = () => {
    show(false);
    stage.show("play");
  };
  adder.onclick = () => store();
  updater.onclick = () => store(namesakes.value);
  games.events.addEventListener("change", () => showNamesakes(opened.path, namesakes.value));
}

/**
 * Copies the open map and its files into the game.
 * @param {string} [older] the game's file that it replaces
 */
async function store(older) {
  // The map goes deep enough in the game's folder for every `..` to stay inside.
  const depth = Math.max(...Array.from(opened.found.keys(), (path) => path.split("/").lastIndexOf("..") + 1));
  const place = (/** @type {string} */ path) => resolve("levels/".repeat(depth) + path);
  const files = new Map([...opened.found].filter(([path]) => !path.includes(":")).map(([path, bytes]) => [place(path), bytes]));
  adder.disabled = updater.disabled = true;
  const path = place(opened.path);
  const file = older && (await updateMapInPlace(older, opened.references)) ? older : await addMap(path, files, older);
  adder.disabled = updater.disabled = false;
  showNamesakes(opened.path, file);
  maker.reveal();
}

/**
 * The part for a map takes the place of the text box.
 * @param {boolean} isShown
 */
export function show(isShown) {
  section.hidden = !isShown;
  find("#level", HTMLElement).hidden = isShown;
}

/**
 * Opens the first map among some files, or gives them to the open map. Says whether it did either.
 * @param {Files} files
 * @param {Map<string, string>} found the maps among them, in order, each with the path of its side file
 */
export async function take(files, found) {
  const [paths, maps] = [[...files.keys()], [...found.keys()]];
  const asked = [...opened.found.keys(), ...opened.missing, sideFileOf(opened.path)];
  // A tileset that is still missing has not named its picture yet.
  const mayBeArt = (/** @type {string} */ path) => /\.png$/i.test(path) && ((!section.hidden && opened.missing.length > 0) || closest(dropped.keys(), path));
  const isLooseVersion = (/** @type {string} */ path) => !path.includes("/") && closest(listed.keys(), path);
  const before = opened.path;
  const isAddition = maps.length > 0 ? maps.every(isLooseVersion) : paths.some((path) => closest(asked, path) || mayBeArt(path));
  if (listed.size > 0 && isAddition) {
    await merge(files, asked);
    if (maps.length > 0 && !closest(maps, before)) list.value = closest(listed.keys(), maps[0]) ?? before;
  } else if (maps.length > 0) {
    const [newer, inGame] = [closest(maps, before), new Set(stored.values())];
    carried = new Map(newer ? [...opened.found].filter(([, bytes]) => !inGame.has(bytes)) : []);
    [dropped, listed] = [files, found];
    list.replaceChildren(...maps.map((path) => new Option(path, path)));
    Object.assign(list, { value: newer ?? maps[0], hidden: maps.length === 1 });
  } else {
    return false;
  }
  await open(list.value, list.value === before ? namesakes.value : undefined);
  return true;
}

/**
 * Adds to the dropped files. A new version of one takes its place, whichever folders the two are in.
 * @param {Files} files
 * @param {string[]} asked the open map's files, which are matched first
 */
async function merge(files, asked) {
  const all = new Map(dropped);
  for (const [path, bytes] of files) {
    const old = closest(asked, path) ?? closest(dropped.keys(), path);
    all.set(old !== undefined && closest(files.keys(), old) === path ? old : path, bytes);
  }
  await checkLimits(all.size, Array.from(all.values(), (bytes) => bytes.length));
  dropped = all;
}

/**
 * @param {string} path
 * @param {string} [older] the game's file that it is a version of, if that is known
 */
async function open(path, older) {
  adder.disabled = updater.disabled = true;
  const entry = showNamesakes(path, older);
  stored = entry ? await filesOfMap(entry.file) : new Map();
  const bytes = get(sideFileOf(path));
  side.value = bytes ? await textOf(bytes) : SIDE_EXAMPLE;
  const isPlayable = await read(path);
  show(true);
  section.scrollIntoView({ block: "nearest" });
  if (!isPlayable) return;
  tell("map", `${FOLDER}/${path}`);
  screens.focus();
}

/**
 * The readers' messages name the command line's options. Here those are lines of the side file.
 * @param {string} message
 */
function inSideFileTerms(message) {
  return message
    .replace(/`--tile '?([^=`]+)=([^`]*?)'?`/g, (_, tile, what) => `\`${tile} = ${JSON.stringify(what.replaceAll("'\\''", "'"))}\``)
    .replace(/`--(solid|level|region|start) ([^`]+)`/g, '`$1 = "$2"`')
    .replace(/`--(solid|level|region|start)`/g, "`$1`")
    .replaceAll("`--tile`", "`[tile]`");
}

/**
 * Makes a map the open one, and tells of it in the panel. Says whether it can be played.
 * @param {string} path
 */
async function read(path) {
  const { answer, remarks } = await call("map", [`${FOLDER}/${path}`]);
  /** @type {[string | null, string[]]} */
  const [fault, tried] = answer;
  const plain = (/** @type {string} */ text) => inSideFileTerms(text).replaceAll(`${FOLDER}/${path}: `, "").replace(IN_FOLDER, "");
  opened = { path, found: new Map(), references: new Map(), missing: [] };
  const mapFolder = `${FOLDER}/${path}`.slice(0, -nameOf(path).length);
  for (const full of new Set(tried)) {
    const name = full.startsWith(`${FOLDER}/`) ? resolve(full.slice(FOLDER.length)) : full;
    const bytes = name.startsWith("/") ? undefined : get(name);
    if (bytes) opened.found.set(name, bytes);
    // A map need not have a side file.
    else if (name !== sideFileOf(path) && !opened.missing.includes(name)) opened.missing.push(name);
    if (bytes && !name.includes(":")) opened.references.set(full.slice(mapFolder.length), bytes);
  }
  setText(find("#map h2", HTMLElement), nameOf(path));
  // A part to a line, but for what is in brackets, and a gap before each level of a project.
  setText(find("#summary", HTMLElement), plain(remarks.join("\n")).replace(/; (?![^(\n]*\))/g, "\n").replaceAll("\nlevel `", "\n\nlevel `"));
  setText(find("#map-fault", HTMLElement), plain(fault ?? ""));
  find("#missing", HTMLElement).hidden = opened.missing.length === 0;
  find("#missing ul", HTMLElement).replaceChildren(...opened.missing.map((name) => element("li", name)));
  adder.disabled = updater.disabled = find("#play-map", HTMLButtonElement).disabled = fault !== null;
  return fault === null;
}

/**
 * Offers to update one of the game's maps that have this one's name, and gives that one.
 * @param {string} path
 * @param {string} [wanted] its file in the game; by default the one whose path is most alike
 */
function showNamesakes(path, wanted) {
  const game = games.current();
  const entries = game.levels.filter((entry) => !entry.key && isSameName(entry.file, path));
  const files = entries.map(({ file }) => file);
  const file = files.find((file) => file === wanted) ?? closest(files, path);
  const chosen = entries.find((entry) => entry.file === file);
  namesakes.replaceChildren(...entries.map((entry) => new Option(`${liveEntries(game).indexOf(entry) + 1}. ${entry.file}`, entry.file)));
  Object.assign(namesakes, { value: chosen?.file ?? "", hidden: entries.length < 2 });
  updater.hidden = !chosen;
  setText(adder, chosen ? "Add as another" : "Add to my game");
  return chosen;
}
