// The "Your game" column of Make: the open game's text fields, and its levels with their verdicts and traps.

import { element, find, setText } from "../dom.js";
import { sendMessage } from "../engine/bridge.js";
import { limits } from "../engine/calls.js";
import * as screens from "../engine/screens.js";
import * as levelPanel from "../levels/level-panel.js";
import * as levelStore from "../levels/level-store.js";
import { events as levelEvents } from "../levels/level.js";
import * as places from "../places.js";
import * as downloads from "./downloads.js";
import * as folder from "./game-folder.js";
import * as gameStore from "./game-store.js";
import * as verdicts from "./verdicts.js";

/** How many of a level's traps are listed. */
const MAX_TRAPS = 3;

const section = find("#maker", HTMLElement);
const gameList = find("#games", HTMLSelectElement);
const rows = find("#order", HTMLElement);
const addableList = find("#addable-levels", HTMLSelectElement);
const message = find("#game-message", HTMLElement);
const fields = /** @type {NodeListOf<HTMLInputElement>} */ (section.querySelectorAll("[name]"));
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

/** For each option of `addableList`, the function that adds it to the game. @type {(() => void)[]} */
let additions = [];
/** Whether the engine is running the open game, and not the campaign. */
export let isRunning = false;

export function enable() {
  gameList.onchange = () => gameStore.open(gameList.value);
  for (const field of fields) field.oninput = () => gameStore.change((game) => Object.assign(game.words, { [field.name]: field.value }));
  limits.then(({ line, prose }) => {
    for (const field of fields) field.maxLength = field.matches("textarea") ? prose : line;
  });
  /** @type {Record<string, () => void>} */
  const actions = {
    "new-game": () => gameStore.create(gameStore.blank()),
    "delete-game": gameStore.deleteCurrent,
    "undelete-game": gameStore.undoDelete,
    add: () => additions[addableList.selectedIndex](),
    "play-game": () => play(),
  };
  for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
  downloads.enable(nameOf);

  gameStore.events.addEventListener("change", () => {
    levelPanel.warnOfUnsavedWork();
    refresh();
  });
  for (const source of [levelEvents, places.events]) source.addEventListener("change", refresh);
  verdicts.events.addEventListener("change", showLevels);
  gameStore.watchStorage();
}

/**
 * Redraws the panel, and gives the engine the game's files as they are now. It does no work in
 * Play, unless the game is still running.
 */
function refresh() {
  if (!places.isMaking() && !isRunning) return;
  showGame();
  return verdicts.refresh(places.isMaking());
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
  (note ? message : rows).scrollIntoView({ block: "nearest" });
}

/**
 * Plays the game from its title, or from one of its levels.
 * @param {string} [file]
 * @param {string} [key] a shortcut key to press there
 */
export async function play(file = "", key = "") {
  await verdicts.refresh(places.isMaking());
  if (!verdicts.isPlayable) return;
  sendMessage("game", file);
  if (key) sendMessage("key", key);
  screens.focus();
}

function showGame() {
  const [all, game] = [gameStore.all(), gameStore.current()];
  gameList.replaceChildren(...[...all].map(([key, game], index) => new Option(`${index + 1}. ${gameStore.titleOf(game)}`, key)));
  Object.assign(gameList, { value: gameStore.openKey(), hidden: all.size < 2 });
  for (const id of ["new-game", "delete-game"]) button(id).hidden = all.size === 0;
  button("undelete-game").hidden = gameStore.deleted.length === 0;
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
    row.ariaCurrent = String(folder.isBoundTo(file, levelStore.current));
    showVerdicts(row, file);
  });
  while (rows.children.length > entries.length) rows.lastElementChild?.remove();
  if (focused instanceof HTMLElement && rows.contains(focused)) focused.focus({ preventScroll: true });
  setText(find("#feel-changes", HTMLElement), verdicts.feelChanges.summary && `New feel. ${verdicts.feelChanges.summary}`);
  setText(find("#game-errors", HTMLElement), verdicts.errors.join("\n"));
  setText(find("#game-warnings", HTMLElement), verdicts.warnings.join("\n"));
  for (const control of document.querySelectorAll("#play-game, [data-export]")) control.toggleAttribute("disabled", !verdicts.isPlayable);
  // A game with no levels cannot be shown.
  if (isRunning && entries.length === 0) sendMessage("title");
}

/**
 * Writes a level's verdict, traps and warnings in its row. An LDtk project has them for each of its levels.
 * @param {Element} row
 * @param {string} file
 */
function showVerdicts(row, file) {
  const own = verdicts.verdicts.filter((verdict) => verdict.file === file);
  const lines = own.flatMap((found) => {
    const { part, verdict, reason, warnings } = found;
    const change = verdicts.feelChanges.labels[verdicts.verdicts.indexOf(found)];
    const line = (/** @type {string} */ text, /** @type {string} */ className) => Object.assign(element("p", (part ? `${part}: ` : "") + text), { className });
    const text = verdict === "checking" ? "checking…" : `${verdict}${verdict === "finishable" ? "" : ":"} ${verdicts.brief(reason, file)}`;
    const traps = verdict === "trap" ? verdicts.trapsIn(reason) : [];
    const heading = traps.length === 0 ? text : `${traps.length} trap${traps.length === 1 ? "" : "s"}: a player can get stuck`;
    if (traps.length > MAX_TRAPS) traps.splice(MAX_TRAPS, Infinity, `and ${traps.length - MAX_TRAPS} more`);
    return [...(change ? [line(`With the new feel: ${change}`, "worse")] : []), line(heading, verdict), ...traps.map((trap) => line(trap, "")), ...warnings.map((warning) => line(verdicts.brief(warning, file), "warning"))];
  });
  const [text, showTrap, fit] = row.lastElementChild?.children ?? [];
  text.replaceChildren(...lines);
  // A project is played from its first level, which need not be the one with the trap.
  showTrap.toggleAttribute("hidden", own[0]?.verdict !== "trap");
  fit.toggleAttribute("hidden", !own[0]?.mayFit);
}

/**
 * Opens one of the game's levels in the text box and on the canvas.
 * @param {string} file
 * @param {string} [key] a shortcut key to press there
 */
function open(file, key) {
  places.showPane("level");
  play(file, key);
}

/** @param {string} file */
function newRow(file) {
  const row = element("li", "");
  row.dataset.file = file;
  /** @type {[string, string, () => void][]} */
  const buttons = [
    ["", "Open it, and test the game from here", () => open(file)],
    ["↑", "Move up", () => move(file, -1)],
    ["↓", "Move down", () => move(file, 1)],
    ["×", "Take out of the game", () => gameStore.change((game) => Object.assign(game, { levels: game.levels.filter((entry) => entry.file !== file) }))],
  ];
  for (const [symbol, title, onclick] of buttons) row.append(Object.assign(element("button", symbol), { title, onclick, ariaLabel: symbol ? title : null }));
  const showTrap = Object.assign(element("button", "Show the trap"), { className: "quiet", onclick: () => open(file, "K") });
  const fit = Object.assign(element("button", "Fit the jump"), { className: "quiet", onclick: () => open(file, "J") });
  row.appendChild(element("div", "")).append(element("section", ""), showTrap, fit);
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
