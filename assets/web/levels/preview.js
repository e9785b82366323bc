// Keeps the canvas and the text box on the same level: has the engine play or edit the open level,
// and opens in the box whichever of a game's levels the engine is playing.

import { sendMessage } from "../engine/bridge.js";
import { screens, shownPath } from "../engine/screens.js";
import { FOLDER, levelFor } from "../games/game-folder.js";
import * as levelStore from "./level-store.js";

/** A level that was just changed, and that the engine has been asked to show. @type {import("./level.js").Level | undefined} */
let requested;

/** The level that the engine is showing as part of a game. @type {import("./level.js").Level | undefined} */
let inGame;

/** @param {import("./level.js").Level} level */
export function isShownInGame(level) {
  return inGame === level;
}

/** Called when the engine has reported a change of screen. */
export function onScreenChange() {
  // The engine runs the solver when a level changes on screen. This one changed just before it was
  // shown, so it is marked as changed again.
  if (requested?.path === shownPath) requested.version++;
  requested = undefined;
  inGame = shownPath.startsWith(`${FOLDER}/`) ? levelFor(shownPath.slice(FOLDER.length + 1)) : undefined;
  if (inGame) levelStore.open(inGame);
}

/**
 * Restarts the open level in play or in the editor: by default, in whichever is in use.
 * @param {"play" | "edit"} view
 */
export function show(view = screens.includes("Editor") ? "edit" : "play") {
  sendMessage(view, levelStore.current.path);
}

/** Shows the open level after a change to its text, unless it is on screen, where the engine reloads it. */
export function showChange() {
  const { current } = levelStore;
  if ((shownPath === current.path || inGame === current) && !current.isReplay) return;
  requested = current;
  show();
}
