// Phones and tablets, by emulated touch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { box, enterRoom, frames, pixelsOf, playerX, pointAt, press, waitForScreen, waitForText, SKY, countSolids, until, visit, watchCanvas, WHITE, withPage } from "./browser.js";
import { choose, downloadBy, zipOf } from "./files.js";
import { ADDRESS, linkTo, ROOM } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const SIZES = [[320, 480], [640, 280], [360, 560], [375, 553], [750, 342], [960, 610], [1180, 712]];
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

/**
 * Checks at each size that the game and its buttons are one screenful, apart and large enough for a thumb.
 * @param {Page} page
 * @param {number} count how many there are, with the canvas
 */
async function assertFits(page, count) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await frames(page, 2);
    const parts = await page.$$eval("canvas, #game [role=button], #game button", (all) =>
      all.filter((part) => part.checkVisibility()).map((part) => part.getBoundingClientRect().toJSON()));
    assert.equal(parts.length, count);
    for (const part of parts) {
      const place = `${JSON.stringify(part)} at ${width}x${height}`;
      assert.ok(part.left >= 0 && part.top >= 0 && part.right <= width && part.bottom <= height, place);
      assert.ok(Math.min(part.width, part.height) >= (part === parts[0] ? Math.min(340, width, height - (height > width ? 152 : 0)) : 44), place);
      const touching = parts.filter((other) =>
        Math.min(part.right, other.right) - Math.max(part.left, other.left) > 1 &&
        Math.min(part.bottom, other.bottom) - Math.max(part.top, other.top) > 1);
      assert.equal(touching.length, 1, place);
    }
    // The overlay's layout is tested at this width: its panel leaves three quarters of the picture.
    if (height === 280) assert.ok(parts[0].width >= 342, `the canvas is ${parts[0].width} wide`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
}

test("the game and its buttons fit each screen, in the page and in an exported game", () =>
  withPage(async (page) => {
    await visit(page, linkTo(ROOM, ADDRESS));
    await assertFits(page, 10);
    await choose(page, { "game.zip": zipOf({ "game.toml": 'format = 1\ntitle = "Small"', "levels/1.txt": "P.G\n###" }) });
    await waitForText(page, "#order p", /^finishable/);
    await assertFits(page, 10);
    await visit(page, pathToFileURL(await downloadBy(page, "HTML file")).href);
    await assertFits(page, 9);
    await page.setViewportSize({ width: 640, height: 280 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 280);
    await page.getByRole("button", { name: "about" }).tap();
    await assertTargets(page);
  }, PHONE));

/**
 * Checks that everything on show that can be tapped is at least 44 px each way.
 * @param {Page} page
 */
async function assertTargets(page) {
  const small = await page.$$eval("button, select, input, summary", (all) => all.filter((target) => {
    const { width, height } = target.getBoundingClientRect();
    return target.checkVisibility() && Math.min(width, height) < 44;
  }).map((target) => target.outerHTML));
  assert.deepEqual(small, []);
}

test("every target in Play and Make is large enough, and files that are passed over are named on the first screenful", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
    await assertTargets(page);
    await choose(page, { "pit.txt": `P...G\n${"##.##\n".repeat(5)}#####`, "notes.txt": "make the pit wider" });
    await waitForText(page, "#notice", /Passed over notes\.txt/);
    assert.equal((await page.locator("#notice").boundingBox())?.y, 0);
    await page.tap("#add");
    await page.waitForSelector("#order .trap");
    await assertTargets(page);
    await page.tap("#to-sprites");
    await assertTargets(page);
  }, PHONE));

test("touch buttons work the menu and the player, and a thumb can roll across them", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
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
      // The hint unfolds again when its words change.
      await frames(page, 30);
      return (await pixelsOf(page, WHITE)).count;
    };
    const [button, key] = [await whitePixelsWith("Jump"), await whitePixelsWith("↑", "Shift")];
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
