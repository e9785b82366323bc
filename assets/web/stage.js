// How the open level is put on the game's screen.

import { tell } from "./game.js";
import { FOLDER, levelFor } from "./gamefolder.js";
import * as library from "./library.js";
import { screens, shownPath } from "./screens.js";

/** A level that was just typed in, and is on its way to the screen. @type {import("./level.js").Level | undefined} */
let awaited;

/** The level that is on the screen as a file of a game. @type {import("./level.js").Level | undefined} */
let inGame;

/** @param {import("./level.js").Level} level */
export function isShownInGame(level) {
  return inGame === level;
}

/** Called when the game has said what it is showing. */
export function follow() {
  // The game gives its verdict on a level that changes under it, and this one changed just before.
  if (awaited?.path === shownPath) awaited.version++;
  awaited = undefined;
  inGame = shownPath.startsWith(`${FOLDER}/`) ? levelFor(shownPath.slice(FOLDER.length + 1)) : undefined;
  if (inGame) library.open(inGame);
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
  const { current } = library;
  if ((shownPath === current.path || inGame === current) && !current.isReplay) return;
  awaited = current;
  show();
}
