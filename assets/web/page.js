// Joins the game to the page: what each of its requests does, and what each button tells it.

import { enableTouchButtons, shareKeyboard, switchFullScreen } from "./controls.js";
import { find, messageOf, warnOfStorage } from "./dom.js";
import { onText, start, tell } from "./game.js";
import * as speaker from "./speaker.js";
import * as storage from "./storage.js";
import * as textbox from "./textbox.js";

const LINE_BREAK = 10;
/** Milliseconds that a browser is given to begin a download. */
const DOWNLOAD_TIME = 60_000;

const cover = find("#cover", HTMLElement);

/** @type {Record<string, import("./game.js").Handler>} */
const handlers = {
  saves: () => storage.entries(storage.SAVES).map(([path, text]) => `${path}\n${text.replaceAll("\0", "\uFFFD")}\0`).join(""),
  write,
  remove: onText((path) => storage.save(path, null)),
  sample: onText(textbox.offer),
  source: onText(textbox.showBuiltIn),
  glyphs: onText(listGlyphs),
  good: onText((note) => textbox.judge(true, note)),
  fault: onText((error) => textbox.judge(false, error)),
  unsaved: onText((flag) => (window.onbeforeunload = flag === "true" ? (event) => event.preventDefault() : null)),
  shortfall: speaker.shortfall,
  sound: speaker.play,
};

/**
 * Sends a file that the game wrote to where it belongs.
 * @param {Uint8Array<ArrayBuffer>} bytes its path, a line break and its contents
 */
function write(bytes) {
  const split = bytes.indexOf(LINE_BREAK);
  const decoder = new TextDecoder();
  const [path, contents] = [decoder.decode(bytes.subarray(0, split)), bytes.subarray(split + 1)];
  if (path.startsWith(storage.SAVES)) {
    if (!storage.save(path, decoder.decode(contents))) warnOfStorage();
  } else if (path.endsWith(".txt")) {
    textbox.takeSaved(path, decoder.decode(contents));
  } else {
    const href = URL.createObjectURL(new Blob([contents]));
    Object.assign(document.createElement("a"), { href, download: path }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }
}

/** @param {string} lines each a glyph, a space and its name */
function listGlyphs(lines) {
  const items = lines.split("\n").map((line) => {
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("kbd"), { textContent: line[0] }), line.slice(1));
    return item;
  });
  find("#glyphs", HTMLElement).replaceChildren(...items);
}

/** @param {string} message */
function coverWith(message) {
  cover.textContent = message;
  cover.hidden = message === "";
}

for (const button of document.querySelectorAll("[data-tell]")) {
  const [kind, body] = (button.getAttribute("data-tell") ?? "").split(" ");
  button.addEventListener("click", () => {
    tell(kind, body);
    canvas.focus();
  });
}
find("#enlarge", HTMLElement).onclick = switchFullScreen;
// The game cannot know that Esc has left full screen, so its F11 only ever means "switch".
importObject.env.sapp_set_fullscreen = switchFullScreen;
// Progress made in another tab is added to, not overwritten.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(storage.SAVES) && newValue !== null) tell("file", `${key}\n${newValue}`);
});
canvas.addEventListener("webglcontextlost", () => coverWith("The browser took the graphics away. Reload the page."));
canvas.oncontextmenu = (event) => event.preventDefault();
coverWith("Loading…");
shareKeyboard();
enableTouchButtons();
speaker.enableOnFirstGesture();
await textbox.enable();
try {
  await start(handlers, (error) => coverWith(`The game stopped (${messageOf(error)}). Reload the page: your levels are kept.`));
  coverWith("");
} catch (error) {
  coverWith(`The game cannot start: ${messageOf(error)}.`);
}
