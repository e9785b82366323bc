// The game's own menus, by taps on the picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { frames, pointAt, waitForScreen, stored, until, visit, withPage } from "./browser.js";
import { ADDRESS } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const PHONE = { viewport: { width: 375, height: 553 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/**
 * Taps a pixel of the game's 128x128 picture.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
async function tap(page, x, y) {
  const [width, height] = await page.evaluate(() => [canvas.width, canvas.height]);
  const scale = Math.floor(Math.min(width, height) / 128);
  await page.touchscreen.tap(...(await pointAt(page, 0.5 + ((x - 64) * scale) / width, 0.5 + ((y - 64) * scale) / height)));
  await frames(page, 3);
}

test("taps change an option, choose a level, and lead from the pause menu to the list and the editor", () =>
  withPage(async (page) => {
    const showing = () => page.getAttribute("body", "data-screen");
    await visit(page, ADDRESS);
    await tap(page, 64, 73);
    await tap(page, 117, 17);
    await until("the volume is stored", async () => JSON.parse((await stored(page, "snap8/options.json")) ?? "{}").effects === 8);
    await tap(page, 30, 121);
    await tap(page, 64, 46);
    const list = await showing();
    await tap(page, 41, 87);
    assert.equal(await showing(), list, "a first tap only shows the level");
    await tap(page, 41, 87);
    await waitForScreen(page, "Play");
    assert.match(await page.inputValue("#source"), /Watchtower/i);
    await page.tap("[data-controls=Pause]");
    await frames(page, 3);
    await tap(page, 64, 36);
    assert.equal(await showing(), list);
    await tap(page, 14, 7);
    await tap(page, 64, 54);
    await waitForScreen(page, "Title");
    await tap(page, 64, 55);
    await waitForScreen(page, "Editor");
  }, PHONE));
