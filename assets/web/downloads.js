// The open game as a file to take away.

import { call } from "./calls.js";
import { find, messageOf, setText } from "./dom.js";
import { download, mounts } from "./files.js";
import { FOLDER } from "./gamefolder.js";
import * as games from "./games.js";
import { events as levelEvents } from "./level.js";
import { fetchBytes } from "./site.js";
import * as verdicts from "./verdicts.js";

/** The site's files that an exported page is made of. */
const PLAYER = ["player.html", "snap8.wasm", "LICENSES.txt"];
/** How many failures a message lists, and how many warnings. */
const MOST_NAMED = 5;

const news = find("#game-news", HTMLElement);
const anyway = find("#anyway", HTMLButtonElement);

/** What a level's file is called in the panel. @type {(file: string) => string} */
let nameOf;
let isBusy = false;

/** @param {typeof nameOf} namer */
export function enable(namer) {
  nameOf = namer;
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-export]"))) {
    button.onclick = () => start(button.dataset.export ?? "", false);
  }
  for (const source of [games.events, levelEvents]) {
    source.addEventListener("change", () => {
      if (!anyway.hidden) setText(news, "");
      anyway.hidden = true;
    });
  }
}

/**
 * @param {string} kind
 * @param {boolean} isForced whether to go on past what stops an export
 */
async function start(kind, isForced) {
  if (isBusy) return;
  [isBusy, anyway.hidden, anyway.onclick] = [true, true, () => start(kind, true)];
  setText(news, await make(kind, isForced).catch(messageOf));
  isBusy = false;
  (anyway.hidden ? news : anyway).scrollIntoView({ block: "nearest" });
}

/**
 * Gives what there is to say.
 * @param {string} kind
 * @param {boolean} isForced
 */
async function make(kind, isForced) {
  // The folder is the maker's own copy, which is worth having whatever state it is in.
  if (kind === "zip") {
    await verdicts.refresh(true);
    return save(await call(kind, [games.titleOf(games.current()), ...(mounts.get(FOLDER)?.keys() ?? [])]));
  }
  setText(news, "Checking every level…");
  await verdicts.finish();
  const failures = [...listed(failureOf), ...verdicts.faults];
  const warnings = listed(({ file, warnings }) => warnings.map((warning) => `: ${verdicts.brief(warning, file)}`));
  if (failures.length > 0 && !isForced) {
    anyway.hidden = !verdicts.isPlayable;
    return ["Not downloaded:", ...failures, ...warnings].join("\n");
  }
  const player = await Promise.all(PLAYER.map(async (name) => /** @type {const} */ ([name, await fetchBytes(name)])));
  return [save(await call(kind, [games.titleOf(games.current())], new Map(player))), ...warnings].join("\n");
}

/** @param {verdicts.Verdict} level */
function failureOf({ file, verdict, reason, stopsExport }) {
  if (!stopsExport) return [];
  return [verdict === "trap" ? ` has a trap: ${verdicts.brief(reason, file)}` : ` is ${verdict}`];
}

/**
 * Lines about the levels, each starting with a level's name.
 * @param {(level: verdicts.Verdict) => string[]} endingsOf
 */
function listed(endingsOf) {
  const lines = verdicts.verdicts.flatMap((level) => endingsOf(level).map((ending) => nameOf(level.file) + (level.part ? ` (${level.part})` : "") + ending));
  return lines.length > MOST_NAMED ? [...lines.slice(0, MOST_NAMED), `${lines.length - MOST_NAMED} more`] : lines;
}

/** @param {{made: import("./calls.js").Files}} result */
function save({ made }) {
  const [[name, bytes]] = made;
  download(name, bytes);
  return `Downloaded ${name}, ${Math.ceil(bytes.length / 1000)} KB.`;
}
