// The page's address, and links to its levels.
//
// The address is a link to the open level's text, a moment late. Its entry in the browser's history
// also holds the level's key, at once, so a reload or Back finds the level as it is now.

import { find, messageOf, setText, warn } from "./dom.js";
import { events } from "./level.js";
import * as library from "./library.js";
import { fromFragment, toFragment } from "./link.js";
import * as screens from "./screens.js";
import { isAtRisk } from "./shelf.js";
import * as stage from "./stage.js";
import { hasFault } from "./textbox.js";

/** Milliseconds without a change before the address follows. Browsers limit how often it may. */
const DELAY = 400;

/** The level of the link that was opened last. @type {import("./level.js").Level | undefined} */
let linked;
/** Counts changes of level and of address, so that work begun before one of them is dropped. */
let turn = 0;
let isOpening = false;

export async function enable() {
  find("#share", HTMLElement).onclick = share;
  window.onpopstate = openAddress;
  await openAddress();
  events.addEventListener("change", follow);
}

async function openAddress() {
  const mine = ++turn;
  const own = library.withKey(history.state?.key);
  if (!own && location.hash === "") return;
  isOpening = true;
  try {
    const text = own ? own.text : await fromFragment(location.hash);
    if (mine !== turn) return;
    linked = own ? library.open(own) : library.visit(text);
    if (!isAtRisk()) warn("");
    stage.show("play");
    screens.focus();
    isOpening = false;
    follow();
  } catch (error) {
    warn(messageOf(error));
  } finally {
    isOpening = false;
  }
}

function follow() {
  if (isOpening) return;
  const [mine, level] = [++turn, library.current];
  const state = level.key === "" ? null : { key: level.key };
  if (history.state?.key !== state?.key) history.replaceState(state, "");
  // The campaign's levels have no address.
  const isLinked = level.key !== "" || level === linked;
  if (!isLinked) return void setFragment("");
  setTimeout(async () => {
    const fragment = mine === turn ? await toFragment(level.text).catch(() => "") : "";
    if (mine === turn) setFragment(fragment);
  }, DELAY);
}

/** @param {string} fragment */
function setFragment(fragment) {
  if (location.hash !== fragment) history.replaceState(history.state, "", addressWith(fragment));
}

/** @param {string} fragment */
function addressWith(fragment) {
  return location.href.split("#")[0] + fragment;
}

async function share() {
  const [link, news] = [find("#link", HTMLInputElement), find("#news", HTMLElement)];
  try {
    link.value = addressWith(await toFragment(library.current.text));
  } catch (error) {
    return setText(news, messageOf(error));
  }
  link.hidden = false;
  link.select();
  // A frame on another site, or a page without HTTPS, may not touch the clipboard.
  const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  const caution = hasFault() ? " Mend the fault first, or it will not play." : "";
  setText(news, (isCopied ? "The link is copied." : "Copy the link from below.") + caution);
}
