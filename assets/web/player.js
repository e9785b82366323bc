// An exported game's page. The game and its wasm are in the page itself, so it plays from a file.

import { find } from "./dom.js";
import { launch } from "./launch.js";
import * as screens from "./screens.js";

/** Keeps its saves apart from the hosted page's. The game adds its own name to the key. The 1 is the format's version. */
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
  save() {},
  handlers: { bundle: () => embedded("#bundle") },
});
