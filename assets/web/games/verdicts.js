// Checks each level of the open game as `snap8 export` does: can it be finished, and can a player
// get stuck? It works for a few milliseconds in each frame, and holds the verdicts for the game
// panel and the Download buttons.

import { messageOf, readable } from "../dom.js";
import { sendMessage } from "../engine/bridge.js";
import { call } from "../engine/calls.js";
import { closest } from "../import/paths.js";
import * as folder from "./game-folder.js";

/**
 * @typedef {object} Verdict
 * @property {string} file
 * @property {string | null} part the level's name in its file, if that is an LDtk project
 * @property {"checking" | "finishable" | "trap" | "unknown" | "impossible" | "broken"} verdict
 * @property {string} reason
 * @property {string[]} warnings
 * @property {boolean} stopsExport
 * @property {boolean} mayFit whether another jump or run might finish it
 * @property {boolean} isFinal false until the search for traps has ended
 */

/** The solver's milliseconds in each frame: in the background, and while a download waits for it. */
const TIME_SLICE = { background: 4, download: 60 };

/** Frames after which a level that is being solved again stops showing its last verdict. */
const STALE_VERDICT_FRAMES = 15;

/** @type {Omit<Verdict, "file" | "part">} */
const CHECKING = { verdict: "checking", reason: "", warnings: [], stopsExport: false, mayFit: false, isFinal: false };

/** Matches the game's folder at the start of a path in a message. */
const IN_FOLDER = new RegExp(`(?<![^\\s\`(])${folder.FOLDER}/`, "g");

/** Fires `change` when there is more to show, and `progress` when a check begins. */
export const events = new EventTarget();
const notifyChange = () => void events.dispatchEvent(new Event("change"));

/** In the game's order. @type {Verdict[]} */
export let verdicts = [];
/** Errors in the game's files other than its levels. @type {string[]} */
export let errors = [];
/** Likely mistakes in the game's folder, such as files that are passed over. @type {string[]} */
export let warnings = [];
/** What a change of feel has done to the game: a summary, and for each of `verdicts` a few words if that level is the worse for it. */
export let feelChanges = { summary: "", labels: /** @type {string[]} */ ([]) };
/** Whether the game can be played. */
export let isPlayable = false;

/** The index of the level that is being checked, and whether for traps. Undefined between rounds. @type {{index: number, findsTraps: boolean} | undefined} */
export let underWay;

/** Incremented at each change, so that asynchronous work can tell that it is stale. */
let generation = 0;
/** Settles when the engine can read the game's files, and its levels are listed. */
let listing = Promise.resolve();
/** Settles when the latest round of checks has ended. */
let checking = Promise.resolve();
/** The signal of each download that waits for the verdicts. @type {Set<AbortSignal>} */
const waitingDownloads = new Set();
const isDownloadWaiting = () => [...waitingDownloads].some((signal) => !signal.aborted);

/**
 * Remounts the game after a change to it or to one of its levels.
 * @param {boolean} wantsVerdicts whether to check the levels too
 */
export function refresh(wantsVerdicts) {
  const started = ++generation;
  listing = listing.then(() => (started === generation ? mountAndList() : undefined));
  checking = listing.then(() => (wantsVerdicts || isDownloadWaiting() ? checkLevels(started) : undefined));
  return listing;
}

/** @param {string} report the engine's: a summary, and then a line for each level */
export function setFeelChanges(report) {
  const [summary, ...labels] = report.split("\n");
  feelChanges = { summary, labels };
  notifyChange();
}

async function mountAndList() {
  try {
    await folder.mount();
    isPlayable = folder.entries().length > 0;
    /** @type {{levels: [string, string | null][], errors: string[], warnings: string[]}} */
    const found = isPlayable ? (await call("listLevels")).result : { levels: [], errors: [], warnings: [] };
    sendMessage("survey");
    const old = new Map(verdicts.map((old) => [`${old.file} ${old.part}`, old]));
    // game.toml may write a path in another case than its file has.
    const files = folder.entries().map((entry) => entry.file);
    for (const level of found.levels) level[0] = closest(files, level[0]) ?? level[0];
    // The last verdict stays on show until the new one comes, so that the list does not flicker.
    verdicts = found.levels.map(([file, part]) => old.get(`${file} ${part}`) ?? { file, part, ...CHECKING });
    errors = found.errors.map((error) => readable(error.replace(`${folder.FOLDER}/`, "")));
    warnings = found.warnings.map((warning) => readable(warning.split("\n")[0].replace(IN_FOLDER, "")));
  } catch (error) {
    [verdicts, errors, warnings, isPlayable] = [[], [messageOf(error)], [], false];
  }
  notifyChange();
}

/**
 * Checks all the levels. Each is solved before any is searched for traps, which takes far longer.
 * @param {number} started the `generation` that this work is for
 */
async function checkLevels(started) {
  for (const index of verdicts.keys()) await checkLevel(started, index, false);
  for (const [index, { isFinal }] of verdicts.entries()) if (!isFinal) await checkLevel(started, index, true);
  if (started === generation) underWay = undefined;
}

/**
 * Checks one level, over as many frames as it takes.
 * @param {number} started the `generation` that this work is for
 * @param {number} index
 * @param {boolean} findsTraps
 */
async function checkLevel(started, index, findsTraps) {
  if (started !== generation) return;
  underWay = { index, findsTraps };
  events.dispatchEvent(new Event("progress"));
  for (let frames = 1; started === generation; frames++) {
    const { result } = await call("checkLevel", [index, isDownloadWaiting() ? TIME_SLICE.download : TIME_SLICE.background].map(String));
    if (started !== generation) return;
    const isDone = result && (result.isFinal || !findsTraps);
    if (isDone || frames === STALE_VERDICT_FRAMES) {
      Object.assign(verdicts[index], result ?? CHECKING);
      notifyChange();
    }
    if (isDone) return;
  }
}

/**
 * A reason or a warning as the panel shows it: its first line, without the path of the level itself.
 * @param {string} message
 * @param {string} file the level's path in the game
 */
export function brief(message, file) {
  return readable(message.split("\n")[0].replace(`${folder.FOLDER}/${file}:`, "").replace(IN_FOLDER, "").trim());
}

/**
 * A sentence for each trap. In the reason for a `trap` verdict, those are the lines that are indented once.
 * @param {string} reason
 */
export function trapsIn(reason) {
  return Array.from(reason.matchAll(/^ {2}(\S.*)/gm), ([, sentence]) => sentence);
}

/**
 * Settles when every level, as it is now, has its final verdict.
 * @param {AbortSignal} signal of the download that waits. The checks are hurried until it is aborted.
 */
export async function finish(signal) {
  waitingDownloads.add(signal);
  refresh(true);
  for (let awaited; awaited !== checking; ) {
    awaited = checking;
    await awaited;
  }
  waitingDownloads.delete(signal);
}
