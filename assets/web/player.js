// The entry script of player.html, the template of an exported game.
//
// build.py inlines every script and style, and src/export fills in the wasm and the game's zip as
// base64. So the page requests no other file, and plays from a disk as well as from a host.

import { find } from "./dom.js";
import { launch } from "./engine/launch.js";
import * as screens from "./engine/screens.js";

/** Keeps an exported game's saves apart from the hosted page's. The engine adds the game's id. The 1 is the format's version. */
const KEY_PREFIX = "snap8-exported1/";

/** @param {string} selector an element that holds base64 */
function embedded(selector) {
  const text = atob(find(selector, HTMLElement).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

const about = find("#about", HTMLDialogElement);
for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => {
    // A dialog gives the focus back to where it was.
    screens.focus();
    about.showModal();
  });
}
about.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && about.close());

await launch({
  load: async () => embedded("#wasm").buffer,
  keyPrefix: KEY_PREFIX,
  // Ctrl+S does nothing: an exported game has no editor.
  save() {},
  handlers: { exportedGame: () => embedded("#bundle") },
});
