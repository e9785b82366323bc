// The game panel's Download buttons: an HTML file, a zip for itch.io, or the game's folder as a zip.

import { find, messageOf, setText } from "../dom.js";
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
const forceButton = find("#force-download", HTMLButtonElement);

/** Gives the name that the panel shows for a level's file. @type {(file: string) => string} */
let nameOf;
let isBusy = false;

/** @param {typeof nameOf} levelNamer */
export function enable(levelNamer) {
  nameOf = levelNamer;
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-export]"))) {
    button.onclick = () => onDownload(button.dataset.export ?? "", false);
  }
  for (const source of [gameStore.events, levelEvents]) {
    source.addEventListener("change", () => {
      if (!forceButton.hidden) setText(message, "");
      forceButton.hidden = true;
    });
  }
}

/**
 * @param {string} kind the name of the call that makes the file: `html`, `itch` or `zip`
 * @param {boolean} isForced whether to download even if the export check fails
 */
async function onDownload(kind, isForced) {
  if (isBusy) return;
  [isBusy, forceButton.hidden, forceButton.onclick] = [true, true, () => onDownload(kind, true)];
  setText(message, await checkAndDownload(kind, isForced).catch(messageOf));
  isBusy = false;
  (forceButton.hidden ? message : forceButton).scrollIntoView({ block: "nearest" });
}

/**
 * Checks the game and downloads it. Returns the message to show.
 * @param {string} kind
 * @param {boolean} isForced
 */
async function checkAndDownload(kind, isForced) {
  // The folder is the maker's backup, so it is downloaded without any check.
  if (kind === "zip") {
    await verdicts.refresh(true);
    return save(await call(kind, [gameStore.titleOf(gameStore.current()), ...(mounts.get(FOLDER)?.keys() ?? [])]));
  }
  setText(message, "Checking every level…");
  await verdicts.finish();
  const failures = [...linesAboutLevels(failureOf), ...verdicts.errors];
  const warnings = linesAboutLevels(({ file, warnings }) => warnings.map((warning) => `: ${verdicts.brief(warning, file)}`));
  if (failures.length > 0 && !isForced) {
    forceButton.hidden = !verdicts.isPlayable;
    return ["Not downloaded:", ...failures, ...warnings].join("\n");
  }
  const webPlayer = await Promise.all(WEB_PLAYER_FILES.map(async (name) => /** @type {const} */ ([name, await fetchBytes(name)])));
  return [save(await call(kind, [gameStore.titleOf(gameStore.current())], new Map(webPlayer))), ...warnings].join("\n");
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

/** @param {{outputs: import("../engine/calls.js").Files}} result */
function save({ outputs }) {
  const [[name, bytes]] = outputs;
  download(name, bytes);
  return `Downloaded ${name}, ${Math.ceil(bytes.length / 1000)} KB.`;
}
