// The player's levels: each keeps its identity through every view, tab and button.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box, waitForBoxText, click, COIN, enterRoom, fillStorage, frames, paint, pixelsOf, press, waitForScreen, waitForText, secondTab, showsCoins, countSolids, started, storedLevels, until, visit, withPage,
} from "./browser.js";
import { ADDRESS, CAMPAIGN, ROOM, ROOM_OF_COINS } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const [A, B] = [`name: A\n${ROOM}`, `name: B\n${ROOM_OF_COINS}`];

/** @param {Page} page */
const listed = (page) => page.locator("#levels option").allTextContents();

test("paint in one tab and typing in another both stay", () =>
  withPage(async (page) => {
    await visit(page);
    await page.fill("#source", A);
    const other = await secondTab(page);
    await other.selectOption("#levels", { label: "1. A" });
    await click(page, "Paint");
    const painted = await paint(page);
    await waitForBoxText(other, painted);
    await other.locator("#source").press("Control+End");
    await other.keyboard.type(";");
    await waitForBoxText(page, `${painted};`);
    assert.deepEqual(await storedLevels(page), [`${painted};`]);
  }));

test("a version that this tab has not heard of is not written over", () =>
  withPage(async (page) => {
    await visit(page);
    await page.fill("#source", A);
    // A tab gets no event for its own write, just as one that is asleep gets none.
    await page.evaluate((text) => localStorage.setItem(Object.keys(localStorage)[0], text), B);
    await press(page, "#");
    assert.deepEqual(await storedLevels(page), [B, `${A}#`]);
  }));

test("paint stays on its own level through a switch, and Test level plays it", () =>
  withPage(async (page) => {
    await visit(page);
    for (const text of [B, A]) await page.fill("#source", text);
    await click(page, "Paint");
    const paintedA = await paint(page);
    await page.selectOption("#levels", { label: "1. B" });
    await until("the editor shows the coins", async () => (await pixelsOf(page, COIN)).count > 2000);
    const paintedB = await paint(page);
    assert.deepEqual(await storedLevels(page), [paintedB, paintedA]);
    assert.deepEqual([paintedA, paintedB].map((text) => [text[6], countSolids(text)]), [["A", countSolids(A) + 1], ["B", countSolids(B) + 1]]);
    await click(page, "Test level");
    await waitForScreen(page, "Play");
    assert.ok(await showsCoins(page));
  }));

test("the editor's undo keeps to its own level through a switch", () =>
  withPage(async (page) => {
    await visit(page);
    for (const text of [B, A]) await page.fill("#source", text);
    await click(page, "Paint");
    const paintedA = await paint(page);
    for (const [label, texts] of [["1. B", [B, paintedA]], ["2. A", [B, A]]]) {
      await page.selectOption("#levels", { label: String(label) });
      await frames(page, 3);
      await page.focus("canvas");
      await press(page, "Control+z");
      assert.deepEqual(await storedLevels(page), texts);
    }
  }));

test("a new level has a character to type over in every cell", () =>
  withPage(async (page) => {
    await visit(page);
    await click(page, "New");
    assert.match(await box(page), /^name: New level(\n\S{16}){16}$/);
  }));

test("text that replaces a new level's leaves no blank level behind, and takes its place in a game", () =>
  withPage(async (page) => {
    await visit(page);
    await click(page, "New");
    await page.fill("#source", A);
    await click(page, "New");
    await click(page, "Add level");
    await page.fill("#source", B);
    await waitForText(page, "#order li > :first-child", /^1\. B$/);
    assert.deepEqual(await storedLevels(page), [A, B]);
  }));

test("New, Duplicate and Rename make levels that are apart, and Delete can be undone after a reload", () =>
  withPage(async (page) => {
    await visit(page);
    await click(page, "New");
    const original = await box(page);
    await click(page, "Duplicate");
    assert.deepEqual(await listed(page), ["2. New level copy", "1. New level"]);
    await click(page, "Rename");
    await page.keyboard.type("<b>$& é\n");
    await click(page, "Rename");
    await press(page, "x", "Escape");
    assert.deepEqual(await listed(page), ["2. <b>$& é", "1. New level"]);
    await click(page, "Paint");
    const copy = await paint(page);
    assert.deepEqual(await storedLevels(page), [original, copy]);

    await click(page, "Delete");
    assert.deepEqual([await box(page), await storedLevels(page)], [original, [original]]);
    await page.reload();
    await started(page);
    await click(page, "Undo delete");
    assert.deepEqual([await box(page), await storedLevels(page)], [copy, [original, copy]]);
  }));

test("each painting of a campaign level is a level of its own", () =>
  withPage(async (page) => {
    await visit(page);
    const copies = [];
    for (const across of [0.5, 0.4]) {
      await click(page, "Play");
      await press(page, "Enter");
      await waitForScreen(page, "Play");
      await waitForBoxText(page, CAMPAIGN[0].text);
      await press(page, "e");
      await waitForScreen(page, "Editor");
      await press(page, "f");
      copies.push(await paint(page, across));
    }
    assert.deepEqual(await storedLevels(page), copies);
  }));

test("the title's editor begins a level, and comes back to it", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
    await press(page, "ArrowDown", "ArrowDown", "Enter");
    const painted = await paint(page);
    await visit(page, ADDRESS);
    await press(page, "ArrowDown", "ArrowDown", "Enter");
    await waitForScreen(page, "Editor");
    assert.deepEqual([await box(page), await storedLevels(page)], [painted, [painted]]);
  }));

test("with storage full a level is not called saved, and is saved once there is room", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await fillStorage(page);
    await click(page, "Paint");
    const painted = await paint(page);
    await waitForText(page, "#save-status", /^Not saved/);
    await waitForText(page, "#notice", /storage is full/);
    assert.ok(await page.evaluate(() => onbeforeunload !== null));
    await page.evaluate(() => localStorage.removeItem("filler"));
    await press(page, "Control+s");
    await waitForText(page, "#save-status", /^Saved/);
    assert.deepEqual(await storedLevels(page), [painted]);
    assert.ok(await page.locator("#notice").isHidden());
  }));

test("with storage forbidden the game plays and says that nothing is kept", () =>
  withPage(async (page) => {
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("forbidden") }));
    await visit(page);
    await page.fill("#source", ROOM_OF_COINS);
    await until("the coins appear", () => showsCoins(page));
    await waitForText(page, "#notice", /storage/);
  }));

test("a level that was typed outlasts the campaign's, and a reload", () =>
  withPage(async (page) => {
    await visit(page);
    await page.fill("#source", `name: Mine\n${ROOM_OF_COINS}`);
    await click(page, "Play");
    await page.keyboard.press("Enter");
    await until("the campaign fills the box", async () => !(await page.inputValue("#source")).includes("Mine"));
    await click(page, "Make");
    await page.locator("#source").press("Space");
    await visit(page);
    await page.selectOption("#levels", { label: "1. Mine" });
    await until("the coins appear", () => showsCoins(page));
  }));

/**
 * Paints a sign in a new room, and types its words with no Enter.
 * @param {Page} page
 */
async function beginSign(page) {
  await enterRoom(page);
  await click(page, "Paint");
  await waitForScreen(page, "Editor");
  // The palette is in the order of the list of characters.
  const place = (await page.locator("#glyphs li").allTextContents()).indexOf("! sign");
  for (const key of `1${"]".repeat(place - 1)}`) await page.keyboard.press(key);
  assert.match(await paint(page), /!/);
  await press(page, "H", "i");
}

test("a painted sign and its words are saved and shared before Enter is pressed", () =>
  withPage(async (page) => {
    await beginSign(page);
    await click(page, "Copy a link");
    const [link, text] = [await page.inputValue("#link"), await box(page)];
    assert.match(text, /sign, Hi/);
    await page.reload();
    await started(page);
    assert.deepEqual([await box(page), await storedLevels(page)], [text, [text]]);
    await page.evaluate(() => localStorage.clear());
    await visit(page, link);
    await waitForBoxText(page, text);
  }));

test("Esc takes a sign's words out of storage again", () =>
  withPage(async (page) => {
    await beginSign(page);
    await press(page, "Escape");
    assert.deepEqual((await storedLevels(page)).map((text) => [text.includes("!"), text.includes("Hi")]), [[true, false]]);
  }));

test("the editor follows the box while a sign's words are being typed", () =>
  withPage(async (page) => {
    await beginSign(page);
    await page.locator("#source").press("Control+End");
    const before = (await pixelsOf(page, COIN)).count;
    await page.keyboard.insertText(`\n${"oooooooooooooooo\n".repeat(4)}`);
    await until("the editor shows the coins", async () => (await pixelsOf(page, COIN)).count > before + 500);
    assert.match(String(await storedLevels(page)), /sign, Hi.*o{16}/s);
    // In a smaller window the sign's panel would cover the coins.
  }, { viewport: { width: 1700, height: 760 } }));

test("a new name is kept if the page is reloaded before Enter", () =>
  withPage(async (page) => {
    await visit(page);
    await page.fill("#source", A);
    await click(page, "Rename");
    await page.keyboard.type("Late");
    await page.reload();
    await started(page);
    assert.deepEqual(await storedLevels(page), [`name: Late\n${ROOM}`]);
  }));
