// The text box in which the open level is typed, its line numbers, and below it the level's size or its parse error.
//
// Level text only ever becomes an element's `value` or `textContent`, never markup.

import { element, find, readable, setText } from "../dom.js";
import { sendMessage } from "../engine/bridge.js";
import { isInAnyGame } from "../games/game-folder.js";
import { shortcutOf } from "../input/keyboard.js";
import * as levelStore from "./level-store.js";
import { events, Level } from "./level.js";
import * as preview from "./preview.js";

/** How many characters are shown on each side of an error's position. */
const EXCERPT_RADIUS = 14;

const box = find("#source", HTMLTextAreaElement);
const lineNumbers = find("#line-numbers", HTMLElement);
const status = find("#level-status", HTMLElement);
const levelMessage = find("#level-message", HTMLElement);
const replaceButton = find("#replace", HTMLButtonElement);

/** The level in the box, and the last version of it that the engine was asked to check. */
let shown = { level: levelStore.current, version: 0 };

export function enable() {
  /** Whether the input that is under way, such as a paste, replaces all of the box's text. */
  let replacesAll = false;
  box.onbeforeinput = (event) => {
    const { value, selectionStart, selectionEnd } = box;
    replacesAll = !/\S/.test(value.slice(0, selectionStart) + value.slice(selectionEnd));
    if (!event.inputType.startsWith("history")) return;
    // The browser's undo comes here from its menu, and from other fields too.
    event.preventDefault();
    if (document.activeElement === box) step(event.inputType === "historyUndo" ? "undo" : "redo");
  };
  box.oninput = (event) => {
    const isTyping = event instanceof InputEvent && /^(insertText|insertComposition|deleteContent)/.test(event.inputType);
    if (replacesAll) replaceWith(box.value);
    else levelStore.current.change(box.value, isTyping);
    replacesAll = false;
    preview.showChange();
  };
  box.onscroll = () => lineNumbers.scrollTo(0, box.scrollTop);
  box.onkeydown = (event) => {
    const letter = shortcutOf(event);
    if (letter !== "Z" && letter !== "Y") return;
    event.preventDefault();
    step(letter === "Z" && !event.shiftKey ? "undo" : "redo");
  };
  replaceButton.onclick = () => {
    const pasted = levelStore.current;
    if (!pasted.replaced) return;
    // The level in the game is about to get this text, so the pasted copy is not needed.
    if (!isInAnyGame(pasted)) pasted.discard();
    revise(pasted.replaced, pasted.text);
    preview.showChange();
  };
  events.addEventListener("change", redraw);
}

/**
 * Handles text that replaces everything in the box. It becomes another level, and the old one stays
 * as it was, unless it is a new version of a level in a game: then that level is updated.
 * A level that is still as New made it is filled in.
 * The new level keeps the old one in its `replaced`, for undo and for the Replace button.
 * @param {string} text
 */
function replaceWith(text) {
  const { current } = levelStore;
  if (levelStore.isUntouched(current)) return current.change(text);
  // The box may have been cleared first.
  const old = (current.isBlank && current.replaced) || current;
  if (isInAnyGame(old) && isNewVersion(old, text)) return revise(old, text);
  const same = /\S/.test(text) && levelStore.withText(text);
  if (same) levelStore.open(same).save();
  else if (current.isBlank) current.change(text);
  else levelStore.create(text);
  if (levelStore.current === old || old.isBlank) return;
  levelStore.current.replaced = old;
  replaceButton.hidden = !isInAnyGame(old) || levelStore.current.isBlank || levelStore.current.isReplay;
  if (old.key !== "") setText(levelMessage, `${old.name || "The level before"} is still among your levels${isInAnyGame(old) ? ", and in your game" : ""}.`);
}

/**
 * Whether a text that replaces a game's level is meant as that level: it is being played in the
 * game, or has the same name, or neither has a name and half its lines are the same.
 * @param {Level} level
 * @param {string} text
 */
function isNewVersion(level, text) {
  const { isBlank, isReplay, name } = new Level(text);
  if (isBlank || isReplay || text === level.text) return false;
  const [before, after] = [level.text, text].map((whole) => new Set(whole.trim().split("\n")));
  const isAlike = 2 * [...before].filter((line) => after.has(line)).length >= before.size;
  return preview.isShownInGame(level) || (name === level.name && (name !== "" || isAlike));
}

/**
 * @param {Level} level
 * @param {string} text
 */
function revise(level, text) {
  levelStore.revise(level, text);
  setText(levelMessage, "Your game has this version now. The one before is among your levels.");
}

/** @param {"undo" | "redo"} direction */
function step(direction) {
  const level = levelStore.current;
  const before = level.text;
  if (level.step(direction)) {
    const end = endOfChange(before, level.text);
    select(end, end);
  } else if (direction === "undo" && level.replaced) {
    levelStore.open(level.replaced);
    level.replaced = undefined;
  }
  preview.showChange();
}

/**
 * Where in `after` the part that differs from `before` ends.
 * @param {string} before
 * @param {string} after
 */
function endOfChange(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return after.length - tail;
}

/** Shows the open level as it is now. The caret stays put while it is the same level. */
function redraw() {
  const level = levelStore.current;
  if (level === shown.level && level.version === shown.version) return;
  if (box.value !== level.text) {
    const { selectionStart = 0, selectionEnd = 0, scrollLeft = 0, scrollTop = 0 } = level === shown.level ? box : {};
    box.value = level.text;
    box.setSelectionRange(selectionStart, selectionEnd);
    box.scrollTo(scrollLeft, scrollTop);
  }
  shown = { level, version: level.version };
  numberLines();
  setText(levelMessage, "");
  find("#link", HTMLElement).hidden = replaceButton.hidden = true;
  sendMessage("check", level.path);
}

/** @param {number} [marked] the line that has an error */
function numberLines(marked = 0) {
  const numbers = box.value.split("\n").map((_, index) => `${index + 1}\n`);
  if (marked === 0) lineNumbers.textContent = numbers.join("");
  else lineNumbers.replaceChildren(numbers.slice(0, marked - 1).join(""), element("mark", numbers[marked - 1] ?? ""), numbers.slice(marked).join(""));
  lineNumbers.scrollTo(0, box.scrollTop);
}

/**
 * Selects some of the text, and scrolls to it if it is out of view.
 * @param {number} start
 * @param {number} end
 */
function select(start, end) {
  box.setSelectionRange(start, end);
  const lines = box.value.split("\n");
  const before = box.value.slice(0, start).split("\n");
  const widest = lines.reduce((most, line) => Math.max(most, line.length), 1);
  const x = ((before.at(-1)?.length ?? 0) / widest) * box.scrollWidth;
  const y = ((before.length - 0.5) / lines.length) * box.scrollHeight;
  if (x < box.scrollLeft || x > box.scrollLeft + box.clientWidth) box.scrollLeft = x - box.clientWidth / 2;
  if (y < box.scrollTop || y > box.scrollTop + box.clientHeight) box.scrollTop = y - box.clientHeight / 2;
}

/** @param {string} note */
export function showValid(note) {
  box.ariaInvalid = "false";
  document.body.classList.remove("has-error");
  status.textContent = note;
}

/**
 * Shows a parse error. A caret under a long line would wrap away from it, so the character is highlighted.
 * @param {string} report the error as a terminal shows it: position and message, line, caret, help
 */
export function showError(report) {
  const { isBlank } = levelStore.current;
  box.ariaInvalid = String(!isBlank);
  document.body.classList.add("has-error");
  const parts = /^((\d+):(\d+): .*)\n {2}(.*)\n {2}( *)\^\n(.*)/s.exec(report);
  if (isBlank || !parts) return void status.replaceChildren(isBlank ? "" : readable(report));

  const [, message, line, column, excerpt, { length: caret }, help] = parts;
  const cut = (/** @type {number} */ from, /** @type {number} */ to) => [...excerpt].slice(Math.max(0, from), to).join("");
  const place = element("button", cut(caret - EXCERPT_RADIUS, caret));
  place.append(element("mark", cut(caret, caret + 1) || " "), cut(caret + 1, caret + 1 + EXCERPT_RADIUS));
  place.title = "Go to this place";
  place.onclick = () => {
    const lines = box.value.split("\n", Number(line));
    const inLine = [...(lines.pop() ?? "")].slice(0, Number(column) - 1).join("").length;
    const start = lines.reduce((sum, above) => sum + above.length + 1, inLine);
    box.focus();
    select(start, start + 1);
  };
  status.replaceChildren(readable(message), place, readable(help));
  numberLines(Number(line));
  // The error's text makes the box shorter, which may have pushed the caret out of view.
  if (document.activeElement === box) select(box.selectionStart, box.selectionEnd);
}

export function hasError() {
  return box.ariaInvalid === "true";
}
