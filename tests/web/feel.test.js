// The sliders for the feel in the hosted page, and what they do to the game's list of levels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, click, frames, pointAt, until, visit, waitForScreen, waitForText, withPage } from "./browser.js";
import { choose, zipOf } from "./files.js";

/** @typedef {import("playwright-core").Page} Page */

const FLAT = "name: Flat\nP.....G\n#######\n";
const STEP = "name: Step\n......G\n....###\n....###\nP...###\n#######\n";
const GAME = { "game.toml": 'format = 1\ntitle = "T" # mine\n', "levels/1.txt": FLAT, "levels/2.txt": STEP };
const TABLET = { viewport: { width: 1280, height: 720 }, hasTouch: true };
const PANEL_WIDTH = 290;

/**
 * A point of the feel panel, from its corner, when it is beside the picture.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
async function inPanel(page, x, y) {
  const [right, top] = await pointAt(page, 1, 0);
  return { x: right - PANEL_WIDTH + x, y: top + y };
}

test("a finger lowers the jump, the list marks the level that this breaks, and the game keeps it over a reload", () =>
  withPage(async (page) => {
    await visit(page);
    await choose(page, { "t.zip": zipOf(GAME) });
    await waitForText(page, "#order li:last-child p", /^finishable/);
    await click(page, "1\\. Flat");
    await waitForScreen(page, "Play");
    await click(page, "Feel");

    const session = await page.context().newCDPSession(page);
    for (const [type, x] of /** @type {const} */ ([["touchStart", 130], ["touchMove", 70], ["touchEnd", 0]])) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [await inPanel(page, x, 52)] : [] });
      await frames(page, 10);
    }
    await waitForText(page, "#order li:last-child .worse", /now impossible$/);
    await waitForText(page, "#feel-changes", /Of 2 levels, 1 is now impossible\.$/);
    assert.equal(await page.locator("#order .worse").count(), 1);

    const keepForGame = await inPanel(page, 170, 268);
    await page.touchscreen.tap(keepForGame.x, keepForGame.y);
    await waitForText(page, "#order li:last-child .impossible", /^impossible/);
    assert.equal(await box(page), FLAT);

    await visit(page);
    await waitForText(page, "#order li:last-child .impossible", /^impossible/);
    await click(page, "Fit the jump");
    // Until the button is there, this is the gap between a slider and its − button.
    const keepIt = await inPanel(page, 42, 108);
    await until("the fit is kept in the level's text", async () => {
      await page.touchscreen.tap(keepIt.x, keepIt.y);
      await frames(page, 30);
      return /^jump-height: 26$/m.test(await box(page));
    });
  }, TABLET));
