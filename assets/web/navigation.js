// The buttons that lead between the page's places, and what the engine shows on arriving in each.

import { find } from "./dom.js";
import { sendMessage } from "./engine/bridge.js";
import * as screens from "./engine/screens.js";
import * as gamePanel from "./games/game-panel.js";
import * as keyboard from "./input/keyboard.js";
import * as address from "./levels/address.js";
import * as levelStore from "./levels/level-store.js";
import * as preview from "./levels/preview.js";
import * as places from "./places.js";

const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

/** What was on the canvas in Play. A run goes on after a look at Make, if that has shown nothing else. */
let shownInPlay = "";
const shown = () => `${screens.screens} ${screens.shownPath} ${gamePanel.isRunning}`;
const isAtCampaignTitle = () => String(screens.screens) === "Title" && !gamePanel.isRunning;

export function enable() {
  button("to-play").onclick = () => {
    places.show("play");
    if (shown() !== shownInPlay) goToTitle();
    screens.focus();
  };
  button("to-title").onclick = goToTitle;
  button("to-make").onclick = () => {
    if (places.isMaking()) return;
    if (screens.shownPath === "") showOwnLevel();
    places.show("make");
    canvas.focus({ preventScroll: true });
  };
  for (const pane of /** @type {const} */ (["level", "sprites"])) button(`to-${pane}`).onclick = () => places.showPane(pane);
  // A new title screen has its first item chosen, which starts or continues the campaign.
  button("start").onclick = () => {
    sendMessage("title");
    keyboard.tap("Enter");
    if (document.body.classList.contains("by-touch")) sendMessage("touch");
    screens.focus();
  };
  // Back is for touch screens. The key would make the engine's prompts name keys, so `touch` undoes that.
  button("back").onclick = () => {
    keyboard.tap("Escape");
    sendMessage("touch");
  };
  button("more").onclick = async () => {
    if (document.fullscreenElement) await document.exitFullscreen();
    find("#top", HTMLElement).scrollIntoView();
  };
  places.showFromAddress();
}

function goToTitle() {
  sendMessage("title");
  address.forgetLink();
  screens.focus();
}

/** Plays the level that the maker is working on, or else their newest, or else the one in the text box. */
export function showOwnLevel() {
  levelStore.open(levelStore.ownLevel() ?? levelStore.current);
  preview.show("play");
}

/** Called when the engine has reported a change of screen. */
export function onScreenChange() {
  // What is painted is saved in the text box, so the editor belongs to Make.
  if (screens.isEditing()) places.show("make");
  if (!places.isMaking()) shownInPlay = shown();
  button("start").hidden = !isAtCampaignTitle();
  button("to-title").disabled = isAtCampaignTitle();
}
