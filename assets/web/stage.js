// What the game is showing, and how the open level is put on it.

import { find } from "./dom.js";
import { tell } from "./game.js";
import * as library from "./library.js";

/** The game's screens, by their names in Rust. The last is shown. @type {string[]} */
let screens = [];
/** The id of the level on that screen. */
let shownId = "";
/** A level that was just typed in, and is on its way to the screen. @type {import("./level.js").Level | undefined} */
let awaited;

/** @param {string} report the screens, a line break and the level's id */
export function takeReport(report) {
  const [names, id] = report.split("\n");
  [screens, shownId] = [names.split(" "), id];
  const screen = screens.at(-1) ?? "";
  document.body.dataset.screen = screen;
  for (const button of document.querySelectorAll("[data-for]")) {
    button.toggleAttribute("disabled", !button.getAttribute("data-for")?.split(" ").includes(screen));
  }
  // The game gives its verdict on a level that changes under it, and this one changed just before.
  if (awaited?.id === id) awaited.version++;
  awaited = undefined;
}

export function isEditing() {
  return screens.at(-1) === "Editor";
}

/** Whether the editor is set aside, because it cannot show what the box holds. */
export function isBlocked() {
  return find("#blocked", HTMLElement).offsetParent !== null;
}

/**
 * Shows the open level afresh, by default in the view that is in use.
 * @param {"play" | "edit"} view
 */
export function show(view = screens.includes("Editor") ? "edit" : "play") {
  tell(view, library.current.path);
}

/** After a change to the text. A screen that has the level already follows it by itself. */
export function showChange() {
  if (shownId === library.current.id && !library.current.isReplay) return;
  awaited = library.current;
  show();
}

/** Gives the game the keys, and brings it into view on a small screen. */
export function focus() {
  canvas.focus({ preventScroll: true });
  scrollTo(0, 0);
}
