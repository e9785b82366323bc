// Plays the built page in Chromium. .ci/web builds it first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { ADDRESS, ROOT, SITE, frames, pixelsOf, shutDown, until, visit, withPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** In the meadow only the player's face has this colour, and only coins have that. */
const FACE = 0xffccaa;
const COIN = 0xffec27;
const [SKY, WHITE] = [0x29adff, 0xfff1e8];
const ROOM = `${".\n".repeat(12)}..P.............\n################\n################\n################`;
const ROOM_OF_COINS = ROOM.replace(".\n".repeat(12), ".\n".repeat(4) + "oooooooooooooooo\n".repeat(4) + ".\n".repeat(4));
/** Every kind of thing that moves, above a corridor that takes a few seconds. */
const EVERYTHING = `################################
#.B.....+..*..+...../..........#
#}....................+........#
#.............................{#
#.W...C...--....+.....|........#
################################
#.........................D....#
#P..o..~~~...^...%%..K....D...G#
################################`;

after(shutDown);

/** @param {string | Buffer} text */
const linkTo = (text) => `${ADDRESS}#level1=${deflateSync(text).toString("base64url")}`;
/** @param {Page} page */
const playerX = async (page) => (await pixelsOf(page, FACE)).x;
/** @param {Page} page */
const showsCoins = async (page) => (await pixelsOf(page, COIN)).count > 3000;
/** @type {(page: Page, selector: string, pattern: RegExp) => Promise<void>} */
const reads = (page, selector, pattern) => page.locator(selector, { hasText: pattern }).waitFor();
/** @type {(page: Page, key: string) => Promise<string | null>} */
const stored = (page, key) => page.evaluate((key) => localStorage.getItem(key), key);
/** @type {(page: Page, name: string) => Promise<void>} */
const click = async (page, name) => {
  await page.getByRole("button", { name }).click();
  await frames(page, 3);
};

/**
 * Opens a level with one player in it, and gives where the player is.
 * @param {Page} page
 */
async function enterRoom(page) {
  await visit(page, linkTo(ROOM));
  await until("the player is at the start", async () => (await playerX(page)) > 0);
  return playerX(page);
}

test("the download is under 600 KB gzipped, and the zip holds the same files", () => {
  const names = readdirSync(SITE);
  const size = names.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(SITE, name))).length, 0);
  assert.ok(size < 600_000, `${size} bytes`);
  const listing = execFileSync("python3", ["-m", "zipfile", "--list", path.join(SITE, "../snap8-web.zip")], { encoding: "utf8" });
  assert.deepEqual(listing.trim().split("\n").slice(1).map((line) => line.split(" ")[0]).sort(), names.sort());
});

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
  }, { viewport: { width: 1100, height: 420 } }));

test("touch buttons work the menu and the player, and a thumb can roll across them", () =>
  withPage(async (page) => {
    await visit(page);
    for (const control of ["Down", "Down", "Down", "Jump", "Left"]) {
      await page.tap(`[data-controls=${control}]`);
      await frames(page, 3);
    }
    assert.ok(await stored(page, "snap8/options.json"), "an option was changed");
    const start = await enterRoom(page);
    const screen = await page.context().newCDPSession(page);
    /** @type {(type: "touchStart" | "touchMove", control: string) => Promise<unknown>} */
    const touch = async (type, control) => {
      const { x, y } = (await page.locator(`[data-controls="${control}"]`).boundingBox()) ?? assert.fail();
      return screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 20, y: y + 20 }] });
    };
    await touch("touchStart", "Up Right");
    await until("the player runs right", async () => (await playerX(page)) > start + 20);
    await touch("touchMove", "Left");
    await until("the player runs left", async () => (await playerX(page)) < start - 10);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.equal(await page.locator(".down").count(), 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }, PHONE));

test("typing reloads the level, and a fault shows beside the box", () =>
  withPage(async (page) => {
    await enterRoom(page);
    assert.ok(!(await showsCoins(page)));
    await page.fill("#source", ROOM_OF_COINS);
    await until("the coins appear", () => showsCoins(page));
    await page.keyboard.type("?");
    await reads(page, "#verdict", /16:17: unknown glyph/);
    await page.keyboard.press("Backspace");
    await reads(page, "#verdict", /16 × 16 cells/);
    for (const key of ["Control+a", "Control+x"]) await page.keyboard.press(key);
    assert.equal(await page.inputValue("#source"), "");
    await page.keyboard.press("Control+v");
    assert.equal(await page.inputValue("#source"), ROOM_OF_COINS);
  }));

test("a shared link opens its level in another browser, and its text stays text", async () => {
  const text = `name: <img src=x>é\n; </textarea><script>alert(1)</script>\n${ROOM_OF_COINS}`;
  let link = "";
  await withPage(async (page) => {
    await visit(page);
    await page.fill("#source", `<img src=x>\n${ROOM}`);
    await reads(page, "#verdict", /<img src=x>/);
    await page.fill("#source", text);
    await click(page, "Copy a link");
    await page.waitForSelector("#link");
    link = await page.inputValue("#link");
    assert.equal(await page.locator("img").count(), 0);
  });
  await withPage(async (page) => {
    await visit(page, link);
    assert.equal(await page.inputValue("#source"), text);
    await until("the coins appear", () => showsCoins(page));
  });
});

test("a damaged, oversized or newer link gets a message, and the game still starts", () =>
  withPage(async (page) => {
    await visit(page, linkTo(ROOM).slice(0, -5));
    await reads(page, "#notice", /damaged/);
    assert.match(await page.inputValue("#source"), /^name: /m);
    /** @type {[string, RegExp][]} */
    const links = [
      [linkTo(Buffer.alloc(20 << 20, ".")), /too large/],
      [`${ADDRESS}#level1=%%%`, /damaged/],
      [`${ADDRESS}#level1=${"A".repeat(40_000)}`, /too large/],
      [`${ADDRESS}#level2=AAAA`, /newer/],
    ];
    for (const [link, message] of links) {
      await page.goto(link);
      await reads(page, "#notice", message);
    }
    await page.goto(linkTo("P\0#"));
    await reads(page, "#verdict", /1:2/);
  }));

test("a replay made by the native build reaches the same checksum, and a changed one does not", () =>
  withPage(async (page) => {
    const folder = mkdtempSync(path.join(tmpdir(), "snap8-"));
    const [level, file] = [path.join(folder, "level.txt"), path.join(folder, "run.replay")];
    writeFileSync(level, EVERYTHING);
    execFileSync(process.env.SNAP8 ?? path.join(ROOT, "target/debug/snap8"), ["solve", level, "-o", file], { stdio: "pipe" });
    const replay = readFileSync(file, "utf8");
    rmSync(folder, { recursive: true });
    const [, tick, checksum] = /= (\d+) (\w+)\s+end: won/.exec(replay) ?? assert.fail(replay);

    await visit(page);
    await page.fill("#source", replay);
    await reads(page, "#verdict", new RegExp(`verified: won at tick ${tick}, checksum ${checksum}`));
    await page.fill("#source", replay.replace(checksum, "00000000"));
    await reads(page, "#verdict", new RegExp(`recorded 00000000, now ${checksum}`));
  }));

test("progress and options are kept in local storage, and a damaged save is kept aside", () =>
  withPage(async (page) => {
    await visit(page);
    await page.evaluate(() => localStorage.setItem("snap8/progress.json", "{broken"));
    await visit(page);
    assert.equal(await stored(page, "snap8/progress.kept-1.json"), "{broken");
    assert.equal(await stored(page, "snap8/progress.json"), null);

    for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter", "ArrowLeft"]) {
      await page.keyboard.press(key);
      await frames(page, 3);
    }
    const options = JSON.parse((await stored(page, "snap8/options.json")) ?? "");
    assert.equal(options.format, 1);

    const [first, second] = readdirSync(path.join(ROOT, "levels")).sort();
    const progress = { format: 1, levels: { [path.parse(first).name]: { coins: 0, best: null } } };
    await page.evaluate((text) => localStorage.setItem("snap8/progress.json", text), JSON.stringify(progress));
    await visit(page);
    await page.keyboard.press("Enter");
    const expected = readFileSync(path.join(ROOT, "levels", second), "utf8");
    await until("the campaign goes on from the second level", async () => (await page.inputValue("#source")) === expected);
  }));

test("with storage forbidden the game plays and says that nothing is kept", () =>
  withPage(async (page) => {
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("forbidden") }));
    await visit(page);
    await page.fill("#source", ROOM_OF_COINS);
    await until("the coins appear", () => showsCoins(page));
    await reads(page, "#notice", /storage/);
  }));

test("a level that was typed outlasts the campaign's, and a reload", () =>
  withPage(async (page) => {
    await visit(page);
    await page.fill("#source", `name: Mine\n${ROOM_OF_COINS}`);
    await click(page, "Campaign");
    await page.keyboard.press("Enter");
    await until("the campaign fills the box", async () => !(await page.inputValue("#source")).includes("Mine"));
    await page.locator("#source").press("Space");
    await visit(page);
    await page.selectOption("#drafts", { label: "1. Mine" });
    await until("the coins appear", () => showsCoins(page));
  }));

test("the editor saves into the text box", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await click(page, "Paint it");
    await page.click("canvas");
    await until("the page would ask before closing", () => page.evaluate(() => onbeforeunload !== null));
    await page.keyboard.press("Control+s");
    await reads(page, "#verdict", /Saved/);
    assert.equal((await page.inputValue("#source")).split("#").length, ROOM.split("#").length + 1);
  }));

test("the overlay and the solver draw", () =>
  withPage(async (page) => {
    await visit(page, linkTo(ROOM.replace("P.............", "P..........G..")));
    await frames(page, 30);
    const plain = await pixelsOf(page, COIN);
    await click(page, "Solve");
    await until("the route is dotted in", async () => (await pixelsOf(page, COIN)).count > plain.count + 50);
    const sky = await pixelsOf(page, SKY);
    await click(page, "Hitboxes");
    await until("the overlay dims the sky", async () => (await pixelsOf(page, SKY)).count < sky.count / 4);
  }));

test("the lab opens, and Tab turns its pages", () =>
  withPage(async (page) => {
    await visit(page);
    const title = await pixelsOf(page, SKY);
    await click(page, "Lab");
    assert.ok((await pixelsOf(page, SKY)).count < title.count / 4);
    const pictures = new Set();
    for (let tab = 0; tab < 4; tab++) {
      pictures.add((await pixelsOf(page, WHITE)).count);
      await page.keyboard.press("Tab");
      await frames(page, 10);
    }
    assert.equal(pictures.size, 4);
  }));

test("sound starts with the first key, in range and in one unbroken run", () =>
  withPage(async (page) => {
    await page.addInitScript(() => {
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (when = 0) {
        const samples = this.buffer?.getChannelData(0) ?? new Float32Array();
        const peak = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
        performance.mark("sound", { detail: { from: Math.round(when * 48_000), length: samples.length, peak } });
        start.call(this, when);
      };
    });
    /** @returns {Promise<{from: number, length: number, peak: number}[]>} */
    const heard = () => page.evaluate(() => performance.getEntriesByName("sound").map((mark) => /** @type {PerformanceMark} */ (mark).detail));
    await visit(page);
    assert.deepEqual(await heard(), []);
    await page.keyboard.press("ArrowDown");
    await until("the tune plays", async () => (await heard()).length > 60);
    const pieces = await heard();
    const peak = Math.max(...pieces.map((piece) => piece.peak));
    assert.ok(peak > 0.05 && peak < 1, `peak ${peak}`);
    // A busy machine may leave gaps, but pieces never overlap.
    const gaps = pieces.slice(1).map((piece, index) => piece.from - pieces[index].from - pieces[index].length);
    assert.equal(Math.min(...gaps), 0);
  }));

test("a screenshot and a GIF arrive as downloads", () =>
  withPage(async (page) => {
    await enterRoom(page);
    for (const [button, magic] of [["Screenshot", "\x89PNG"], ["GIF", "GIF8"]]) {
      const [download] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
      assert.equal(readFileSync(await download.path()).toString("latin1", 0, 4), magic);
    }
  }));
