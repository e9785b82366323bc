// The panel's part for making a game: its words, its levels with their verdicts, and its sheet.

import { call, limits } from "./calls.js";
import { element, find, messageOf, setText } from "./dom.js";
import * as downloads from "./downloads.js";
import { download } from "./files.js";
import { tell } from "./game.js";
import * as folder from "./gamefolder.js";
import * as games from "./games.js";
import { events as levelEvents } from "./level.js";
import * as library from "./library.js";
import { readFile } from "./reading.js";
import * as screens from "./screens.js";
import * as shelf from "./shelf.js";
import * as verdicts from "./verdicts.js";

const section = find("#maker", HTMLDetailsElement);
const gameList = find("#games", HTMLSelectElement);
const rows = find("#order", HTMLElement);
const spare = find("#spare", HTMLSelectElement);
const news = find("#game-news", HTMLElement);
const fields = /** @type {NodeListOf<HTMLInputElement>} */ (section.querySelectorAll("[name]"));
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

/** What each option of `spare` adds to the game. @type {(() => void)[]} */
let additions = [];
/** Whether the game is on the canvas, and not the campaign. */
let isOnShow = false;

export function enable() {
  section.ontoggle = () => {
    refresh();
    if (section.open) section.scrollIntoView({ block: "start" });
  };
  gameList.onchange = () => games.open(gameList.value);
  for (const field of fields) field.oninput = () => games.change((game) => Object.assign(game.words, { [field.name]: field.value }));
  limits.then(({ line, prose }) => {
    for (const field of fields) field.maxLength = field.matches("textarea") ? prose : line;
  });
  const picker = find("#sheet-file", HTMLInputElement);
  picker.onchange = () => attempt(async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) await useSheet(file.name, await readFile(file));
  });
  /** @type {Record<string, () => void>} */
  const actions = {
    "new-game": () => games.create(games.blank()),
    "delete-game": games.deleteCurrent,
    "undelete-game": games.undoDelete,
    add: () => additions[spare.selectedIndex](),
    "choose-sheet": () => picker.click(),
    "remove-sheet": () => games.changeSheet(),
    "undo-sheet": games.undoSheet,
    starter: () => attempt(async () => (await call("starter")).made.forEach((bytes, name) => void download(name, bytes))),
    "play-game": () => play(),
  };
  for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
  downloads.enable(nameOf);

  games.events.addEventListener("change", () => {
    setText(news, "");
    shelf.showRisk();
    refresh();
  });
  levelEvents.addEventListener("change", refresh);
  verdicts.events.addEventListener("change", showLevels);
  games.followStorage();
}

/** A player who never opens this part of the panel pays nothing for it. */
function refresh() {
  if (!section.open && !isOnShow) return;
  showGame();
  return verdicts.refresh(section.open);
}

/** @param {string} whose "game" when the canvas turns to the open game, and otherwise "campaign" */
export function takeReport(whose) {
  isOnShow = whose === "game";
}

/** The level to paint for the title's "editor", if that is the open game's title. */
export function firstLevel() {
  return isOnShow ? folder.entries().map(({ file }) => folder.levelFor(file)).find(Boolean) : undefined;
}

export function reveal() {
  section.open = true;
  section.scrollIntoView({ block: "start" });
}

/**
 * Plays the game from its title, or from one of its levels.
 * @param {string} [file]
 */
export async function play(file = "") {
  await verdicts.refresh(section.open);
  if (!verdicts.isPlayable) return;
  tell("game", file);
  screens.focus();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function useSheet(name, bytes) {
  await folder.setSheet(name, bytes);
  if (!isOnShow) await play();
}

/** @param {() => Promise<unknown>} action */
function attempt(action) {
  action().catch((error) => {
    setText(news, messageOf(error));
    news.scrollIntoView({ block: "nearest" });
  });
}

function showGame() {
  const [all, game] = [games.all(), games.current()];
  gameList.replaceChildren(...[...all].map(([key, game], index) => new Option(`${index + 1}. ${games.titleOf(game)}`, key)));
  Object.assign(gameList, { value: games.openKey(), hidden: all.size < 2 });
  for (const id of ["new-game", "delete-game"]) button(id).hidden = all.size === 0;
  button("undelete-game").hidden = games.deleted.length === 0;
  button("remove-sheet").hidden = !game.sheet;
  button("undo-sheet").hidden = !game.oldSheets?.length;
  for (const field of fields) {
    const text = game.words[field.name] ?? "";
    if (field.value !== text) field.value = text;
  }
  showSpare(game);
}

/**
 * Offers the open level, the player's others, and any that were taken out of an opened game.
 * @param {import("./games.js").Game} game
 */
function showSpare(game) {
  const isFree = (/** @type {import("./level.js").Level} */ level) =>
    !level.isBlank && !level.isReplay && !folder.isLinked(level) && !game.levels.some((entry) => entry.key === level.key);
  const levels = [...new Set([library.current, ...library.kept()])].filter(isFree);
  const removed = game.origin.order.filter((file) => !game.levels.some((entry) => entry.file === file));
  const labels = [...levels.map((level) => level.name.slice(0, 40) || "Untitled"), ...removed];
  additions = [
    ...levels.map((level) => () => folder.addLevel(level)),
    ...removed.map((file) => () => games.change((game) => game.levels.push({ file }))),
  ];
  spare.disabled = button("add").disabled = labels.length === 0;
  if (labels.length === 0) labels.push("No other levels");
  if (String(labels) !== String(Array.from(spare.options, ({ text }) => text))) spare.replaceChildren(...labels.map((label) => new Option(label)));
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
      const line = (/** @type {string} */ words, /** @type {string} */ className) => Object.assign(element("p", (part ? `${part}: ` : "") + words), { className });
      const words = verdict === "checking" ? "checking…" : `${verdict}${verdict === "finishable" ? "" : ":"} ${verdicts.brief(reason, file)}`;
      return [line(words, verdict), ...warnings.map((warning) => line(verdicts.brief(warning, file), "warning"))];
    });
    row.lastElementChild?.replaceChildren(...lines);
  });
  while (rows.children.length > entries.length) rows.lastElementChild?.remove();
  if (focused instanceof HTMLElement && rows.contains(focused)) focused.focus({ preventScroll: true });
  setText(find("#faults", HTMLElement), verdicts.faults.join("\n"));
  for (const needy of section.querySelectorAll("#play-game, [data-export]")) needy.toggleAttribute("disabled", !verdicts.isPlayable);
  // A game with no levels cannot be shown.
  if (isOnShow && entries.length === 0) tell("title");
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
    ["×", "Take out of the game", () => games.change((game) => Object.assign(game, { levels: game.levels.filter((entry) => entry.file !== file) }))],
  ];
  for (const [sign, title, onclick] of buttons) row.append(Object.assign(element("button", sign), { title, onclick, ariaLabel: sign ? title : null }));
  row.append(element("div", ""));
  return row;
}

/**
 * @param {string} file
 * @param {number} step
 */
function move(file, step) {
  const shown = folder.entries().map((entry) => entry.file);
  games.change(({ levels }) => {
    const [from, to] = [file, shown[shown.indexOf(file) + step]].map((name) => levels.findIndex((entry) => entry.file === name));
    if (from >= 0 && to >= 0) [levels[from], levels[to]] = [levels[to], levels[from]];
  });
}
