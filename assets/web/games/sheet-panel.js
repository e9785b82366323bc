// The Sprites pane: the open game's sprite sheet with the names of its blocks, and the buttons that change it.

import { element, find, messageOf, setText } from "../dom.js";
import { call } from "../engine/calls.js";
import { download } from "../engine/disk.js";
import { readFile } from "../import/read.js";
import * as places from "../places.js";
import * as fileSets from "../storage/file-sets.js";
import { SHEET, setSheet } from "./game-folder.js";
import * as gamePanel from "./game-panel.js";
import * as gameStore from "./game-store.js";

/** A name, and a left, top, width and height in pixels. @typedef {[string, number[]]} Block */

const pane = find("#sprites", HTMLElement);
const picture = find("#sheet", HTMLElement);
const message = find("#sheet-message", HTMLElement);
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

/** The file set of the sheet on show, which is "" for snap8's own art, and the address of its image. */
let shown = { id: /** @type {string | undefined} */ (undefined), url: "" };

export function enable() {
  const picker = find("#sheet-file", HTMLInputElement);
  picker.onchange = () => runShowingErrors(async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) await useSheet(file.name, await readFile(file));
  });
  button("choose-sheet").onclick = () => picker.click();
  button("save-sheet").onclick = () => runShowingErrors(async () => download(SHEET, await readSheet(gameStore.current().sheet)));
  button("remove-sheet").onclick = () => gameStore.changeSheet();
  button("undo-sheet").onclick = gameStore.undoSheet;
  for (const source of [gameStore.events, places.events]) source.addEventListener("change", () => runShowingErrors(redraw));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @throws {Error} if it is not a sprite sheet
 */
export async function useSheet(name, bytes) {
  await setSheet(name, bytes);
  if (!gamePanel.isRunning) await gamePanel.play();
}

/** @param {() => Promise<unknown>} action */
function runShowingErrors(action) {
  setText(message, "");
  action().catch((error) => setText(message, messageOf(error)));
}

/**
 * A sheet as a PNG: the one in a file set, or else snap8's own art.
 * @param {string} [id]
 */
async function readSheet(id) {
  const own = id && (await fileSets.read(id)).get(SHEET);
  return own || [...(await call("starterSheet")).outputs.values()][0];
}

async function redraw() {
  const { sheet: id = "", oldSheets = [] } = gameStore.current();
  button("remove-sheet").hidden = id === "";
  button("undo-sheet").hidden = oldSheets.length === 0;
  if (pane.hidden || shown.id === id) return;
  URL.revokeObjectURL(shown.url);
  shown = { id, url: "" };
  const [bytes, { result }] = await Promise.all([readSheet(id), call("sheetBlocks")]);
  if (shown.id !== id) return;
  const png = new Blob([bytes], { type: "image/png" });
  const { width, height } = await createImageBitmap(png);
  if (shown.id !== id) return;
  shown.url = URL.createObjectURL(png);
  picture.style.setProperty("--image", `url("${shown.url}")`);
  picture.style.setProperty("--sheet-width", String(width));
  /** @type {Block[][]} */
  const rows = result;
  // A row of the left half starts at the sheet's edge.
  const [left, right] = [true, false].map((isLeft) => rows.filter(([[, [x]]]) => (x === 0) === isLeft).map(newRow));
  picture.replaceChildren(element("h2", "Left half"), ...left, element("h2", "Right half"), ...right);
  // The left half's last block, the backdrop, goes down to the sheet's edge.
  left.at(-1)?.querySelector("figure")?.style.setProperty("--height", `calc(${height} - var(--top))`);
}

/** @param {Block[]} blocks */
function newRow(blocks) {
  const row = element("div", "");
  for (const [name, area] of blocks) {
    const figure = row.appendChild(element("figure", ""));
    for (const [index, side] of ["left", "top", "width", "height"].entries()) figure.style.setProperty(`--${side}`, String(area[index]));
    figure.title = `Its top left pixel is ${area[0]},${area[1]}`;
    figure.append(element("figcaption", name.replaceAll(/[/_]/g, " ")));
  }
  return row;
}
