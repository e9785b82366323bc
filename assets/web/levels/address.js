// Keeps the address bar in step with the open level, opens level links, and handles "Copy a link".
//
// The URL is a link to the open level's text, updated after a short delay. The history entry also
// holds the level's storage key, updated at once, so a reload or Back finds the level's latest text.
// A level that is not stored has an empty key.

import { find, messageOf, setText, warn } from "../dom.js";
import { call } from "../engine/calls.js";
import * as screens from "../engine/screens.js";
import { isBoundToGame } from "../games/game-folder.js";
import * as places from "../places.js";
import { hasUnsavedWork } from "./level-panel.js";
import * as levelStore from "./level-store.js";
import { events } from "./level.js";
import { fromFragment, toFragment } from "./link.js";
import * as preview from "./preview.js";
import { hasError } from "./textbox.js";

/** Milliseconds without a change before the address follows. Browsers limit how often it may. */
const DELAY = 400;

/** The level of the link that was opened last. @type {import("./level.js").Level | undefined} */
let linkedLevel;
/** Incremented when the level or the URL changes, so that asynchronous work can tell that it is stale. */
let generation = 0;
/** Whether a link is being opened, during which the address must not be rewritten. */
let isOpening = false;

export async function enable() {
  find("#share", HTMLElement).onclick = share;
  window.onpopstate = openAddress;
  await openAddress();
  for (const source of [events, places.events]) source.addEventListener("change", updateAddress);
}

/** Whether the open level came from a link, and is not on the canvas. */
export function isLinkUnplayed() {
  return levelStore.current === linkedLevel && screens.shownPath !== linkedLevel.path;
}

/** Takes the level out of the address, when the user leaves it for the campaign. */
export function forgetLink() {
  linkedLevel = undefined;
  updateAddress();
}

async function openAddress() {
  const started = ++generation;
  places.showFromAddress();
  const stored = levelStore.withKey(history.state?.key);
  if (!stored && location.hash === "") return;
  isOpening = true;
  try {
    const text = stored ? stored.text : await fromFragment(location.hash);
    if (started !== generation) return;
    linkedLevel = stored ? levelStore.open(stored) : levelStore.openUnstored(text);
    if (!hasUnsavedWork()) warn("");
    preview.show("play");
    screens.focus();
    isOpening = false;
    updateAddress();
  } catch (error) {
    warn(messageOf(error));
  } finally {
    isOpening = false;
  }
}

function updateAddress() {
  if (isOpening) return;
  const [started, level] = [++generation, levelStore.current];
  // In Play the text box may hold a level that is not on the canvas, and that a reload should not open.
  const isInUse = places.isMaking() || level === linkedLevel;
  const state = level.key === "" || !isInUse ? null : { key: level.key };
  if (history.state?.key !== state?.key) history.replaceState(state, "");
  // An unchanged campaign level gets no link.
  const isLinked = isInUse && (level.key !== "" || level === linkedLevel);
  if (!isLinked) return void setFragment("");
  setTimeout(async () => {
    const fragment = started === generation ? await fragmentOf(level).catch(() => "") : "";
    if (started === generation) setFragment(fragment);
  }, DELAY);
}

/**
 * A level of the open game takes the game's defaults with it, so that its link plays the same anywhere.
 * @param {import("./level.js").Level} level
 */
async function fragmentOf(level) {
  const standalone = isBoundToGame(level) ? (await call("standaloneText", [level.path])).result : null;
  return toFragment(standalone ?? level.text);
}

/** @param {string} fragment */
function setFragment(fragment) {
  if (location.hash !== fragment) history.replaceState(history.state, "", location.href.split("#")[0] + fragment);
}

async function share() {
  const [link, message] = [find("#link", HTMLInputElement), find("#level-message", HTMLElement)];
  try {
    link.value = places.addressOf("play") + (await fragmentOf(levelStore.current));
  } catch (error) {
    return setText(message, messageOf(error));
  }
  link.hidden = false;
  link.select();
  // A frame on another site, or a page without HTTPS, may not touch the clipboard.
  const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  const warning = hasError() ? " Mend the fault first, or it will not play." : "";
  setText(message, (isCopied ? "The link is copied." : "Copy the link from below.") + warning);
}
