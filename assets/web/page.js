// The entry script of index.html, the hosted page: snap8 on a canvas, in a place to play and a
// place to make levels and games. places.js shows one or the other, and navigation.js leads between them.
//
// The *engine* is snap8 itself, compiled to wasm. It decides everything about levels and games, by
// the same code as on a desktop; the page shows and stores. A *game* is one that a user makes,
// and the *campaign* is the built-in one. A *map* is a level from Tiled, LDtk or a PICO-8 cart, and
// its *side file* is the TOML file of import options beside it. A level's *verdict* says whether the
// solver can finish it, and a *trap* is a place where a player can get stuck.
// src/app/web/mod.rs describes how the two sides talk. The folders, in the order in which to read them:
//
//   engine/   loading the wasm, requests, messages and calls, the virtual disk, and sound
//   input/    keyboard, mouse and touch
//   storage/  local storage and IndexedDB
//   levels/   text levels: their store, panel, text box, links and backup
//   games/    games: their store, folder on the virtual disk, panel, sprites, verdicts and downloads
//   import/   dropped files, and the map panel
//
// player.js is the entry script of an exported game, and build.py builds both pages.

import { element, find } from "./dom.js";
import { sendMessage, textHandler } from "./engine/bridge.js";
import * as calls from "./engine/calls.js";
import { mounts } from "./engine/disk.js";
import { launch } from "./engine/launch.js";
import * as screens from "./engine/screens.js";
import { pathInGame } from "./games/game-folder.js";
import * as gamePanel from "./games/game-panel.js";
import * as gameStore from "./games/game-store.js";
import * as sheetPanel from "./games/sheet-panel.js";
import { setFeelChanges } from "./games/verdicts.js";
import * as mapPanel from "./import/map-panel.js";
import * as fileOpener from "./import/open.js";
import * as address from "./levels/address.js";
import * as backup from "./levels/backup.js";
import * as levelPanel from "./levels/level-panel.js";
import * as levelStore from "./levels/level-store.js";
import * as preview from "./levels/preview.js";
import * as textbox from "./levels/textbox.js";
import * as navigation from "./navigation.js";
import * as places from "./places.js";
import { fetchBytes } from "./site.js";

/** @type {Record<string, import("./engine/bridge.js").Handler>} */
const handlers = {
  ...calls.handlers,
  newLevelText: textHandler(levelStore.setNewLevelTemplate),
  sampleLevel: textHandler(onStart),
  campaignLevel: textHandler((text) => void levelStore.openUnstored(text)),
  pathInGame: textHandler(pathInGame),
  feelChanges: textHandler(setFeelChanges),
  glyphs: textHandler(listGlyphs),
  screens: textHandler((report) => {
    screens.update(report);
    preview.onScreenChange();
    navigation.onScreenChange();
    if (screens.shownPath !== "") mapPanel.show(screens.shownPath.startsWith(`${mapPanel.FOLDER}/`) && !screens.shownPath.endsWith(".txt"));
  }),
  runningGame: textHandler(gamePanel.setRunningGame),
  levelValid: textHandler(textbox.showValid),
  levelInvalid: textHandler((report) => {
    textbox.showError(report);
    // A link's level may have an error, which only Make can show.
    if (address.isLinkUnplayed()) places.show("make");
  }),
  openEditor: () => levelPanel.editOwnLevel(gamePanel.firstLevel()),
  prompt: textHandler(askForText),
};

/** @param {string} sample the level for the text box, unless the address has put one there */
function onStart(sample) {
  if (!levelStore.current.isBlank) return;
  levelStore.openUnstored(sample);
  if (places.isMaking()) navigation.showOwnLevel();
}

function save() {
  levelStore.saveAll();
  gameStore.saveAll();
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
 * Asks for text in a browser dialog, because a phone shows no keyboard for a field drawn on a canvas.
 * Returns `+` and the text, or nothing if the dialog was cancelled.
 * @param {string} request a label, a line break and the text so far
 */
function askForText(request) {
  const [label, text] = request.split("\n");
  const reply = prompt(label, text);
  return reply === null ? "" : `+${reply}`;
}

// A button's `data-message` is the kind and body of the message that it sends to the engine.
for (const button of document.querySelectorAll("[data-message]")) {
  const [kind, body] = (button.getAttribute("data-message") ?? "").split(" ");
  button.addEventListener("click", () => {
    sendMessage(kind, body);
    screens.focus();
  });
}
// After a mouse click on the list of keys, the canvas gets the focus so that they can be tried.
// A click that was made with the keyboard has a `detail` of 0.
find("#keys", HTMLElement).onclick = ({ detail }) => void (detail > 0 && canvas.focus({ preventScroll: true }));
mounts.set("", levelStore.folder);
textbox.enable();
levelPanel.enable();
gamePanel.enable();
sheetPanel.enable();
backup.enable();
mapPanel.enable();
fileOpener.enable();
levelStore.watchStorage();
navigation.enable();
await address.enable();
await launch({ load: async () => (await fetchBytes("snap8.wasm")).buffer, keyPrefix: "", save, handlers });
