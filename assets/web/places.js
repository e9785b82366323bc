// The page's two places. *Play* has the game and little else, and *Make* has the text box, the maker's
// game and its sprites around it. The address has `?place=make` there, so a reload stays in it.

import { find } from "./dom.js";

/** @typedef {"play" | "make"} Place */

/** Fires `change` when the other place is shown, or the other of Make's panes. */
export const events = new EventTarget();

export function isMaking() {
  return document.body.dataset.place === "make";
}

/**
 * The page's address for a place, with no fragment.
 * @param {Place} place
 */
export function addressOf(place) {
  const url = new URL(location.href.split("#")[0]);
  if (place === "make") url.searchParams.set("place", place);
  else if (url.searchParams.has("place")) url.searchParams.delete("place");
  return url.href;
}

export function showFromAddress() {
  show(new URLSearchParams(location.search).get("place") === "make" ? "make" : "play");
}

/** @param {Place} place */
export function show(place) {
  if (document.body.dataset.place === place) return;
  document.body.dataset.place = place;
  for (const other of ["play", "make"]) find(`#to-${other}`, HTMLElement).ariaPressed = String(other === place);
  history.replaceState(history.state, "", addressOf(place) + location.hash);
  events.dispatchEvent(new Event("change"));
}

/**
 * Goes to Make, and shows one of the panes of its middle column.
 * @param {"level" | "sprites"} pane
 */
export function showPane(pane) {
  show("make");
  find("#level-pane", HTMLElement).hidden = pane !== "level";
  find("#sprites", HTMLElement).hidden = pane !== "sprites";
  for (const other of ["level", "sprites"]) find(`#to-${other}`, HTMLElement).ariaPressed = String(other === pane);
  events.dispatchEvent(new Event("change"));
}
