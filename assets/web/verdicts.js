// What the export check says of each level of the open game. src/app/web/judge.rs runs it, a little in each frame.

import { call } from "./calls.js";
import { messageOf } from "./dom.js";
import * as folder from "./gamefolder.js";
import { closest } from "./paths.js";

/**
 * @typedef {object} Verdict
 * @property {string} file
 * @property {string | null} part its name in the file, if that has several levels
 * @property {"checking" | "finishable" | "trap" | "unknown" | "impossible" | "broken"} verdict
 * @property {string} reason
 * @property {string[]} warnings
 * @property {boolean} stopsExport
 * @property {boolean} isFinal false until the search for traps has ended
 */

/** The solver's milliseconds in a frame: beside the game, and while a download waits for it. */
const SLICE = { idle: 4, hurried: 60 };

/** Frames after which a level that is being solved again stops showing its last verdict. */
const PATIENCE = 15;

/** @type {Omit<Verdict, "file" | "part">} */
const CHECKING = { verdict: "checking", reason: "", warnings: [], stopsExport: false, isFinal: false };

/** The game's folder at the start of a path in a message. */
const IN_FOLDER = new RegExp(`(?<![^\\s\`(])${folder.FOLDER}/`, "g");

/** Fires `change` when there is more to show. */
export const events = new EventTarget();
const announce = () => void events.dispatchEvent(new Event("change"));

/** In the game's order. @type {Verdict[]} */
export let verdicts = [];
/** What is wrong with the game's other files. @type {string[]} */
export let faults = [];
/** Whether the game can be played. */
export let isPlayable = false;

/** Counts changes, so that work begun before one is dropped. */
let turn = 0;
/** Settles when the game is on the disk and its levels are listed. */
let listing = Promise.resolve();
let judging = Promise.resolve();
let waiters = 0;

/**
 * Takes in a change to the game or to one of its levels.
 * @param {boolean} isWatched whether the verdicts are wanted
 */
export function refresh(isWatched) {
  const mine = ++turn;
  listing = listing.then(() => (mine === turn ? list() : undefined));
  judging = listing.then(() => (isWatched || waiters > 0 ? judge(mine) : undefined));
  return listing;
}

async function list() {
  try {
    await folder.mount();
    isPlayable = folder.entries().length > 0;
    /** @type {{levels: [string, string | null][], faults: string[]}} */
    const found = isPlayable ? (await call("levels")).answer : { levels: [], faults: [] };
    const old = new Map(verdicts.map((old) => [`${old.file} ${old.part}`, old]));
    // game.toml may write a path in another case than its file has.
    const files = folder.entries().map((entry) => entry.file);
    for (const level of found.levels) level[0] = closest(files, level[0]) ?? level[0];
    // The last verdict stays on show until the new one comes, so that the list does not flicker.
    verdicts = found.levels.map(([file, part]) => old.get(`${file} ${part}`) ?? { file, part, ...CHECKING });
    faults = found.faults.map((fault) => fault.replace(`${folder.FOLDER}/`, ""));
  } catch (error) {
    [verdicts, faults, isPlayable] = [[], [messageOf(error)], false];
  }
  announce();
}

/**
 * Every level is solved before any is searched for traps, which takes far longer.
 * @param {number} mine
 */
async function judge(mine) {
  for (const index of verdicts.keys()) await judgeLevel(mine, index, false);
  for (const [index, { isFinal }] of verdicts.entries()) if (!isFinal) await judgeLevel(mine, index, true);
}

/**
 * @param {number} mine
 * @param {number} index
 * @param {boolean} findsTraps
 */
async function judgeLevel(mine, index, findsTraps) {
  for (let frames = 1; mine === turn; frames++) {
    const { answer } = await call("judge", [index, waiters > 0 ? SLICE.hurried : SLICE.idle].map(String));
    if (mine !== turn) return;
    const isDone = answer && (answer.isFinal || !findsTraps);
    if (isDone || frames === PATIENCE) {
      Object.assign(verdicts[index], answer ?? CHECKING);
      announce();
    }
    if (isDone) return;
  }
}

/**
 * A reason or a warning as the panel shows it: its first line, without the path of the level itself.
 * @param {string} message
 * @param {string} file the level's
 */
export function brief(message, file) {
  return message.split("\n")[0].replace(`${folder.FOLDER}/${file}:`, "").replace(IN_FOLDER, "").trim();
}

/** Settles when every level, as it is now, has its final verdict. */
export async function finish() {
  waiters++;
  refresh(true);
  for (let awaited; awaited !== judging; ) {
    awaited = judging;
    await awaited;
  }
  waiters--;
}
