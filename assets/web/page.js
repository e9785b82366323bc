// Joins the game to the page: what each of its requests does, and what each button tells it.

import * as address from "./address.js";
import * as calls from "./calls.js";
import { element, find } from "./dom.js";
import { mounts } from "./files.js";
import { onText, tell } from "./game.js";
import * as games from "./games.js";
import * as keyboard from "./keyboard.js";
import { launch } from "./launch.js";
import * as library from "./library.js";
import * as maker from "./maker.js";
import * as maps from "./maps.js";
import * as opening from "./opening.js";
import * as screens from "./screens.js";
import * as shelf from "./shelf.js";
import { fetchBytes } from "./site.js";
import * as stage from "./stage.js";
import * as textbox from "./textbox.js";

/** @type {Record<string, import("./game.js").Handler>} */
const handlers = {
  ...calls.handlers,
  blank: onText(shelf.setBlank),
  sample: onText((text) => void (library.current.isBlank && library.visit(text))),
  source: onText((text) => void library.visit(text)),
  glyphs: onText(listGlyphs),
  showing: onText((report) => {
    screens.takeReport(report);
    stage.follow();
    if (screens.shownPath !== "") maps.show(screens.shownPath.startsWith(`${maps.FOLDER}/`) && !screens.shownPath.endsWith(".txt"));
  }),
  whose: onText(maker.takeReport),
  good: onText(textbox.showGood),
  fault: onText(textbox.showFault),
  openEditor: () => shelf.editOwnLevel(maker.firstLevel()),
  prompt: onText(askForText),
};

function save() {
  library.saveAll();
  games.saveAll();
}

/** @param {string} lines each a glyph, a space and its name */
function listGlyphs(lines) {
  const items = lines.split("\n").map((line) => {
    const item = document.createElement("li");
    item.append(element("kbd", line[0]), line.slice(1));
    return item;
  });
  find("#glyphs", HTMLElement).replaceChildren(...items);
}

/**
 * A phone shows its keyboard only for a field of the browser's own.
 * @param {string} request a label, a line break and the text so far
 */
function askForText(request) {
  const [label, text] = request.split("\n");
  const answer = prompt(label, text);
  return answer === null ? "" : `+${answer}`;
}

for (const button of document.querySelectorAll("[data-tell]")) {
  const [kind, body] = (button.getAttribute("data-tell") ?? "").split(" ");
  button.addEventListener("click", () => {
    tell(kind, body);
    screens.focus();
  });
}
// Whoever has clicked to read the keys will try one next. A click made by a key has no `detail`.
find("#keys", HTMLElement).onclick = ({ detail }) => void (detail > 0 && canvas.focus({ preventScroll: true }));
find("#back", HTMLElement).onclick = () => {
  keyboard.tap("Escape");
  tell("touch");
};
find("#more", HTMLElement).onclick = async () => {
  if (document.fullscreenElement) await document.exitFullscreen();
  find("#panel", HTMLElement).scrollIntoView();
};
mounts.set("", library.folder);
textbox.enable();
shelf.enable();
maker.enable();
maps.enable();
opening.enable();
library.followStorage();
await address.enable();
await launch({ load: async () => (await fetchBytes("snap8.wasm")).buffer, keyPrefix: "", save, handlers });
