// The page and an exported game in WebKitGTK, each played to a won level.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { FACE, pixelsOf, until } from "./browser.js";
import { folderOf } from "./files.js";
import { EVERYTHING, linkTo, PROGRAM, SITE, solve } from "./site.js";
import { openWebKit } from "./webkit.js";

/** @typedef {Awaited<ReturnType<typeof openWebKit>>} Browser */

/** One key wins it, so a slow machine can too. */
const CORRIDOR = "P.......G\n#########\n";
const BLACK = 0x000000;

/** @type {(browser: Browser) => Promise<string | null | undefined>} */
const screenOf = (browser) => browser.evaluate(() => document.querySelector("[data-screen]")?.getAttribute("data-screen"));
/** @type {(browser: Browser, text: string) => Promise<boolean>} */
const says = (browser, text) => browser.evaluate((text) => document.body.textContent.includes(text), text);

/**
 * The area that has a color, as a share of the largest square that fits the canvas.
 * @param {Browser} browser
 * @param {number} color as 0xRRGGBB
 */
async function shareOf(browser, color) {
  // Both drivers evaluate in the same way.
  const { count } = await pixelsOf(/** @type {any} */ (browser), color);
  return count / (await browser.evaluate(() => Math.min(canvas.width, canvas.height) ** 2));
}

test("in WebKit the page starts with no dialog, keys win a level, and a replay reaches the native checksum", async (context) => {
  const browser = await openWebKit(context);
  await browser.goto(linkTo(CORRIDOR));
  await until("the level is played", async () => (await screenOf(browser)) === "Play");
  await until("the player is drawn", async () => (await shareOf(browser, FACE)) > 0);
  const black = await shareOf(browser, BLACK);
  browser.xdotool("keydown", "Right");
  // They are written on a black panel.
  await until("the results of a win", async () => (await shareOf(browser, BLACK)) > black + 0.08);
  browser.xdotool("keyup", "Right");

  const { replay, tick, checksum } = solve(EVERYTHING);
  await browser.goto(linkTo(replay));
  await until("the replay is verified", () => says(browser, `Replay verified: won at tick ${tick}, checksum ${checksum}`));
});

test("in WebKit an exported game starts from its file, and keys win a level, which is saved", async (context) => {
  const cwd = folderOf({ "kite/game.toml": 'format = 1\ntitle = "Kite"', "kite/levels/corridor.txt": CORRIDOR });
  execFileSync(PROGRAM, ["export", "kite", "-o", "kite.html", "--player", SITE], { cwd, stdio: "pipe" });
  const browser = await openWebKit(context);
  await browser.goto(pathToFileURL(path.join(cwd, "kite.html")).href);
  await until("the title", async () => (await screenOf(browser)) === "Title");
  const isWon = () => browser.evaluate(() => Object.values(localStorage).some((save) => save.includes("corridor")));
  assert.ok(!(await isWon()));
  // Right chooses and runs.
  await until("the saved win", () => {
    browser.xdotool("key", "--delay", "200", "Right");
    return isWon();
  });
});
