// Test helpers that open the built site in Chromium, send it input, and read its canvas and storage.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { ADDRESS, linkTo, MAKE, ROOM } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const TIMEOUT = 60_000;
/** In the meadow only the player's face has this color, and only coins have that. */
export const [FACE, COIN] = [0xffccaa, 0xffec27];
export const [SKY, WHITE] = [0x29adff, 0xfff1e8];

/** @param {string} program */
export function onPath(program) {
  return (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, program)).find(existsSync);
}

/** @type {import("playwright-core").Browser | undefined} */
let browser;
after(() => browser?.close());

function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"],
  });
}

/** Runs in the page, and logs each text that is put in it with an option, a command or a terminal's label. */
function reportCommandLineText() {
  const commandLine = /(^|[\s`(])--[a-z]|\bsnap8 (play|run|edit|new|check|solve|convert|export|verify|lab)\b|`snap8 replay`|\bcargo |^(help|way in): |^ *\^$/m;
  new MutationObserver((changes) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      const isShown = node.parentElement?.closest("body") && !node.parentElement.closest("script") && node.nodeName !== "SCRIPT";
      if (isShown && commandLine.test(node.textContent ?? "")) console.error(`command-line text: ${node.textContent}`);
    }
  }).observe(document, { childList: true, subtree: true });
}

/**
 * Runs `use` on a new page with empty storage. It fails on any console error, on any request that
 * leaves the site's folder, and if the page shows command-line text at any moment.
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export async function withPage(use, device = { viewport: { width: 1280, height: 660 } }) {
  browser ??= await launch();
  const context = await browser.newContext(device);
  context.setDefaultTimeout(TIMEOUT);
  /** @type {string[]} */
  const errors = [];
  // miniquad reports a panic with `console.log`. Only the software renderer's advice is ignored.
  context.on("console", (message) => /GL Driver Message.*Performance/.test(message.text()) || errors.push(message.text()));
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on("request", (request) => [ADDRESS, "file:", "data:", "blob:"].some((start) => request.url().startsWith(start)) || errors.push(`asked for ${request.url()}`));
  await context.addInitScript(reportCommandLineText);
  try {
    await use(await context.newPage());
  } finally {
    await context.close();
    assert.deepEqual(errors, []);
  }
}

/**
 * Loads the page afresh, by default in Make, and waits for the game's first frames.
 * @param {Page} page
 */
export async function visit(page, address = MAKE) {
  await page.goto("about:blank");
  await page.goto(address);
  await started(page);
}

/** @param {Page} page */
export async function started(page) {
  await page.waitForSelector("[data-screen]");
  await frames(page, 3);
}

/**
 * Opens the page in a second tab, which shares the first one's storage.
 * @param {Page} page
 */
export async function secondTab(page) {
  const other = await page.context().newPage();
  await visit(other);
  return other;
}

/**
 * @param {Page} page
 * @param {number} count
 */
export function frames(page, count) {
  return page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/**
 * Polls until `holds` is true. `what` describes it for the failure message.
 * @param {string} what
 * @param {() => Promise<unknown>} holds
 */
export async function until(what, holds) {
  for (const deadline = Date.now() + TIMEOUT; !(await holds()); await sleep(30)) {
    assert.ok(Date.now() < deadline, `never happened: ${what}`);
  }
}

/**
 * How many of the canvas's pixels have a color, and where their middle is.
 * @param {Page} page
 * @param {number} color as 0xRRGGBB
 * @param {number} [top] the share of the canvas's height to pass over
 * @returns {Promise<{count: number, x: number, y: number}>}
 */
export function pixelsOf(page, color, top = 0) {
  return page.evaluate(async ([color, top]) => {
    // The canvas can be read only just after the engine has drawn it.
    await new Promise(requestAnimationFrame);
    const { width, height } = canvas;
    const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    let [count, x, y] = [0, 0, 0];
    for (let index = width * Math.floor(top * height); index < width * height; index++) {
      if (((data[4 * index] << 16) | (data[4 * index + 1] << 8) | data[4 * index + 2]) !== color) continue;
      count++;
      x += index % width;
      y += Math.floor(index / width);
    }
    return { count, x: x / count, y: y / count };
  }, [color, top]);
}

/**
 * Remembers the canvas, and gives a function that says what share of it has changed since.
 * @param {Page} page
 */
export async function watchCanvas(page) {
  const watcher = await page.evaluateHandle(async () => {
    const look = async () => {
      await new Promise(requestAnimationFrame);
      const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(canvas.width, canvas.height).getContext("2d"));
      copy.drawImage(canvas, 0, 0);
      return new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    };
    const first = await look();
    return async () => (await look()).filter((pixel, index) => pixel !== first[index]).length / first.length;
  });
  return () => watcher.evaluate((changed) => changed());
}

/** @param {Page} page */
export const playerX = async (page) => (await pixelsOf(page, FACE)).x;
/** @param {Page} page */
export const showsCoins = async (page) => (await pixelsOf(page, COIN)).count > 3000;
/** @type {(page: Page, screen: string) => Promise<unknown>} */
export const waitForScreen = (page, screen) => page.waitForSelector(`[data-screen=${screen}]`);
/** @type {(page: Page, selector: string, pattern: RegExp) => Promise<void>} */
export const waitForText = (page, selector, pattern) => page.locator(selector, { hasText: pattern }).waitFor();
/** @type {(page: Page, key: string) => Promise<string | null>} */
export const stored = (page, key) => page.evaluate((key) => localStorage.getItem(key), key);
/** @param {Page} page */
export const box = (page) => page.inputValue("#source");
/** @type {(page: Page, text: string) => Promise<void>} */
export const waitForBoxText = (page, text) => until(`the box holds\n${text}`, async () => (await box(page)) === text);
/** @param {string} text */
export const countSolids = (text) => text.split("#").length - 1;

/**
 * The texts of the levels in storage, the oldest first.
 * @param {Page} page
 */
export function storedLevels(page) {
  return page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("snap8-draft1-")).sort().map((key) => String(localStorage[key])));
}

/**
 * Presses a button of the page.
 * @param {Page} page
 * @param {string} name without its key
 */
export async function click(page, name) {
  await page.getByRole("button", { name: new RegExp(`^${name}( .)?$`) }).click();
  await frames(page, 3);
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page, 3);
  }
}

/**
 * Opens a level with one player in it, and gives where the player is.
 * @param {Page} page
 */
export async function enterRoom(page) {
  await visit(page, linkTo(ROOM));
  await until("the player is at the start", async () => (await playerX(page)) > 0);
  return playerX(page);
}

/**
 * A point of the canvas, as fractions of its size.
 * @param {Page} page
 * @returns {Promise<[number, number]>}
 */
export async function pointAt(page, across = 0.5, down = 0.5) {
  const { x, y, width, height } = (await page.locator("canvas").boundingBox()) ?? assert.fail();
  return [x + across * width, y + down * height];
}

/**
 * Paints one cell in the editor, and gives the level's text with it.
 * @param {Page} page
 */
export async function paint(page, across = 0.5) {
  await waitForScreen(page, "Editor");
  await frames(page, 3);
  const before = await box(page);
  await page.mouse.click(...(await pointAt(page, across)));
  await until("the paint is in the box", async () => (await box(page)) !== before);
  return box(page);
}

/**
 * Leaves no room in storage for another character.
 * @param {Page} page
 */
export function fillStorage(page) {
  return page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
}
