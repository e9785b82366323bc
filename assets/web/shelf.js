// The list of the player's levels, and the buttons that act on a whole level.

import { find, setText, warn } from "./dom.js";
import * as games from "./games.js";
import { events } from "./level.js";
import * as library from "./library.js";
import * as screens from "./screens.js";
import * as stage from "./stage.js";

const NOT_SAVED = "Not saved: this browser's storage is full or turned off. Copy a link to keep a level, and download the folder to keep a game.";

const list = find("#levels", HTMLSelectElement);
const nameField = find("#name", HTMLInputElement);
const kept = find("#kept", HTMLElement);
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

/** The text of a new level. */
let blank = "";

/** @param {string} text */
export function setBlank(text) {
  blank = text;
}

export function enable() {
  list.onchange = () => {
    library.open(library.withKey(list.value) ?? library.current);
    stage.show();
  };
  /** @type {Record<string, () => void>} */
  const changes = { new: () => library.create(newText()), duplicate, delete: remove, undelete: library.undoDelete };
  for (const [id, change] of Object.entries(changes)) {
    button(id).onclick = () => {
      change();
      stage.show();
      canvas.focus({ preventScroll: true });
    };
  }
  for (const view of /** @type {const} */ (["play", "edit"])) {
    button(view).onclick = () => {
      if (library.current.isBlank) library.current.change(newText());
      stage.show(view);
      screens.focus();
    };
  }
  enableRename();
  events.addEventListener("change", follow);
}

/**
 * Paints a level: by default the open one if it is the player's own, or else their newest, or a new one.
 * @param {import("./level.js").Level} [level]
 */
export function editOwnLevel(level) {
  const own = level ?? [library.current, ...library.kept()].find((level) => level.key !== "" && !level.isReplay);
  if (own) library.open(own);
  else library.create(newText());
  stage.show("edit");
}

function newText() {
  return `name: ${library.freeName("New level")}\n${blank}`;
}

function duplicate() {
  const original = library.current;
  library.create(original.named(library.freeName(`${original.name || "Untitled"} copy`)));
}

function remove() {
  const { name } = library.current;
  library.deleteCurrent();
  setText(find("#news", HTMLElement), `Deleted ${name || "the level"}.`);
}

/** The list gives way to a field. Enter, a click elsewhere or leaving the page takes the name, and Esc does not. */
function enableRename() {
  let level = library.current;
  button("rename").onclick = () => {
    level = library.current;
    [list.hidden, nameField.hidden, nameField.value] = [true, false, level.name];
    nameField.focus();
    nameField.select();
  };
  nameField.onkeydown = ({ key, isComposing }) => {
    if (key === "Escape") nameField.value = "";
    if (key === "Enter" && !isComposing) canvas.focus({ preventScroll: true });
  };
  const finish = () => {
    if (nameField.hidden) return;
    const name = nameField.value.trim();
    [list.hidden, nameField.hidden] = [false, true];
    if (name === "" || name === level.name) return;
    level.change(level.named(name));
    stage.showChange();
  };
  nameField.onblur = finish;
  addEventListener("pagehide", finish);
}

/** @param {import("./level.js").Level} level */
function labelOf(level) {
  const notes = [level.isReplay ? " (replay)" : "", level.isUnsaved ? " (not saved)" : ""];
  return (level.name.slice(0, 40) || "Untitled") + notes.join("");
}

function follow() {
  const { current } = library;
  const levels = library.kept();
  const options = levels.map((level, index) => new Option(`${levels.length - index}. ${labelOf(level)}`, level.key));
  if (current.key === "") options.unshift(new Option(labelOf(current), ""));
  list.replaceChildren(...options);
  list.value = current.key;

  button("delete").disabled = current.key === "";
  button("undelete").hidden = library.deleted.length === 0;
  button("share").disabled = current.isBlank;
  button("edit").disabled = current.isReplay;
  for (const id of ["rename", "duplicate"]) button(id).disabled = current.isBlank || current.isReplay;

  setText(kept, current.isUnsaved ? "Not saved" : current.key === "" ? "" : "Saved");
  kept.classList.toggle("bad", current.isUnsaved);
  showRisk();
}

/** Whether there is work that closing the page would lose. */
export function isAtRisk() {
  return library.kept().some((level) => level.isUnsaved) || games.hasUnsaved();
}

export function showRisk() {
  const isNow = isAtRisk();
  if (isNow !== (onbeforeunload !== null)) warn(isNow ? NOT_SAVED : "");
  window.onbeforeunload = isNow ? (event) => event.preventDefault() : null;
}
