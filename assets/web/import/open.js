// Opens the files that are dropped on the page or picked with its button: a game, maps, levels or a
// sprite sheet. The engine says which of those they are.

import { drawn, find, messageOf, showProgress, warn } from "../dom.js";
import { call, decodeText } from "../engine/calls.js";
import * as screens from "../engine/screens.js";
import { hasMapImage, importFolder, MANIFEST, SHEET } from "../games/game-folder.js";
import * as gamePanel from "../games/game-panel.js";
import * as sheetPanel from "../games/sheet-panel.js";
import * as verdicts from "../games/verdicts.js";
import * as levelPanel from "../levels/level-panel.js";
import * as levelStore from "../levels/level-store.js";
import * as preview from "../levels/preview.js";
import * as places from "../places.js";
import * as mapPanel from "./map-panel.js";
import { readAll } from "./read.js";

/** Limits on text levels outside a game. More would leave no room in local storage for the user's own. */
const [MAX_LEVELS, MAX_LEVEL_BYTES] = [100, 2 << 20];

const progress = find("#drop-progress", HTMLElement);

/** Settles when the latest drop has been opened. Drops are opened in turn, because each may add to the one before. */
let opening = Promise.resolve();

export function enable() {
  const picker = find("#files", HTMLInputElement);
  for (const button of document.querySelectorAll("[data-picks-files]")) button.addEventListener("click", () => picker.click());
  picker.onchange = () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  };
  // Text may still be dragged into the level's text box.
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files") === true;
  const highlight = (/** @type {boolean} */ isOn) => document.body.classList.toggle("drop-target", isOn);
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
function open(items) {
  if (items.length > 0) opening = opening.then(() => openNow(items));
}

/** @param {(File | FileSystemEntry)[]} items */
async function openNow(items) {
  try {
    const files = await readAll(items, (text, fraction) => showProgress(progress, text, fraction));
    showProgress(progress, files.size === 1 ? "Opening the file…" : `Opening ${files.size} files…`);
    await drawn();
    const note = await openFiles(files);
    if (!levelPanel.hasUnsavedWork()) warn(note);
  } catch (error) {
    warn(messageOf(error));
    scrollTo(0, 0);
  }
  showProgress(progress, "");
}

/**
 * Opens the first of these that the files hold: a game, maps or files that the open map needs
 * (such as its tilesets), levels, a sprite sheet. Returns what the user should be told, such as the
 * files that were passed over.
 * @param {import("../engine/calls.js").Files} files
 */
async function openFiles(files) {
  /**
   * `Dropped` in src/app/web/dropped.rs. `maps` pairs each map's path with that of its *side file*,
   * the TOML file of import options beside it, which need not exist.
   * @type {{game: string | null, maps: [string, string][], levels: string[], sheet: string | null, skipped: string | null}}
   */
  const { game, maps: sideFiles, levels, sheet, skipped } = (await call("classify", [...files.keys()], files)).result;
  const [first] = files;
  if (game !== null) {
    const folder = game && `${game}/`;
    await importFolder(new Map([...files].filter(([path]) => path.startsWith(folder)).map(([path, bytes]) => [path.slice(folder.length), bytes])));
    places.show("make");
    await gamePanel.play();
    // A phone has the game's own list of warnings out of sight.
    return verdicts.warnings.join("\n");
  }
  if (await mapPanel.acceptDrop(files, new Map(sideFiles))) return "";
  if (levels.length > 0) {
    await addLevels(levels.flatMap((path) => files.get(path) ?? []));
    // The message starts with the call's temporary folder.
    return skipped ? `${skipped.replace(/^.*?passed/, "Passed")}.` : "";
  }
  if (files.size === 1 && /\.png$/i.test(first[0])) {
    if (sheet === null || (await hasMapImage(sheet))) {
      throw new Error(`No open map asks for ${first[0]}. If it is a map's picture, open it with that map. If it is your game's sprite sheet, press Use mine, under Sprites in Make.`);
    }
    await sheetPanel.useSheet(...first);
    places.showPane("sprites");
    return "";
  }
  throw new Error(`Nothing here can be opened. The page takes a level (.txt), a map (.tmx, .tmj, .ldtk), a cart (.p8, .p8.png), a ${SHEET}, or a game's folder or zip.`);
}

/** @param {Uint8Array<ArrayBuffer>[]} files */
async function addLevels(files) {
  if (files.length > MAX_LEVELS || files.reduce((sum, bytes) => sum + bytes.length, 0) > MAX_LEVEL_BYTES) {
    throw new Error(`That is over the limit of ${MAX_LEVELS} loose levels or ${MAX_LEVEL_BYTES >> 20} MiB. Open them as a game, with a ${MANIFEST}.`);
  }
  const levels = (await Promise.all(files.map(decodeText))).map(levelStore.openUnstored);
  for (const level of levels) level.save();
  levelStore.open(levels[0]);
  places.showPane("level");
  preview.show("play");
  screens.focus();
}
