// Test helpers that make files, give them to the hosted page, and take its downloads.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { crc32, deflateSync } from "node:zlib";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Record<string, string | Buffer>} Files */

const scratch = mkdtempSync(path.join(tmpdir(), "snap8-"));
after(() => rmSync(scratch, { recursive: true }));

/**
 * Writes files into a new folder, and gives its path.
 * @param {Files} files
 */
export function folderOf(files) {
  const folder = mkdtempSync(path.join(scratch, "files-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

/**
 * A zip of these files, by another program than snap8.
 * @param {Files} files
 */
export function zipOf(files) {
  const [cwd, tops] = [folderOf(files), new Set(Object.keys(files).map((name) => name.split("/")[0]))];
  execFileSync("python3", ["-m", "zipfile", "--create", "all.zip", ...tops], { cwd });
  return readFileSync(path.join(cwd, "all.zip"));
}

/**
 * Unpacks a zip with another program than snap8, and gives the folder.
 * @param {string} zip
 */
export function unzip(zip) {
  const folder = folderOf({});
  execFileSync("python3", ["-m", "zipfile", "--extract", zip, folder]);
  return folder;
}

/**
 * A PNG that is clear but for a square of one colour in its top left corner.
 * @param {number} side
 * @param {number} color as 0xRRGGBB
 */
export function squarePng(side, color, square = side) {
  const rows = Buffer.alloc(side * (1 + 4 * side));
  for (let index = 0; index < square * square; index++) {
    rows.writeUInt32BE(color * 256 + 255, Math.floor(index / square) * (1 + 4 * side) + 1 + 4 * (index % square));
  }
  const number = (/** @type {number} */ value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (/** @type {string} */ kind, /** @type {Buffer} */ data) => {
    const body = Buffer.concat([Buffer.from(kind), data]);
    return [number(data.length), body, number(crc32(body))];
  };
  const header = Buffer.concat([number(side), number(side), Buffer.from([8, 6, 0, 0, 0])]);
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunk("IHDR", header), ...chunk("IDAT", deflateSync(rows)), ...chunk("IEND", Buffer.alloc(0))]);
}

/**
 * Chooses files with the page's Open button.
 * @param {Page} page
 * @param {Files} files
 */
export function choose(page, files, picker = "#files") {
  return page.setInputFiles(picker, Object.entries(files).map(([name, contents]) => ({ name, mimeType: "", buffer: Buffer.from(contents) })));
}

/**
 * Drags files or folders from the disk onto the game.
 * @param {Page} page
 * @param {string[]} files
 */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

/**
 * Presses a button, and gives the path of what it downloads.
 * @param {Page} page
 * @param {string} name
 */
export async function downloadBy(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name, exact: true }).click()]);
  const file = path.join(folderOf({}), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/**
 * The names in the game panel's list of levels.
 * @param {Page} page
 */
export const order = (page) => page.locator("#order li > :first-child").allTextContents();
