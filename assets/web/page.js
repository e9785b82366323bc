// Joins the game to the page: what each of its requests does, and what each button tells it.

import * as address from "./address.js";
import { element, find, messageOf } from "./dom.js";
import * as files from "./files.js";
import { onText, start, tell } from "./game.js";
import * as keyboard from "./keyboard.js";
import * as library from "./library.js";
import * as pointer from "./pointer.js";
import * as shelf from "./shelf.js";
import * as speaker from "./speaker.js";
import * as stage from "./stage.js";
import * as textbox from "./textbox.js";
import * as touch from "./touch.js";

const cover = find("#cover", HTMLElement);

/** @type {Record<string, import("./game.js").Handler>} */
const handlers = {
  ...files.handlers,
  blank: onText(shelf.setBlank),
  sample: onText((text) => void (library.current.isBlank && library.visit(text))),
  source: onText((text) => void library.visit(text)),
  glyphs: onText(listGlyphs),
  showing: onText(stage.takeReport),
  good: onText(textbox.showGood),
  fault: onText(textbox.showFault),
  editor: shelf.editOwnLevel,
  prompt: onText(askForText),
  ratio: () => String(devicePixelRatio),
  shortfall: speaker.shortfall,
  sound: speaker.play,
};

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

/** @param {string} message */
function coverWith(message) {
  cover.textContent = message;
  cover.hidden = message === "";
}

function switchFullScreen() {
  stage.focus();
  // A frame on another site may be refused, and then stays as it is.
  (document.fullscreenElement ? document.exitFullscreen() : find("#game", HTMLElement).requestFullscreen?.())?.catch(() => {});
}

for (const button of document.querySelectorAll("[data-tell]")) {
  const [kind, body] = (button.getAttribute("data-tell") ?? "").split(" ");
  button.addEventListener("click", () => {
    tell(kind, body);
    stage.focus();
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
Object.assign(find("#enlarge", HTMLElement), { onclick: switchFullScreen, disabled: !document.fullscreenEnabled });
// The game cannot know that Esc has left full screen, so its F11 only ever means "switch".
importObject.env.sapp_set_fullscreen = switchFullScreen;
canvas.addEventListener("webglcontextlost", () => coverWith("The browser took the graphics away. Reload the page."));
coverWith("Loading…");
keyboard.enable(library.saveAll);
pointer.enable();
touch.enableButtons();
touch.noticeFingers();
speaker.enableOnFirstGesture();
textbox.enable();
shelf.enable();
library.followStorage();
await address.enable();
try {
  await start(handlers, (error) => coverWith(`The game stopped (${messageOf(error)}). Reload the page: your levels are kept.`));
  coverWith("");
} catch (error) {
  coverWith(`The game cannot start: ${messageOf(error)}.`);
}
