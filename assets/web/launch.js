// What the hosted page and an exported one share: the game on its canvas, with input, sound and saves.

import { find, messageOf } from "./dom.js";
import * as files from "./files.js";
import { onText, start } from "./game.js";
import * as keyboard from "./keyboard.js";
import * as pointer from "./pointer.js";
import * as screens from "./screens.js";
import * as speaker from "./speaker.js";
import * as touch from "./touch.js";

const cover = find("#cover", HTMLElement);

/**
 * @param {object} page
 * @param {() => Promise<ArrayBuffer>} page.load gives the wasm
 * @param {string} page.keyPrefix goes before each save's key in storage
 * @param {() => void} page.save what Ctrl+S does
 * @param {Record<string, import("./game.js").Handler>} page.handlers
 */
export async function launch({ load, keyPrefix, save, handlers }) {
  Object.assign(find("#enlarge", HTMLElement), { onclick: switchFullScreen, disabled: !document.fullscreenEnabled });
  // The game cannot know that Esc has left full screen, so its F11 only ever means "switch".
  importObject.env.sapp_set_fullscreen = switchFullScreen;
  canvas.addEventListener("webglcontextlost", () => coverWith("The browser took the graphics away. Reload the page."));
  coverWith("Loading…");
  keyboard.enable(save);
  pointer.enable();
  touch.enableButtons();
  touch.noticeFingers();
  speaker.enableOnFirstGesture();
  const shared = {
    ...files.handlers(keyPrefix),
    showing: onText(screens.takeReport),
    failed: onText((message) => {
      throw new Error(message);
    }),
    pixelRatio: () => String(devicePixelRatio),
    samplesWanted: speaker.shortfall,
    sound: speaker.play,
  };
  const onCrash = (/** @type {unknown} */ error) => coverWith(`The game stopped (${messageOf(error)}). Reload the page: what was saved is kept.`);
  try {
    await start(await load(), { ...shared, ...handlers }, onCrash);
    coverWith("");
  } catch (error) {
    coverWith(`The game cannot start: ${messageOf(error)}.`);
  }
}

/** @param {string} message */
function coverWith(message) {
  cover.textContent = message;
  cover.hidden = message === "";
}

function switchFullScreen() {
  screens.focus();
  // A frame on another site may be refused, and then stays as it is.
  (document.fullscreenElement ? document.exitFullscreen() : find("#game", HTMLElement).requestFullscreen?.())?.catch(() => {});
}
