// The game's own menus, by taps on the picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { frames, pointAt, stored, until, visit, waitForScreen, withPage } from "./browser.js";
import { ADDRESS } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const PHONE = { viewport: { width: 375, height: 553 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/**
 * The page's pixels to one of the game's picture.
 * @param {Page} page
 */
const scaleOf = (page) => page.evaluate(() => Math.floor(Math.min(canvas.width, canvas.height) / 128) / devicePixelRatio);

/**
 * Taps a pixel of the game's 128x128 picture.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
async function tap(page, x, y) {
  const [[middleX, middleY], scale] = [await pointAt(page), await scaleOf(page)];
  await page.touchscreen.tap(middleX + (x - 63.5) * scale, middleY + (y - 63.5) * scale);
  await frames(page, 3);
}

test("taps choose a level, and lead from the pause menu to the list and the editor", () =>
  withPage(async (page) => {
    const showing = () => page.getAttribute("body", "data-screen");
    await visit(page, ADDRESS);
    const finger = Math.ceil(44 / (await scaleOf(page)));
    const tapRow = (/** @type {number} */ top, /** @type {number} */ row) => tap(page, 64, top + (row + 0.5) * Math.min(finger, 18));
    const tapThirdLevel = () => tap(page, (128 % finger) / 2 + 2.5 * finger, 80);
    await tapRow(33, 1);
    await waitForScreen(page, "LevelSelect");
    await tapThirdLevel();
    assert.equal(await showing(), "LevelSelect", "a first tap only shows the level");
    await tapThirdLevel();
    await waitForScreen(page, "Play");
    assert.match(await page.inputValue("#source"), /Watchtower/i);
    await page.tap("[data-controls=Pause]");
    await frames(page, 3);
    await tapRow(14, 2);
    await waitForScreen(page, "LevelSelect");
    await tap(page, 14, 7);
    await tapRow(14, 4);
    await waitForScreen(page, "Title");
    // Any sooner, so near the last tap, it would be the second of a double tap.
    await page.waitForTimeout(500);
    await tapRow(33, 2);
    await waitForScreen(page, "Editor");
  }, PHONE));

for (const [width, height] of [[390, 844], [844, 390], [640, 280]]) {
  test(`at ${width}x${height} the menus' rows fit a finger or fill the picture, and a double tap stays on one screen`, () =>
    withPage(async (page) => {
      await visit(page, ADDRESS);
      const finger = Math.ceil(44 / (await scaleOf(page)));
      // The title has room for five rows of 18 pixels from y = 33, and the options for six of 19 from y = 13.
      const [titleRow, optionsRow] = [Math.min(finger, 18), Math.min(finger, 19)];
      // The title's "options" lies over the options' "back". With the clock stopped, both taps are as quick as can be.
      const overBack = Math.max(13 + 5 * optionsRow, 33 + 4 * titleRow) + 1;
      const stopClockIn = (/** @type {number} */ ms) => page.evaluate((ms) => {
        const time = performance.now() + ms;
        performance.now = () => time;
      }, ms);
      await stopClockIn(0);
      await tap(page, 64, overBack);
      await tap(page, 64, overBack);
      assert.equal(await page.getAttribute("body", "data-screen"), "OptionsMenu");

      await stopClockIn(1000);
      for (const [y, volume] of [[13, 8], [13 + optionsRow - 1, 9]]) {
        await tap(page, 124 - finger, y);
        await until("the volume is stored", async () => JSON.parse((await stored(page, "snap8/options.json")) ?? "{}").effects === volume);
      }
      // With the keyboard's rows, "back" would be the fourteenth.
      await tap(page, 64, overBack);
      await waitForScreen(page, "Title");
    }, { viewport: { width, height }, deviceScaleFactor: 2, hasTouch: true, isMobile: true }));
}
