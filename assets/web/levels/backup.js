// Tells a maker when the browser may clear their work, and offers their levels as a zip.

import { find, messageOf, warn } from "../dom.js";
import { call } from "../engine/calls.js";
import { download } from "../engine/disk.js";
import * as gameStore from "../games/game-store.js";
import * as places from "../places.js";
import * as lasting from "../storage/lasting.js";
import * as levelStore from "./level-store.js";
import { events } from "./level.js";

const note = find("#may-not-last", HTMLElement);
const button = find("#save-levels", HTMLButtonElement);

/** Whether the browser has agreed to keep its storage. A question that is still open counts as a no. */
let willLast = false;

export function enable() {
  button.onclick = () => downloadLevels().catch((error) => warn(messageOf(error)));
  for (const source of [events, gameStore.events, places.events]) source.addEventListener("change", redraw);
}

async function redraw() {
  button.hidden = levelStore.storedLevels().length === 0;
  const hasWork = !button.hidden || gameStore.openKey() !== "";
  note.hidden = willLast || !hasWork;
  if (note.hidden || !places.isMaking()) return;
  willLast = await lasting.request();
  note.hidden ||= willLast;
}

async function downloadLevels() {
  const levels = levelStore.storedLevels().reverse();
  const texts = new Map(levels.map(({ text }, index) => [String(index), new TextEncoder().encode(text)]));
  const { outputs } = await call("zipLevels", levels.map(({ name }) => name), texts);
  for (const [name, bytes] of outputs) download(name, bytes);
}
