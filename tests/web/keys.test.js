// The keyboard in any layout, shared with the browser, and the mouse.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box, waitForBoxText, click, enterRoom, frames, paint, playerX, pointAt, press, waitForScreen, countSolids, until, visit, watchCanvas, withPage,
} from "./browser.js";
import { ADDRESS, linkTo, ROOM } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

/** The bits of the DevTools protocol's modifiers. */
const [CTRL, COMMAND, SHIFT] = [2, 4, 8];

/**
 * Presses the key at a position, which has `key` on it in the layout in use.
 * @param {Page} page
 * @param {string} key
 * @param {string} code
 * @returns {Promise<boolean>} whether the browser may act on it too
 */
async function pressLabelled(page, key, code, modifiers = 0) {
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => addEventListener("keydown", (event) => (document.title = `${!event.defaultPrevented}`), { once: true }));
  for (const type of /** @type {const} */ (["rawKeyDown", "keyUp"])) {
    await session.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
  }
  await frames(page, 3);
  return (await page.title()) === "true";
}

test("keys move the player, do not scroll the page, and do not stick when the text box is clicked", () =>
  withPage(async (page) => {
    const start = await enterRoom(page);
    await page.click("h1");
    await page.evaluate(() => scrollTo(0, 0));
    for (const key of ["ArrowDown", "ArrowDown", "Space", "PageDown"]) await page.keyboard.press(key);
    await page.keyboard.down("ArrowRight");
    await until("the player runs right", async () => (await playerX(page)) > start + 10);
    assert.deepEqual(await page.evaluate(() => [scrollY, document.body.scrollHeight > innerHeight]), [0, true]);
    await page.focus("#source");
    await page.keyboard.up("ArrowRight");
    await click(page, "Restart");
    await frames(page, 40);
    assert.ok(Math.abs((await playerX(page)) - start) < 5, "the player stands at the start");
  }, { viewport: { width: 700, height: 500 } }));

test("undo and redo follow the labels on QWERTZ and AZERTY, and work on Cyrillic and with Command", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await click(page, "Paint");
    const painted = await paint(page);
    /** @type {[undo: [string, string], redo: [string, string], modifiers: number][]} */
    const layouts = [
      [["z", "KeyY"], ["y", "KeyZ"], CTRL],
      [["z", "KeyW"], ["y", "KeyY"], CTRL],
      [["я", "KeyZ"], ["н", "KeyY"], CTRL],
      [["z", "KeyZ"], ["y", "KeyY"], COMMAND],
    ];
    for (const [undo, redo, modifiers] of layouts) {
      assert.equal(await pressLabelled(page, ...undo, modifiers), false);
      await until("the paint is undone", async () => countSolids(await box(page)) === countSolids(ROOM));
      assert.equal(await pressLabelled(page, ...redo, modifiers), false);
      await waitForBoxText(page, painted);
    }
    // Command+S does not take up the Select tool, which has S.
    assert.equal(await pressLabelled(page, "s", "KeyS", COMMAND), false);
    assert.equal(countSolids(await paint(page, 0.4)), countSolids(ROOM) + 2);
  }));

test("on AZERTY, Ctrl+A selects the level and not the page, and the digits choose tiles", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await click(page, "Paint");
    assert.equal(await pressLabelled(page, "a", "KeyQ", CTRL), false);
    await press(page, "Delete");
    await until("the level is cleared", async () => countSolids(await box(page)) === 0);
    await pressLabelled(page, "é", "Digit2");
    assert.equal(countSolids(await paint(page)), 0);
    await pressLabelled(page, "&", "Digit1");
    assert.equal(countSolids(await paint(page)), 1);
  }));

test("keys that the released page stored by their places stay there on AZERTY", () =>
  withPage(async (page) => {
    const options = JSON.stringify({ format: 1, keys: { chosen: { left: "A" }, up_jumps: true } });
    await page.addInitScript((options) => location.host && localStorage.setItem("snap8/options.json", options), options);
    const start = await enterRoom(page);
    await until("the player runs left", async () => {
      await pressLabelled(page, "q", "KeyA");
      return (await playerX(page)) < start - 3;
    });
  }));

test("/ opens the editor's help, wherever the layout has it", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await click(page, "Paint");
    await frames(page, 5);
    const changed = await watchCanvas(page);
    for (const [code, modifiers] of /** @type {const} */ ([["Slash", 0], ["Digit7", SHIFT], ["Period", SHIFT]])) {
      await pressLabelled(page, "/", code, modifiers);
      await until("the help covers the level", async () => (await changed()) > 0.2);
      await press(page, "Escape");
      await until("the help is gone", async () => (await changed()) < 0.1);
    }
  }));

test("in play the browser's shortcuts are the browser's alone, and Ctrl+Z is nobody's", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await page.locator("#source").press("o");
    const typed = await box(page);
    await press(page, "Escape");
    for (const letter of ["L", "E", "H"]) {
      for (const modifiers of [CTRL, COMMAND]) assert.ok(await pressLabelled(page, letter.toLowerCase(), `Key${letter}`, modifiers));
    }
    assert.ok(await pressLabelled(page, "AudioVolumeUp", "AudioVolumeUp"));
    await press(page, "Control+z", "Control+a");
    assert.deepEqual([await page.getAttribute("body", "data-screen"), await box(page)], ["Play", typed]);
    assert.equal(await page.evaluate(() => String(getSelection())), "");
  }));

test("a drag goes on when the pointer comes back held, and ends when it is released outside", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await click(page, "Paint");
    const moveTo = async (/** @type {number} */ across, /** @type {number} */ down) => {
      await page.mouse.move(...(await pointAt(page, across, down)));
      await frames(page, 2);
    };
    const paintedRows = async () => (await box(page)).split("\n").filter((row) => row.includes("#")).length - 3;
    await moveTo(0.5, 0.3);
    await page.mouse.down();
    for (const [across, down] of [[1.1, 0.3], [0.5, 0.3], [0.5, 0.5], [1.1, 0.5]]) await moveTo(across, down);
    await page.mouse.up();
    await until("the stroke is finished", async () => (await paintedRows()) > 2);
    const painted = await box(page);
    for (const down of [0.6, 0.2]) await moveTo(0.4, down);
    await click(page, "Test level");
    assert.equal(await box(page), painted);
  }));

test("Play lists the keys, and they reach the game while the list is open", () =>
  withPage(async (page) => {
    await visit(page, linkTo(ROOM, ADDRESS));
    await page.getByText("More keys").click();
    for (const [key, screen] of [["L", "Lab"], ["E", "Editor"]]) {
      assert.match(await page.locator(`#keys dt:has(:text-is("${key}")) + dd`).innerText(), new RegExp(screen, "i"));
      await press(page, key.toLowerCase());
      await waitForScreen(page, screen);
      await press(page, "Escape");
      await waitForScreen(page, "Play");
    }
  }));
