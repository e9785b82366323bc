// Serves the built site on loopback, and opens it in Chromium as a player would.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const SITE = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "site");
/** The site must work from any folder of a host. */
const FOLDER = "/some/deep/folder/";
/** There is none for .wasm, as on many hosts. @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE = 30_000;

const server = createServer((request, response) => {
  const name = request.url === FOLDER ? "index.html" : readdirSync(SITE).find((name) => request.url === FOLDER + name);
  if (!name) return void response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
  response.end(readFileSync(path.join(SITE, name)));
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const ADDRESS = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${FOLDER}`;

const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium")).find(existsSync);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"],
});

export async function shutDown() {
  await browser.close();
  server.close();
}

/**
 * Runs `use` on a new page with empty storage. It fails on any console error, and on any request
 * that leaves the site's folder.
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export async function withPage(use, device = { viewport: { width: 1100, height: 560 } }) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  // miniquad reports a panic with `console.log`. Only the software renderer's advice is let by.
  context.on("console", (message) => /GL Driver Message.*Performance/.test(message.text()) || faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("request", (request) => request.url().startsWith(ADDRESS) || faults.push(`asked for ${request.url()}`));
  try {
    await use(await context.newPage());
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * Loads the page afresh, and waits for the game's first frames.
 * @param {Page} page
 */
export async function visit(page, address = ADDRESS) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForSelector("#glyphs li");
  await frames(page, 3);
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
 * Waits until `holds` does.
 * @param {string} what
 * @param {() => Promise<unknown>} holds
 */
export async function until(what, holds) {
  for (const deadline = Date.now() + PATIENCE; !(await holds()); await sleep(30)) {
    assert.ok(Date.now() < deadline, `never happened: ${what}`);
  }
}

/**
 * How many of the canvas's pixels have a colour, and where their middle is.
 * @param {Page} page
 * @param {number} colour as 0xRRGGBB
 * @returns {Promise<{count: number, x: number, y: number}>}
 */
export function pixelsOf(page, colour) {
  return page.evaluate(async (colour) => {
    // The picture can be read only just after the game has drawn it.
    await new Promise(requestAnimationFrame);
    const { width, height } = canvas;
    const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    let [count, x, y] = [0, 0, 0];
    for (let index = 0; index < width * height; index++) {
      if (((data[4 * index] << 16) | (data[4 * index + 1] << 8) | data[4 * index + 2]) !== colour) continue;
      count++;
      x += index % width;
      y += Math.floor(index / width);
    }
    return { count, x: x / count, y: y / count };
  }, colour);
}
