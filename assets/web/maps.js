// The map or cart that was dropped on the page, and the panel's part that tells of it.

import { call, textOf } from "./calls.js";
import { element, find, setText } from "./dom.js";
import { mounts, resolve } from "./files.js";
import { tell } from "./game.js";
import { addMap, entryOfMap } from "./gamefolder.js";
import * as games from "./games.js";
import * as maker from "./maker.js";
import * as packs from "./packs.js";
import { checkLimits } from "./reading.js";
import * as screens from "./screens.js";
import * as stage from "./stage.js";

/** @typedef {import("./calls.js").Files} Files */

/** Where the dropped files are on the game's disk. */
export const FOLDER = "map";
/** That folder at the start of a path in a message. */
const IN_FOLDER = new RegExp(`(?<![^\\s\`(])${FOLDER}/`, "g");
const MAP = /\.(tmx|tmj|ldtk|p8|p8\.png)$/i;
/** Tiled also saves maps under the endings that its tilesets can have. */
const [MAYBE_MAP, MAP_TEXT] = [/\.(json|xml)$/i, /"(layers|levels)"\s*:|<map\b/];
/** What the box holds for a map that has no side file. */
const SIDE_EXAMPLE = '# start = "2,12"\n[tile]\n# goal = "tiles:33"\n';

const section = find("#map", HTMLElement);
const list = find("#maps", HTMLSelectElement);
const adder = find("#add-map", HTMLButtonElement);
const side = find("#side", HTMLTextAreaElement);

/** All that was dropped. @type {Files} */
let dropped = new Map();
/** The side files that were typed, by name. They outlast a new drop of their maps. @type {Files} */
const typed = new Map();
/** Those, and what the game has for the open map, so that a new version of it can be dropped alone. @type {Files} */
let earlier = new Map();
/** The open map's path, and what it has asked for and been given. */
let opened = { path: "", found: /** @type {Files} */ (new Map()), missing: /** @type {string[]} */ ([]) };

const nameOf = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/") + 1);
const isSameName = (/** @type {string} */ a, /** @type {string} */ b) => nameOf(a).normalize().toLowerCase() === nameOf(b).normalize().toLowerCase();

/**
 * Files that are chosen one by one have lost their folders, so a name alone is enough.
 * @param {string} path
 */
function get(path) {
  return dropped.get(path) ?? [...earlier, ...dropped].findLast(([other]) => isSameName(other, path))?.[1];
}

export function enable() {
  mounts.set(FOLDER, { get, keys: () => dropped.keys() });
  list.onchange = () => open(list.value);
  find("#play-map", HTMLElement).onclick = () => open(list.value);
  side.oninput = async () => {
    const bytes = new TextEncoder().encode(side.value);
    dropped.set(`${opened.path}.toml`, bytes);
    typed.set(`${nameOf(opened.path)}.toml`, bytes);
    // A map that is being played follows its side file by itself.
    if ((await read(opened.path)) && screens.shownPath !== `${FOLDER}/${opened.path}`) tell("map", `${FOLDER}/${opened.path}`);
  };
  find("#close-map", HTMLElement).onclick = () => {
    show(false);
    stage.show("play");
  };
  adder.onclick = async () => {
    // The map goes deep enough in the game's folder for every `..` to stay inside.
    const depth = Math.max(...Array.from(opened.found.keys(), (path) => path.split("/").lastIndexOf("..") + 1));
    const place = (/** @type {string} */ path) => resolve("levels/".repeat(depth) + path);
    await addMap(place(opened.path), new Map([...opened.found].filter(([path]) => !path.includes(":")).map(([path, bytes]) => [place(path), bytes])));
    maker.reveal();
  };
  games.events.addEventListener("change", labelAdder);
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
 * @param {string[]} paths theirs, in order
 */
export async function take(files, paths) {
  const isMap = (/** @type {string} */ path) => MAP.test(path) || (MAYBE_MAP.test(path) && MAP_TEXT.test(new TextDecoder().decode(files.get(path))));
  const maps = paths.filter(isMap);
  const asked = [...opened.found.keys(), ...opened.missing, `${opened.path}.toml`];
  const isForOpenMap = !section.hidden && maps.every((path) => isSameName(path, opened.path)) && paths.some((path) => asked.some((other) => isSameName(path, other)));
  if (isForOpenMap) {
    // A new version of a file takes the old one's place, whichever folder that was in.
    const all = new Map([...dropped].map(([path, bytes]) => [path, files.get(nameOf(path)) ?? bytes]));
    for (const [path, bytes] of files) all.set(path, bytes);
    checkLimits(all.size, Array.from(new Set(all.values()), (bytes) => bytes.length));
    dropped = all;
  } else if (maps.length > 0) {
    dropped = files;
    list.replaceChildren(...maps.map((path) => new Option(path, path)));
    list.hidden = maps.length === 1;
  } else {
    return false;
  }
  await open(list.value);
  return true;
}

/** @param {string} path */
async function open(path) {
  const pack = entryOfMap(games.current(), path)?.pack;
  earlier = new Map([...(pack ? await packs.read(pack) : []), ...typed]);
  const bytes = get(`${path}.toml`);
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
  opened = { path, found: new Map(), missing: [] };
  for (const name of new Set(tried.map((name) => (name.startsWith(`${FOLDER}/`) ? resolve(name.slice(FOLDER.length)) : name)))) {
    const bytes = name.startsWith("/") ? undefined : get(name);
    if (bytes) opened.found.set(name, bytes);
    // A map need not have a side file.
    else if (name !== `${path}.toml`) opened.missing.push(name);
  }
  setText(find("#map h2", HTMLElement), nameOf(path));
  // A part to a line, but for what is in brackets, and a gap before each level of a project.
  setText(find("#summary", HTMLElement), plain(remarks.join("\n")).replace(/; (?![^(\n]*\))/g, "\n").replaceAll("\nlevel `", "\n\nlevel `"));
  setText(find("#map-fault", HTMLElement), plain(fault ?? ""));
  find("#missing", HTMLElement).hidden = opened.missing.length === 0;
  find("#missing ul", HTMLElement).replaceChildren(...opened.missing.map((name) => element("li", name)));
  adder.disabled = find("#play-map", HTMLButtonElement).disabled = fault !== null;
  labelAdder();
  return fault === null;
}

function labelAdder() {
  setText(adder, entryOfMap(games.current(), opened.path) ? "Update in my game" : "Add to my game");
}
