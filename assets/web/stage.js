// How the open level is put on the game's screen.

import { tell } from "./game.js";
import * as library from "./library.js";
import { screens, shownId } from "./screens.js";

/** A level that was just typed in, and is on its way to the screen. @type {import("./level.js").Level | undefined} */
let awaited;

/** Called when the game has said what it is showing. */
export function follow() {
  // The game gives its verdict on a level that changes under it, and this one changed just before.
  if (awaited?.id === shownId) awaited.version++;
  awaited = undefined;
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
