// Starts the engine on the canvas, with input, sound and saves. page.js and player.js both use it.
// `canvas` and `importObject` are globals of miniquad's gl.js.

import { find, messageOf } from "../dom.js";
import * as keyboard from "../input/keyboard.js";
import * as pointer from "../input/pointer.js";
import * as touch from "../input/touch.js";
import * as audio from "./audio.js";
import { start, textHandler } from "./bridge.js";
import * as disk from "./disk.js";
import * as screens from "./screens.js";

const cover = find("#cover", HTMLElement);

/**
 * @param {object} page
 * @param {() => Promise<ArrayBuffer>} page.load gives the wasm
 * @param {string} page.keyPrefix goes before each save's key in storage
 * @param {() => void} page.save what Ctrl+S does
 * @param {Record<string, import("./bridge.js").Handler>} page.handlers for the requests that only this page handles
 */
export async function launch({ load, keyPrefix, save, handlers }) {
  Object.assign(find("#full-screen", HTMLElement), { onclick: toggleFullScreen, disabled: !document.fullscreenEnabled });
  // The engine is not told when Esc leaves full screen, so whatever state it asks for, the page toggles.
  importObject.env.sapp_set_fullscreen = toggleFullScreen;
  canvas.addEventListener("webglcontextlost", () => showCover("The browser took the graphics away. Reload the page."));
  showCover("Loading…");
  keyboard.enable(save);
  pointer.enable();
  touch.enableButtons();
  touch.detectTouch();
  audio.enableOnFirstGesture();
  const shared = {
    ...disk.handlers(keyPrefix),
    screens: textHandler(screens.update),
    fatalError: textHandler((message) => {
      throw new Error(message);
    }),
    pixelRatio: () => String(devicePixelRatio),
    samplesWanted: audio.samplesWanted,
    sound: audio.play,
  };
  const onCrash = (/** @type {unknown} */ error) => showCover(`The game stopped (${messageOf(error)}). Reload the page: what was saved is kept.`);
  try {
    await start(await load(), { ...shared, ...handlers }, onCrash);
    showCover("");
  } catch (error) {
    showCover(`The game cannot start: ${messageOf(error)}.`);
  }
}

/**
 * Covers the canvas with a message. An empty one uncovers it.
 * @param {string} message
 */
function showCover(message) {
  cover.textContent = message;
  cover.hidden = message === "";
}

function toggleFullScreen() {
  screens.focus();
  // A frame on another site may be refused, and then stays as it is.
  (document.fullscreenElement ? document.exitFullscreen() : find("#game", HTMLElement).requestFullscreen?.())?.catch(() => {});
}
