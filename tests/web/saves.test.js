// Progress and options in local storage, and what the released page left there.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box, waitForBoxText, click, fillStorage, playerX, press, waitForScreen, waitForText, showsCoins, stored, until, visit, withPage,
} from "./browser.js";
import { ADDRESS, CAMPAIGN, ROOM_OF_COINS, solve } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const WIN = "34 R, 22 RJ, 12 R, 18 RJ, 4 R, 44 LJ, 4 R, 32 LJ";
/** Local storage as version 0.1.0 wrote it. */
const RELEASED = {
  "snap8-draft1-1766000000000": `name: Old\n${ROOM_OF_COINS}`,
  "snap8-draft1-1766000000001": "P?\n##",
  "snap8/options.json": JSON.stringify({
    format: 1, effects: 3, music: 0, shake: false, ghost: true, speed: 100, keys: { chosen: { right: "D" }, up_jumps: true },
  }),
  "snap8/progress.json": JSON.stringify({ format: 1, levels: { "01-first-steps": { coins: 2, best: WIN } } }),
};
/** A link in version 0.1.0's format, and its text. */
const RELEASED_LINK = ["#level1=eJzLS8xNtVIIzkgsSk3hCtDTc-dSBgIuAFYuBfA", "name: Shared\nP..G\n####\n"];

/** @type {(page: Page, name: string) => Promise<any>} */
const saved = async (page, name) => JSON.parse((await stored(page, `snap8/${name}.json`)) ?? "null");

/**
 * Restarts the level, holds a script's keys tick by tick on a clock of its own, and jumps to leave the results.
 * @param {Page} page
 * @param {string} script
 */
function play(page, script) {
  return page.evaluate((script) => {
    const realNow = performance.now.bind(performance);
    let now = realNow();
    performance.now = () => now;
    const run = (/** @type {number} */ ticks) => {
      for (; ticks > 0; ticks--) {
        now += 1000 / 60;
        wasm_exports.frame();
      }
    };
    /** @type {(code: string, isDown: boolean) => void} */
    const key = (code, isDown) => void canvas.dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", { code, key: code, bubbles: true }));
    // The game's clock settles on one tick a frame.
    run(60);
    for (const isDown of [true, false]) key("KeyR", isDown);
    let last = "";
    for (const step of `${script}, 60, 1 J, 90`.split(", ")) {
      for (const [letter, code] of [["L", "ArrowLeft"], ["R", "ArrowRight"], ["J", "Space"]]) {
        if (step.includes(letter) !== last.includes(letter)) key(code, step.includes(letter));
      }
      run(Number.parseInt(step, 10));
      last = step;
    }
    const ahead = now - realNow();
    performance.now = () => realNow() + ahead;
  }, script);
}

test("the released page's levels, link, options and progress open whole", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
    await page.evaluate((entries) => void Object.assign(localStorage, entries), RELEASED);
    await visit(page, ADDRESS + RELEASED_LINK[0]);
    await waitForScreen(page, "Play");
    await click(page, "Make");
    assert.equal(await box(page), RELEASED_LINK[1]);
    await page.selectOption("#levels", { label: "2. Untitled" });
    await waitForText(page, "#level-status", /Line 1, column 2: unknown glyph/);
    await page.selectOption("#levels", { label: "1. Old" });
    await until("the coins appear", () => showsCoins(page));

    const start = await playerX(page);
    await page.focus("canvas");
    await page.keyboard.down("d");
    await until("the chosen key runs right", async () => (await playerX(page)) > start + 10);
    await page.keyboard.up("d");
    await click(page, "Play");
    await press(page, "Enter");
    await waitForBoxText(page, CAMPAIGN[1].text);
    assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), RELEASED);
  }));

test("a damaged save is kept aside, or left alone if there is no room for that", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
    await page.evaluate(() => localStorage.setItem("snap8/progress.json", "{broken"));
    await fillStorage(page);
    await visit(page, ADDRESS);
    assert.equal(await stored(page, "snap8/progress.json"), "{broken");
    await page.evaluate(() => localStorage.removeItem("filler"));
    await visit(page, ADDRESS);
    assert.equal(await stored(page, "snap8/progress.kept-1.json"), "{broken");
    assert.equal(await stored(page, "snap8/progress.json"), null);
  }));

test("a slower win does not replace the best time that another tab has set meanwhile", () =>
  withPage(async (page) => {
    const { id, text } = CAMPAIGN[0];
    const { input } = solve(text);
    await visit(page, ADDRESS);
    await press(page, "Enter");
    await waitForScreen(page, "Play");
    const theirs = { format: 1, levels: { [id]: { coins: 0, best: input }, other: { coins: 1, best: null } } };
    await page.evaluate((text) => localStorage.setItem("snap8/progress.json", text), JSON.stringify(theirs));
    await play(page, `8 J, 90, ${input}`);
    assert.equal(await box(page), CAMPAIGN[1].text);
    const { levels } = await saved(page, "progress");
    assert.deepEqual([levels[id].best, levels.other.coins], [input, 1]);
  }, { viewport: { width: 200, height: 220 } }));

test("a win that storage refused is added to another tab's once there is room", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
    await fillStorage(page);
    await press(page, "Enter");
    await waitForScreen(page, "Play");
    await play(page, solve(CAMPAIGN[0].text).input);
    assert.equal(await saved(page, "progress"), null);
    await page.evaluate(() => {
      localStorage.removeItem("filler");
      localStorage.setItem("snap8/progress.json", '{"format":1,"levels":{"other":{"coins":1}}}');
    });
    assert.equal(await box(page), CAMPAIGN[1].text);
    await play(page, solve(CAMPAIGN[1].text).input);
    assert.deepEqual(Object.keys((await saved(page, "progress")).levels), [CAMPAIGN[0].id, CAMPAIGN[1].id, "other"]);
  }, { viewport: { width: 200, height: 220 } }));
