// The text box, which is one view of the open level, and what the game makes of its text.
//
// Level text only ever becomes an element's `value` or `textContent`, never markup.

import { element, find, setText } from "./dom.js";
import { tell } from "./game.js";
import { isInAnyGame } from "./gamefolder.js";
import { shortcutOf } from "./keyboard.js";
import { events, Level } from "./level.js";
import * as library from "./library.js";
import * as stage from "./stage.js";

/** How many characters are shown on each side of a fault. */
const CONTEXT = 14;

const source = find("#source", HTMLTextAreaElement);
const verdict = find("#verdict", HTMLElement);
const news = find("#news", HTMLElement);
const replacer = find("#replace", HTMLButtonElement);

/** The level in the box, and the version of it that the game has been asked about. */
let shown = { level: library.current, version: 0 };

export function enable() {
  let replacesAll = false;
  source.onbeforeinput = (event) => {
    const { value, selectionStart, selectionEnd } = source;
    replacesAll = !/\S/.test(value.slice(0, selectionStart) + value.slice(selectionEnd));
    if (!event.inputType.startsWith("history")) return;
    // The browser's undo comes here from its menu, and from other fields too.
    event.preventDefault();
    if (document.activeElement === source) step(event.inputType === "historyUndo" ? "undo" : "redo");
  };
  source.oninput = (event) => {
    const isTyping = event instanceof InputEvent && /^(insertText|insertComposition|deleteContent)/.test(event.inputType);
    if (replacesAll) replaceWith(source.value);
    else library.current.change(source.value, isTyping);
    replacesAll = false;
    stage.showChange();
  };
  source.onkeydown = (event) => {
    const letter = shortcutOf(event);
    if (letter !== "Z" && letter !== "Y") return;
    event.preventDefault();
    step(letter === "Z" && !event.shiftKey ? "undo" : "redo");
  };
  replacer.onclick = () => {
    const pasted = library.current;
    if (!pasted.replaced) return;
    // Its text lives on as the game's level.
    if (!isInAnyGame(pasted)) pasted.discard();
    revise(pasted.replaced, pasted.text);
    stage.showChange();
  };
  events.addEventListener("change", follow);
}

/**
 * A text that takes the place of a whole level is another level, and the first one stays as it was.
 * But a game's level takes a new version of itself, so that the game has that.
 * @param {string} text
 */
function replaceWith(text) {
  const { current } = library;
  // The box may have been cleared first.
  const old = (current.isBlank && current.replaced) || current;
  if (isInAnyGame(old) && isNewVersion(old, text)) return revise(old, text);
  const same = /\S/.test(text) && library.withText(text);
  if (same) library.open(same).save();
  else if (current.isBlank) current.change(text);
  else library.create(text);
  if (library.current === old || old.isBlank) return;
  library.current.replaced = old;
  replacer.hidden = !isInAnyGame(old) || library.current.isBlank || library.current.isReplay;
  if (old.key !== "") setText(news, `${old.name || "The level before"} is still among your levels${isInAnyGame(old) ? ", and in your game" : ""}.`);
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
  return stage.isShownInGame(level) || (name === level.name && (name !== "" || isAlike));
}

/**
 * @param {Level} level
 * @param {string} text
 */
function revise(level, text) {
  library.revise(level, text);
  setText(news, "Your game has this version now. The one before is among your levels.");
}

/** @param {"undo" | "redo"} way */
function step(way) {
  const level = library.current;
  const before = level.text;
  if (level.step(way)) {
    const end = endOfChange(before, level.text);
    select(end, end);
  } else if (way === "undo" && level.replaced) {
    library.open(level.replaced);
    level.replaced = undefined;
  }
  stage.showChange();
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
function follow() {
  const level = library.current;
  if (level === shown.level && level.version === shown.version) return;
  if (source.value !== level.text) {
    const { selectionStart = 0, selectionEnd = 0, scrollLeft = 0, scrollTop = 0 } = level === shown.level ? source : {};
    source.value = level.text;
    source.setSelectionRange(selectionStart, selectionEnd);
    source.scrollTo(scrollLeft, scrollTop);
  }
  shown = { level, version: level.version };
  setText(news, "");
  find("#link", HTMLElement).hidden = replacer.hidden = true;
  tell("check", level.path);
}

/**
 * Selects some of the text, and scrolls to it if it is out of view.
 * @param {number} start
 * @param {number} end
 */
function select(start, end) {
  source.setSelectionRange(start, end);
  const lines = source.value.split("\n");
  const before = source.value.slice(0, start).split("\n");
  const widest = lines.reduce((most, line) => Math.max(most, line.length), 1);
  const x = ((before.at(-1)?.length ?? 0) / widest) * source.scrollWidth;
  const y = ((before.length - 0.5) / lines.length) * source.scrollHeight;
  if (x < source.scrollLeft || x > source.scrollLeft + source.clientWidth) source.scrollLeft = x - source.clientWidth / 2;
  if (y < source.scrollTop || y > source.scrollTop + source.clientHeight) source.scrollTop = y - source.clientHeight / 2;
}

/** @param {string} note */
export function showGood(note) {
  source.ariaInvalid = "false";
  document.body.classList.remove("has-fault");
  verdict.textContent = note;
}

/**
 * A caret under a long line would wrap away from it, so the character itself is marked.
 * @param {string} report as a terminal shows it: place and message, line, caret, help
 */
export function showFault(report) {
  const { isBlank } = library.current;
  source.ariaInvalid = String(!isBlank);
  document.body.classList.add("has-fault");
  const parts = /^((\d+):(\d+): .*)\n {2}(.*)\n {2}( *)\^\n(.*)/s.exec(report);
  if (isBlank || !parts) return void verdict.replaceChildren(isBlank ? "" : report);

  const [, message, line, column, excerpt, { length: caret }, help] = parts;
  const cut = (/** @type {number} */ from, /** @type {number} */ to) => [...excerpt].slice(Math.max(0, from), to).join("");
  const place = element("button", cut(caret - CONTEXT, caret));
  place.append(element("mark", cut(caret, caret + 1) || " "), cut(caret + 1, caret + 1 + CONTEXT));
  place.title = "Go to this place";
  place.onclick = () => {
    const lines = source.value.split("\n", Number(line));
    const inLine = [...(lines.pop() ?? "")].slice(0, Number(column) - 1).join("").length;
    const start = lines.reduce((sum, above) => sum + above.length + 1, inLine);
    source.focus();
    select(start, start + 1);
  };
  verdict.replaceChildren(message, place, help);
  // The report takes its room from the box, and may have pushed the caret out of view.
  if (document.activeElement === source) select(source.selectionStart, source.selectionEnd);
}

export function hasFault() {
  return source.ariaInvalid === "true";
}
