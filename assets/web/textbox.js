// The text box with the level's source, its drafts and its link.
//
// Level text only ever becomes an element's `value` or `textContent`, never markup. Whatever the
// player writes is kept as a draft at once, so nothing that later fills the box can lose it.

import { find, messageOf, warn, warnOfStorage } from "./dom.js";
import { tell } from "./game.js";
import { fromFragment, toFragment } from "./link.js";
import * as storage from "./storage.js";

/** The name under which the game sees the box, as in src/app/web/mod.rs. */
const PATH = "level.txt";
/** Milliseconds without typing before the address follows. Browsers limit how often it may. */
const ADDRESS_DELAY = 400;

const source = find("#source", HTMLTextAreaElement);
const verdict = find("#verdict", HTMLElement);
const drafts = find("#drafts", HTMLSelectElement);
const link = find("#link", HTMLInputElement);

/** Where changes to the box's text are kept. @type {string | undefined} */
let draftKey;
/** The draft of each copy that the editor has saved, by its path. @type {Map<string, string>} */
const copies = new Map();
let addressTimer = 0;

export async function enable() {
  source.oninput = () => {
    keep();
    send("typed");
  };
  drafts.onchange = () => {
    fill(storage.entries(drafts.value)[0]?.[1] ?? source.value);
    followInAddress();
    open("play");
  };
  find("#play", HTMLElement).onclick = () => open("play");
  find("#edit", HTMLElement).onclick = () => open("edit");
  find("#share", HTMLElement).onclick = share;
  window.onhashchange = openLink;
  listDrafts();
  await openLink();
}

/**
 * Shows a level to start from, unless a link has brought one.
 * @param {string} text
 */
export function offer(text) {
  if (source.value === "") fill(text);
}

/**
 * Shows the campaign's level that is being played.
 * @param {string} text
 */
export function showBuiltIn(text) {
  fill(text);
  clearTimeout(addressTimer);
  setFragment("");
}

/**
 * Takes what the editor saved, as if it had been typed. A copy becomes a draft of its own.
 * @param {string} path
 * @param {string} text
 */
export function takeSaved(path, text) {
  if (path !== PATH) {
    draftKey = copies.get(path) ?? storage.newDraftKey();
    copies.set(path, draftKey);
  }
  source.value = text;
  keep();
  judge(true, "Saved from the editor");
}

/**
 * Shows what the game made of the text.
 * @param {boolean} isGood
 * @param {string} message
 */
export function judge(isGood, message) {
  source.setAttribute("aria-invalid", String(!isGood));
  verdict.textContent = message;
}

/** @param {string} text */
function fill(text) {
  source.value = text;
  draftKey = storage.drafts().find(([, draft]) => draft === source.value)?.[0];
  link.hidden = true;
  judge(true, "");
  listDrafts();
}

/** @param {"typed" | "play" | "edit"} purpose */
function send(purpose) {
  tell("file", `${PATH}\n${source.value}`);
  tell(purpose);
}

/** @param {"play" | "edit"} purpose */
function open(purpose) {
  send(purpose);
  canvas.focus();
}

/** Keeps the text as a draft. Emptying the box deletes its draft. */
function keep() {
  draftKey ??= storage.newDraftKey();
  if (source.value === "") storage.remove(draftKey);
  else if (!storage.write(draftKey, source.value)) warnOfStorage();
  link.hidden = true;
  listDrafts();
  followInAddress();
}

function listDrafts() {
  const options = storage.drafts().map(([key, text], index, all) => {
    const name = /^name:(.*)/im.exec(text)?.[1].trim().slice(0, 24) || "untitled";
    return new Option(`${all.length - index}. ${name}`, key, false, key === draftKey);
  });
  const heading = new Option("Your levels", "", false, !options.some((option) => option.selected));
  heading.disabled = true;
  drafts.replaceChildren(heading, ...options);
  drafts.hidden = options.length === 0;
}

/** Keeps the address a link to the text, so that reloading the page comes back to it. */
function followInAddress() {
  clearTimeout(addressTimer);
  const follow = async () => setFragment(await toFragment(source.value).catch(() => ""));
  addressTimer = window.setTimeout(follow, ADDRESS_DELAY);
}

/** @param {string} fragment */
function setFragment(fragment) {
  if (location.hash !== fragment) history.replaceState(null, "", addressWith(fragment));
}

/** @param {string} fragment */
function addressWith(fragment) {
  return location.href.split("#")[0] + fragment;
}

async function openLink() {
  if (location.hash === "") return;
  clearTimeout(addressTimer);
  try {
    fill(await fromFragment(location.hash));
    warn("");
    open("play");
  } catch (error) {
    warn(messageOf(error));
  }
}

async function share() {
  try {
    link.value = addressWith(await toFragment(source.value));
  } catch (error) {
    verdict.textContent = messageOf(error);
    return;
  }
  link.hidden = false;
  link.select();
  // A frame on another site, or a page without HTTPS, may not touch the clipboard.
  const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  verdict.textContent = isCopied ? "The link is copied." : "Copy the link from below.";
}
