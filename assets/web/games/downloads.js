// The game panel's Download buttons: an HTML file, a zip for itch.io, or the game's folder as a zip.

import { drawn, find, messageOf, setText, showProgress } from "../dom.js";
import { call } from "../engine/calls.js";
import { download, mounts } from "../engine/disk.js";
import { events as levelEvents } from "../levels/level.js";
import { fetchBytes } from "../site.js";
import { FOLDER } from "./game-folder.js";
import * as gameStore from "./game-store.js";
import * as verdicts from "./verdicts.js";

/** The site's files that an exported page is made of. */
const WEB_PLAYER_FILES = ["player.html", "snap8.wasm", "LICENSES.txt"];
/** How many failures a message lists, and how many warnings. */
const MAX_LISTED = 5;

const message = find("#game-message", HTMLElement);
const progress = find("#download-progress", HTMLElement);
const forceButton = find("#force-download", HTMLButtonElement);

/** Gives the name that the panel shows for a level's file. @type {(file: string) => string} */
let nameOf;
/** The downloads that are under way, by kind. Aborting one cancels it. @type {Map<string, AbortController>} */
const running = new Map();
/** The game that those downloads were asked for. */
let owner = { key: "", title: "" };
/** The messages of the downloads that have ended since none was running. @type {Set<string>} */
const outcomes = new Set();

/** @param {typeof nameOf} levelNamer */
export function enable(levelNamer) {
  nameOf = levelNamer;
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-export]"))) {
    button.onclick = () => onDownload(button.dataset.export ?? "", false);
  }
  gameStore.events.addEventListener("change", () => {
    clearOutcomes();
    if (running.size > 0 && owner.key !== gameStore.openKey()) cancelAll();
  });
  verdicts.events.addEventListener("progress", redraw);
  levelEvents.addEventListener("change", () => void (forceButton.hidden || clearOutcomes()));
}

function cancelAll() {
  for (const controller of running.values()) controller.abort();
  running.clear();
  outcomes.add(`The download of ${owner.title} was cancelled, because you left that game.`);
  redraw();
}

function clearOutcomes() {
  outcomes.clear();
  forceButton.hidden = true;
  redraw();
}

function redraw() {
  setText(message, [...outcomes].join("\n"));
  const isChecking = [...running.keys()].some((kind) => kind !== "zip");
  if (!isChecking || !verdicts.underWay) return showProgress(progress, running.size > 0 ? "Preparing the download…" : "");
  const [{ index, findsTraps }, count] = [verdicts.underWay, verdicts.verdicts.length];
  const text = `${findsTraps ? "Looking for traps in" : "Solving"} level ${index + 1} of ${count}…`;
  showProgress(progress, text, (Number(findsTraps) * count + index) / (2 * count));
}

/**
 * @param {string} kind the call into the engine that makes the file: `html`, `itch` or `zip`
 * @param {boolean} isForced whether to download even if the export check fails
 */
async function onDownload(kind, isForced) {
  if (running.has(kind)) return;
  if (running.size === 0) clearOutcomes();
  const controller = new AbortController();
  running.set(kind, controller);
  owner = { key: gameStore.openKey(), title: gameStore.titleOf(gameStore.current()) };
  redraw();
  progress.scrollIntoView({ block: "nearest" });
  const outcome = await checkAndDownload(kind, isForced, controller.signal).catch(messageOf);
  if (controller.signal.aborted) return;
  running.delete(kind);
  outcomes.add(outcome);
  redraw();
  (forceButton.hidden ? message : forceButton).scrollIntoView({ block: "nearest" });
}

/**
 * Checks the game and downloads it. Returns the message to show.
 * @param {string} kind
 * @param {boolean} isForced
 * @param {AbortSignal} signal
 */
async function checkAndDownload(kind, isForced, signal) {
  // The folder is the maker's backup, so it is downloaded without any check.
  if (kind === "zip") {
    await verdicts.refresh(true);
    return save(await call(kind, [gameStore.titleOf(gameStore.current()), ...(mounts.get(FOLDER)?.keys() ?? [])]), signal);
  }
  await verdicts.finish(signal);
  signal.throwIfAborted();
  const failures = [...linesAboutLevels(failureOf), ...verdicts.errors];
  const warnings = linesAboutLevels(({ file, warnings }) => warnings.map((warning) => `: ${verdicts.brief(warning, file)}`));
  if (failures.length > 0 && !isForced) {
    forceButton.hidden = !verdicts.isPlayable;
    forceButton.onclick = () => onDownload(kind, true);
    return ["Not downloaded:", ...failures, ...warnings].join("\n");
  }
  redraw();
  await drawn();
  const webPlayer = await Promise.all(WEB_PLAYER_FILES.map(async (name) => /** @type {const} */ ([name, await fetchBytes(name)])));
  return [save(await call(kind, [gameStore.titleOf(gameStore.current())], new Map(webPlayer)), signal), ...warnings].join("\n");
}

/** @param {verdicts.Verdict} level */
function failureOf({ file, verdict, reason, stopsExport }) {
  if (!stopsExport) return [];
  return [verdict === "trap" ? ` has a trap: ${verdicts.brief(reason, file)}` : ` is ${verdict}`];
}

/**
 * Lines about the levels, each a level's name followed by one of the texts that `describe` gives.
 * @param {(level: verdicts.Verdict) => string[]} describe
 */
function linesAboutLevels(describe) {
  const lines = verdicts.verdicts.flatMap((level) => describe(level).map((text) => nameOf(level.file) + (level.part ? ` (${level.part})` : "") + text));
  return lines.length > MAX_LISTED ? [...lines.slice(0, MAX_LISTED), `${lines.length - MAX_LISTED} more`] : lines;
}

/**
 * @param {{outputs: import("../engine/calls.js").Files}} result
 * @param {AbortSignal} signal
 */
function save({ outputs }, signal) {
  signal.throwIfAborted();
  const [[name, bytes]] = outputs;
  download(name, bytes);
  return `Downloaded ${name}, ${Math.ceil(bytes.length / 1000)} KB.`;
}
