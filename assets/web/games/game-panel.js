// The "Make a game" panel: the open game's text fields, its levels with their verdicts, and its sprite sheet.

import { element, find, messageOf, setText } from "../dom.js";
import { sendMessage } from "../engine/bridge.js";
import { call, limits } from "../engine/calls.js";
import { download } from "../engine/disk.js";
import * as screens from "../engine/screens.js";
import { readFile } from "../import/read.js";
import * as levelPanel from "../levels/level-panel.js";
import * as levelStore from "../levels/level-store.js";
import { events as levelEvents } from "../levels/level.js";
import * as downloads from "./downloads.js";
import * as folder from "./game-folder.js";
import * as gameStore from "./game-store.js";
import * as verdicts from "./verdicts.js";

const section = find("#maker", HTMLDetailsElement);
const gameList = find("#games", HTMLSelectElement);
const rows = find("#order", HTMLElement);
const addableList = find("#addable-levels", HTMLSelectElement);
const message = find("#game-message", HTMLElement);
const fields = /** @type {NodeListOf<HTMLInputElement>} */ (section.querySelectorAll("[name]"));
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

/** For each option of `addableList`, the function that adds it to the game. @type {(() => void)[]} */
let additions = [];
/** Whether the engine is running the open game, and not the campaign. */
let isRunning = false;

export function enable() {
  section.ontoggle = () => {
    refresh();
    if (section.open) section.scrollIntoView({ block: "start" });
  };
  gameList.onchange = () => gameStore.open(gameList.value);
  for (const field of fields) field.oninput = () => gameStore.change((game) => Object.assign(game.words, { [field.name]: field.value }));
  limits.then(({ line, prose }) => {
    for (const field of fields) field.maxLength = field.matches("textarea") ? prose : line;
  });
  const picker = find("#sheet-file", HTMLInputElement);
  picker.onchange = () => runShowingErrors(async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) await useSheet(file.name, await readFile(file));
  });
  /** @type {Record<string, () => void>} */
  const actions = {
    "new-game": () => gameStore.create(gameStore.blank()),
    "delete-game": gameStore.deleteCurrent,
    "undelete-game": gameStore.undoDelete,
    add: () => additions[addableList.selectedIndex](),
    "choose-sheet": () => picker.click(),
    "remove-sheet": () => gameStore.changeSheet(),
    "undo-sheet": gameStore.undoSheet,
    starter: () => runShowingErrors(async () => (await call("starterSheet")).outputs.forEach((bytes, name) => void download(name, bytes))),
    "play-game": () => play(),
  };
  for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
  downloads.enable(nameOf);

  gameStore.events.addEventListener("change", () => {
    levelPanel.warnOfUnsavedWork();
    refresh();
  });
  levelEvents.addEventListener("change", refresh);
  verdicts.events.addEventListener("change", showLevels);
  gameStore.watchStorage();
}

/**
 * Redraws the panel, and gives the engine the game's files as they are now. It does no work while
 * the panel is closed and the game is not running.
 */
function refresh() {
  if (!section.open && !isRunning) return;
  showGame();
  return verdicts.refresh(section.open);
}

/** @param {string} which "game" when the engine switches to the open game, and otherwise "campaign" */
export function setRunningGame(which) {
  isRunning = which === "game";
}

/** The open game's first text level, if that game is running. Its title screen's "editor" item opens this. */
export function firstLevel() {
  return isRunning ? folder.entries().map(({ file }) => folder.levelFor(file)).find(Boolean) : undefined;
}

/** @param {string} [note] a message to show in the panel */
export function reveal(note) {
  if (note) setText(message, note);
  section.open = true;
  section.scrollIntoView({ block: "start" });
  if (note) message.scrollIntoView({ block: "nearest" });
}

/**
 * Plays the game from its title, or from one of its levels.
 * @param {string} [file]
 */
export async function play(file = "") {
  await verdicts.refresh(section.open);
  if (!verdicts.isPlayable) return;
  sendMessage("game", file);
  screens.focus();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function useSheet(name, bytes) {
  await folder.setSheet(name, bytes);
  if (!isRunning) await play();
}

/** @param {() => Promise<unknown>} action */
function runShowingErrors(action) {
  action().catch((error) => {
    setText(message, messageOf(error));
    message.scrollIntoView({ block: "nearest" });
  });
}

function showGame() {
  const [all, game] = [gameStore.all(), gameStore.current()];
  gameList.replaceChildren(...[...all].map(([key, game], index) => new Option(`${index + 1}. ${gameStore.titleOf(game)}`, key)));
  Object.assign(gameList, { value: gameStore.openKey(), hidden: all.size < 2 });
  for (const id of ["new-game", "delete-game"]) button(id).hidden = all.size === 0;
  button("undelete-game").hidden = gameStore.deleted.length === 0;
  button("remove-sheet").hidden = !game.sheet;
  button("undo-sheet").hidden = !game.oldSheets?.length;
  for (const field of fields) {
    const text = game.words[field.name] ?? "";
    if (field.value !== text) field.value = text;
  }
  showAddableLevels(game);
}

/**
 * Lists what can be added: the open level, the stored ones, and any that were taken out of an imported game.
 * @param {import("./game-store.js").Game} game
 */
function showAddableLevels(game) {
  const isFree = (/** @type {import("../levels/level.js").Level} */ level) =>
    !level.isBlank && !level.isReplay && !folder.isBoundToGame(level) && !game.levels.some((entry) => entry.key === level.key);
  const levels = [...new Set([levelStore.current, ...levelStore.storedLevels()])].filter(isFree);
  const removed = game.origin.order.filter((file) => !game.levels.some((entry) => entry.file === file));
  const labels = [...levels.map((level) => level.name.slice(0, 40) || "Untitled"), ...removed];
  additions = [
    ...levels.map((level) => () => folder.addLevel(level)),
    ...removed.map((file) => () => gameStore.change((game) => game.levels.push({ file }))),
  ];
  addableList.disabled = button("add").disabled = labels.length === 0;
  if (labels.length === 0) labels.push("No other levels");
  if (String(labels) !== String(Array.from(addableList.options, ({ text }) => text))) addableList.replaceChildren(...labels.map((label) => new Option(label)));
}

/** @param {string} file */
function nameOf(file) {
  return folder.levelFor(file)?.name.slice(0, 40) || file.replace(/.*\/|\.txt$/g, "");
}

function showLevels() {
  const entries = folder.entries();
  // Rows are changed in place, so that a click or the focus is not lost when a verdict comes.
  const old = new Map(Array.from(rows.children, (row) => [row.getAttribute("data-file"), row]));
  const focused = document.activeElement;
  entries.forEach(({ file }, index) => {
    const row = old.get(file) ?? newRow(file);
    if (rows.children[index] !== row) rows.insertBefore(row, rows.children[index] ?? null);
    const [name, up, down] = row.querySelectorAll("button");
    setText(name, `${index + 1}. ${nameOf(file)}`);
    [up.disabled, down.disabled] = [index === 0, index === entries.length - 1];
    const lines = verdicts.verdicts.filter((verdict) => verdict.file === file).flatMap(({ part, verdict, reason, warnings }) => {
      const line = (/** @type {string} */ text, /** @type {string} */ className) => Object.assign(element("p", (part ? `${part}: ` : "") + text), { className });
      const text = verdict === "checking" ? "checking…" : `${verdict}${verdict === "finishable" ? "" : ":"} ${verdicts.brief(reason, file)}`;
      return [line(text, verdict), ...warnings.map((warning) => line(verdicts.brief(warning, file), "warning"))];
    });
    row.lastElementChild?.replaceChildren(...lines);
  });
  while (rows.children.length > entries.length) rows.lastElementChild?.remove();
  if (focused instanceof HTMLElement && rows.contains(focused)) focused.focus({ preventScroll: true });
  setText(find("#game-errors", HTMLElement), verdicts.errors.join("\n"));
  setText(find("#game-warnings", HTMLElement), verdicts.warnings.join("\n"));
  for (const control of section.querySelectorAll("#play-game, [data-export]")) control.toggleAttribute("disabled", !verdicts.isPlayable);
  // A game with no levels cannot be shown.
  if (isRunning && entries.length === 0) sendMessage("title");
}

/** @param {string} file */
function newRow(file) {
  const row = element("li", "");
  row.dataset.file = file;
  /** @type {[string, string, () => void][]} */
  const buttons = [
    ["", "Play from here", () => play(file)],
    ["↑", "Move up", () => move(file, -1)],
    ["↓", "Move down", () => move(file, 1)],
    ["×", "Take out of the game", () => gameStore.change((game) => Object.assign(game, { levels: game.levels.filter((entry) => entry.file !== file) }))],
  ];
  for (const [symbol, title, onclick] of buttons) row.append(Object.assign(element("button", symbol), { title, onclick, ariaLabel: symbol ? title : null }));
  row.append(element("div", ""));
  return row;
}

/**
 * @param {string} file
 * @param {number} step
 */
function move(file, step) {
  const shown = folder.entries().map((entry) => entry.file);
  gameStore.change(({ levels }) => {
    const [from, to] = [file, shown[shown.indexOf(file) + step]].map((name) => levels.findIndex((entry) => entry.file === name));
    if (from >= 0 && to >= 0) [levels[from], levels[to]] = [levels[to], levels[from]];
  });
}
