// Phones and tablets, by emulated touch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, enterRoom, frames, pixelsOf, playerX, pointAt, press, waitForScreen, SKY, countSolids, until, visit, watchCanvas, WHITE, withPage } from "./browser.js";
import { linkTo, ROOM } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const SIZES = [[360, 560], [375, 553], [750, 342], [960, 610], [1180, 712]];
const PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };

/**
 * Gives a function that puts fingers on these points, and lifts the others.
 * @param {Page} page
 */
async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  let count = 0;
  return async (/** @type {[number, number][]} */ ...points) => {
    const type = points.length === 0 ? "touchEnd" : points.length > count ? "touchStart" : "touchMove";
    count = points.length;
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await frames(page, 2);
  };
}

test("the game and its buttons fit each screen, apart and large enough for a thumb", () =>
  withPage(async (page) => {
    await enterRoom(page);
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await frames(page, 2);
      const parts = await page.$$eval("canvas, #game [role=button], #game button", (all) =>
        all.filter((part) => part.checkVisibility()).map((part) => part.getBoundingClientRect().toJSON()));
      assert.equal(parts.length, 10);
      for (const part of parts) {
        const place = `${JSON.stringify(part)} at ${width}x${height}`;
        assert.ok(part.left >= 0 && part.top >= 0 && part.right <= width && part.bottom <= height, place);
        assert.ok(Math.min(part.width, part.height) >= (part === parts[0] ? 340 : 44), place);
        const touching = parts.filter((other) =>
          Math.min(part.right, other.right) - Math.max(part.left, other.left) > 1 &&
          Math.min(part.bottom, other.bottom) - Math.max(part.top, other.top) > 1);
        assert.equal(touching.length, 1, place);
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  }, PHONE));

test("touch buttons work the menu and the player, and a thumb can roll across them", () =>
  withPage(async (page) => {
    await visit(page);
    await page.tap("[data-controls=Jump]");
    await waitForScreen(page, "Play");
    const start = await enterRoom(page);
    const touch = await fingersOn(page);
    const hold = async (/** @type {string} */ control) => {
      const { x, y } = (await page.locator(`[data-controls="${control}"]`).boundingBox()) ?? assert.fail();
      await touch([x + 20, y + 20]);
    };
    await hold("Up Right");
    await until("the player runs right", async () => (await playerX(page)) > start + 20);
    await hold("Left");
    await until("the player runs left", async () => (await playerX(page)) < start - 10);
    await touch();
    assert.equal(await page.locator(".down").count(), 0);
  }, PHONE));

test("prompts name the touch buttons, and then the keys once a key is pressed", () =>
  withPage(async (page) => {
    /** How much white a level shows with this hint, in a theme that has none that moves. */
    const whitePixelsWith = async (/** @type {string} */ hint, /** @type {string[]} */ ...keys) => {
      await visit(page, linkTo(`theme: works\nhint: ${hint}\n${ROOM}`));
      await waitForScreen(page, "Play");
      await press(page, ...keys);
      return (await pixelsOf(page, WHITE)).count;
    };
    const [button, key] = [await whitePixelsWith("Jump"), await whitePixelsWith("Up", "Shift")];
    assert.notEqual(button, key);
    assert.deepEqual([await whitePixelsWith("{jump}"), await whitePixelsWith("{jump}", "Shift")], [button, key]);
  }, PHONE));

test("a phone opens the overlay without scrolling", () =>
  withPage(async (page) => {
    await enterRoom(page);
    const sky = await pixelsOf(page, SKY);
    await page.tap("#hitboxes");
    await until("the overlay dims the sky", async () => (await pixelsOf(page, SKY)).count < sky.count / 4);
  }, PHONE));

test("in the editor a tap paints a cell, a drag paints a line, two fingers only zoom, and back leaves", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await page.tap("#more");
    await page.tap("#edit");
    await waitForScreen(page, "Editor");
    await frames(page, 5);
    const added = async () => countSolids(await box(page)) - countSolids(ROOM);
    await page.touchscreen.tap(...(await pointAt(page, 0.5, 0.2)));
    await until("a cell is painted", async () => (await added()) === 1);

    const touch = await fingersOn(page);
    for (const across of [0.3, 0.5, 0.7]) await touch(await pointAt(page, across, 0.3));
    await touch();
    await until("a line is painted", async () => (await added()) > 4);

    const [painted, changed] = [await box(page), await watchCanvas(page)];
    for (const apart of [0.05, 0.1, 0.2, 0.3]) await touch(await pointAt(page, 0.55 - apart), await pointAt(page, 0.55 + apart));
    await touch();
    await until("the view is closer", async () => (await changed()) > 0.1);
    await page.tap("#back");
    await waitForScreen(page, "Title");
    assert.equal(await box(page), painted);
  }, PHONE));
