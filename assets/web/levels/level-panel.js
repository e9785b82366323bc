// The level panel: the lists of the user's levels and of examples, the buttons that act on a whole level,
// and the warning about unsaved work. A level's `key` in local storage is empty while it is not stored.

import { element, find, setText, warn } from "../dom.js";
import { call } from "../engine/calls.js";
import * as screens from "../engine/screens.js";
import * as gameStore from "../games/game-store.js";
import * as levelStore from "./level-store.js";
import { events, nameIn } from "./level.js";
import * as preview from "./preview.js";

const NOT_SAVED = "Not saved: this browser's storage is full or turned off. Copy a link to keep a level, and download the folder to keep a game.";

const list = find("#levels", HTMLSelectElement);
const nameField = find("#name", HTMLInputElement);
const saveStatus = find("#save-status", HTMLElement);
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

export function enable() {
  list.onchange = () => {
    levelStore.open(levelStore.withKey(list.value) ?? levelStore.current);
    preview.show();
  };
  /** @type {Record<string, () => void>} */
  const changes = { new: () => levelStore.create(levelStore.newLevelText()), duplicate, delete: remove, undelete: levelStore.undoDelete };
  for (const [id, change] of Object.entries(changes)) {
    button(id).onclick = () => {
      change();
      preview.show();
      canvas.focus({ preventScroll: true });
    };
  }
  for (const view of /** @type {const} */ (["play", "edit"])) {
    button(view).onclick = () => {
      if (levelStore.current.isBlank) levelStore.current.change(levelStore.newLevelText());
      preview.show(view);
      screens.focus();
    };
  }
  enableRename();
  enableExamples();
  events.addEventListener("change", redraw);
}

/**
 * Opens a level in the editor: by default the open one if it is stored, or else the newest, or a new one.
 * @param {import("./level.js").Level} [level]
 */
export function editOwnLevel(level) {
  const own = level ?? levelStore.ownLevel();
  if (own) levelStore.open(own);
  else levelStore.create(levelStore.newLevelText());
  preview.show("edit");
}

/** Fills the list of examples. One that is chosen becomes the user's own when they change it. */
async function enableExamples() {
  const examples = find("#examples", HTMLSelectElement);
  /** @type {[heading: string, texts: string[]][]} */
  const groups = (await call("examples")).result;
  for (const [label, texts] of groups) {
    const group = examples.appendChild(Object.assign(element("optgroup", ""), { label }));
    group.append(...texts.map((text) => new Option(nameIn(text), text)));
  }
  examples.onchange = () => {
    levelStore.openUnstored(examples.value);
    examples.selectedIndex = 0;
    preview.show();
    canvas.focus({ preventScroll: true });
  };
}

function duplicate() {
  const original = levelStore.current;
  levelStore.create(original.textWithName(levelStore.freeName(`${original.name || "Untitled"} copy`)));
}

function remove() {
  const { name } = levelStore.current;
  levelStore.deleteCurrent();
  setText(find("#level-message", HTMLElement), `Deleted ${name || "the level"}.`);
}

/** Rename swaps the list for a text field. Enter, a click elsewhere or leaving the page confirms, and Esc cancels. */
function enableRename() {
  let level = levelStore.current;
  button("rename").onclick = () => {
    level = levelStore.current;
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
    level.change(level.textWithName(name));
    preview.showChange();
  };
  nameField.onblur = finish;
  addEventListener("pagehide", finish);
}

/** @param {import("./level.js").Level} level */
function labelOf(level) {
  const notes = [level.isReplay ? " (replay)" : "", level.isUnsaved ? " (not saved)" : ""];
  return (level.name.slice(0, 40) || "Untitled") + notes.join("");
}

function redraw() {
  const { current } = levelStore;
  const levels = levelStore.storedLevels();
  const options = levels.map((level, index) => new Option(`${levels.length - index}. ${labelOf(level)}`, level.key));
  if (current.key === "") options.unshift(new Option(labelOf(current), ""));
  list.replaceChildren(...options);
  list.value = current.key;

  button("delete").disabled = current.key === "";
  button("undelete").hidden = levelStore.deleted.length === 0;
  button("share").disabled = current.isBlank;
  button("edit").disabled = current.isReplay;
  for (const id of ["rename", "duplicate"]) button(id).disabled = current.isBlank || current.isReplay;

  setText(saveStatus, current.isUnsaved ? "Not saved" : current.key === "" ? "" : "Saved");
  saveStatus.classList.toggle("bad", current.isUnsaved);
  warnOfUnsavedWork();
}

/** Whether there is work that closing the page would lose. */
export function hasUnsavedWork() {
  return levelStore.storedLevels().some((level) => level.isUnsaved) || gameStore.hasUnsaved();
}

/** Warns while there is unsaved work, and has the browser ask before the page closes. */
export function warnOfUnsavedWork() {
  const isNow = hasUnsavedWork();
  if (isNow !== (onbeforeunload !== null)) warn(isNow ? NOT_SAVED : "");
  window.onbeforeunload = isNow ? (event) => event.preventDefault() : null;
}
