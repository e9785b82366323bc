// The text box: typing, errors, pasting and undo.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box, click, COIN, enterRoom, frames, paint, pixelsOf, pointAt, press, waitForScreen, waitForText, showsCoins, countSolids, storedLevels, until, visit, withPage,
} from "./browser.js";
import { EVERYTHING, linkTo, ROOM, ROOM_OF_COINS, solve } from "./site.js";

const GREEN = 0x00e436;
const [A, B] = [`name: A\n${ROOM}`, `name: B\n${ROOM_OF_COINS}`];

test("typing reloads the level, and an error shows beside the box", () =>
  withPage(async (page) => {
    await enterRoom(page);
    assert.ok(!(await showsCoins(page)));
    await page.fill("#source", ROOM_OF_COINS);
    await until("the coins appear", () => showsCoins(page));
    await page.keyboard.type("?");
    await waitForText(page, "#level-status", /Line 16, column 17: unknown glyph/);
    await page.keyboard.press("Backspace");
    await waitForText(page, "#level-status", /16 × 16 cells/);
    for (const key of ["Control+a", "Control+x"]) await page.keyboard.press(key);
    assert.equal(await box(page), "");
    await page.keyboard.press("Control+v");
    assert.equal(await box(page), ROOM_OF_COINS);
    assert.deepEqual(await storedLevels(page), [ROOM_OF_COINS]);
  }));

test("a level or a replay pasted over the box is a new one, and the first stays", () =>
  withPage(async (page) => {
    const { replay } = solve(EVERYTHING);
    await visit(page);
    for (const text of [A, B, replay]) await page.fill("#source", text);
    assert.deepEqual(await storedLevels(page), [A, B, replay]);
    await press(page, "Control+z");
    assert.equal(await box(page), B);
    await press(page, "Control+a", "Delete", "P");
    assert.deepEqual(await storedLevels(page), [A, B, replay, "P"]);
  }));

test("undo in the box keeps to one level, and takes paint back too", () =>
  withPage(async (page) => {
    await visit(page);
    for (const text of [A, B]) await page.fill("#source", text);
    await press(page, "#");
    await page.selectOption("#levels", { label: "1. A" });
    await click(page, "Paint");
    const painted = await paint(page);
    await page.focus("#source");
    await press(page, "Control+z");
    assert.deepEqual(await storedLevels(page), [A, `${B}#`]);
    await press(page, "Control+Shift+z");
    assert.deepEqual(await storedLevels(page), [painted, `${B}#`]);
    await page.selectOption("#levels", { label: "2. B" });
    await page.focus("#source");
    await press(page, "Control+z");
    assert.deepEqual(await storedLevels(page), [painted, B]);
  }));

test("an error far along a wide row is marked, and a click goes to it", () =>
  withPage(async (page) => {
    const text = `P${".".repeat(150)}?${".".repeat(50)}\n${"#".repeat(202)}`;
    await visit(page, linkTo(text));
    await waitForText(page, "#level-status mark", /^\?$/);
    await page.click("#level-status mark");
    const caret = await page.$eval("textarea", (area) => ({ at: area.selectionStart, scrolled: area.scrollLeft / area.scrollWidth }));
    assert.equal(caret.at, text.indexOf("?"));
    assert.ok(caret.scrolled > 0.6 && caret.scrolled < 0.75, `scrolled to ${caret.scrolled}`);
  }));

test("each line has its number beside it as the box scrolls, and an error's is marked", () =>
  withPage(async (page) => {
    await visit(page, linkTo(`${".\n".repeat(97)}P?\n##`));
    await waitForText(page, "#line-numbers mark", /^98\s$/);
    await page.click("#level-status mark");
    await frames(page, 3);
    const [numbers, text] = await page.$$eval("#text-box > *", (all) => all.map((part) => [part.scrollTop, getComputedStyle(part).lineHeight, getComputedStyle(part).paddingTop]));
    assert.ok(Number(text[0]) > 1000);
    assert.deepEqual(numbers, text);
    await press(page, "Delete", "Enter");
    await waitForText(page, "#line-numbers", /\b100\s$/);
    assert.equal(await page.locator("#line-numbers mark").count(), 0);
  }));

test("the first edit brings the solver's verdict, beside the picture", () =>
  withPage(async (page) => {
    // Nothing in this theme is green.
    const text = `theme: works\n${ROOM.replace("P.............", "P..........G..")}`;
    await visit(page, linkTo(text));
    await waitForScreen(page, "Play");
    const plain = (await pixelsOf(page, GREEN)).count;
    await click(page, "Lab");
    await page.locator("#source").press("Control+End");
    await press(page, "#");
    await waitForScreen(page, "Play");
    await until("the verdict shows", async () => (await pixelsOf(page, GREEN)).count > plain + 150);
    // The canvas is nearly square, so the picture has shrunk to 384 pixels and moved to its right edge.
    const margin = (await page.evaluate(() => canvas.width)) - 384;
    assert.ok((await pixelsOf(page, GREEN)).x < margin, "the verdict is left of the picture");
  }));

test("an emptied box can be painted", () =>
  withPage(async (page) => {
    await visit(page);
    await page.fill("#source", "");
    await click(page, "Paint");
    assert.deepEqual([await paint(page)], await storedLevels(page));
  }));

test("the editor follows typing, and waits while the text has an error", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await click(page, "Paint");
    await page.locator("#source").press("Control+End");
    await press(page, "?");
    await page.waitForSelector("#editor-blocked");
    await page.mouse.click(...(await pointAt(page)));
    await page.focus("#source");
    await press(page, "Backspace", "Control+Home", "o");
    await page.waitForSelector("#editor-blocked", { state: "hidden" });
    await frames(page, 20);
    const painted = await paint(page);
    assert.deepEqual([painted[0], countSolids(painted)], ["o", countSolids(ROOM) + 1]);
  }));

test("a level with no name is Untitled in the picture, as it is in the list", () =>
  withPage(async (page) => {
    // In a room with no coins, only the level's name has their color.
    const nameOf = async (/** @type {string} */ text) => {
      await visit(page, linkTo(text));
      await until("the name appears", async () => (await pixelsOf(page, COIN)).count > 0);
      await frames(page, 30);
      return pixelsOf(page, COIN);
    };
    assert.deepEqual(await nameOf(ROOM), await nameOf(`name: Untitled\n${ROOM}`));
    assert.match(await page.locator("#levels").innerText(), /Untitled/);
  }));
