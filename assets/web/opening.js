// Opens what is dropped on the page or chosen with its button: a game, maps, levels or a sheet.

import { call, textOf } from "./calls.js";
import { find, messageOf, warn } from "./dom.js";
import { hasMapImage, MANIFEST, openFolder, SHEET } from "./gamefolder.js";
import * as library from "./library.js";
import * as maker from "./maker.js";
import * as maps from "./maps.js";
import { readAll } from "./reading.js";
import * as screens from "./screens.js";
import * as shelf from "./shelf.js";
import * as stage from "./stage.js";

/** More, or larger ones, would crowd the player's own out of local storage. */
const [MOST_LEVELS, MOST_LEVEL_BYTES] = [100, 2 << 20];

export function enable() {
  const picker = find("#files", HTMLInputElement);
  for (const button of document.querySelectorAll("[data-picks]")) button.addEventListener("click", () => picker.click());
  picker.onchange = () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  };
  // Text may still be dragged into the box.
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files") === true;
  const highlight = (/** @type {boolean} */ isOn) => document.body.classList.toggle("takes-drop", isOn);
  document.addEventListener("dragover", (event) => highlight(hasFiles(event)) && event.preventDefault());
  document.addEventListener("dragleave", () => highlight(false));
  document.addEventListener("drop", (event) => {
    highlight(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    open([...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
  });
}

/** @param {(File | FileSystemEntry)[]} items */
async function open(items) {
  if (items.length === 0) return;
  try {
    await sort(await readAll(items));
    if (!shelf.isAtRisk()) warn("");
  } catch (error) {
    warn(messageOf(error));
    scrollTo(0, 0);
  }
}

/** @param {import("./calls.js").Files} files */
async function sort(files) {
  /**
   * `Dropped` in src/app/web/dropped.rs.
   * @type {{game: string | null, maps: [string, string][], levels: string[], sheet: string | null}}
   */
  const { game, maps: sideFiles, levels, sheet } = (await call("classify", [], files)).answer;
  const [first] = files;
  if (game !== null) {
    const folder = game && `${game}/`;
    await openFolder(new Map([...files].filter(([path]) => path.startsWith(folder)).map(([path, bytes]) => [path.slice(folder.length), bytes])));
    maker.reveal();
    await maker.play();
  } else if (await maps.take(files, new Map(sideFiles))) {
    return;
  } else if (levels.length > 0) {
    await addLevels(levels.flatMap((path) => files.get(path) ?? []));
  } else if (files.size === 1 && /\.png$/i.test(first[0])) {
    if (sheet === null || (await hasMapImage(sheet))) {
      throw new Error(`No open map asks for ${first[0]}. If it is a map's picture, open it with that map. If it is your game's sprite sheet, press Use mine, under Make a game.`);
    }
    await maker.useSheet(...first);
    maker.reveal();
  } else {
    throw new Error(`Nothing here can be opened. The page takes a level (.txt), a map (.tmx, .tmj, .ldtk), a cart (.p8, .p8.png), a ${SHEET}, or a game's folder or zip.`);
  }
}

/** @param {Uint8Array<ArrayBuffer>[]} files */
async function addLevels(files) {
  if (files.length > MOST_LEVELS || files.reduce((sum, bytes) => sum + bytes.length, 0) > MOST_LEVEL_BYTES) {
    throw new Error(`That is over the limit of ${MOST_LEVELS} loose levels or ${MOST_LEVEL_BYTES >> 20} MiB. Open them as a game, with a ${MANIFEST}.`);
  }
  const levels = (await Promise.all(files.map(textOf))).map(library.visit);
  for (const level of levels) level.save();
  library.open(levels[0]);
  stage.show("play");
  screens.focus();
}
