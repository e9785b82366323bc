// The download, and what the game does on a page as it does in a window.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "node:test";
import { click, COIN, enterRoom, frames, pixelsOf, waitForScreen, waitForText, SKY, until, visit, watchCanvas, WHITE, withPage } from "./browser.js";
import { ADDRESS, EVERYTHING, linkTo, ROOM, SITE, SITE_FILES, solve } from "./site.js";

test("all that the page loads is under 1.2 MB gzipped", () =>
  withPage(async (page) => {
    // A browser with no window asks for no icon.
    const names = new Set(["icon.svg"]);
    page.on("request", (request) => names.add(request.url().slice(ADDRESS.length) || "index.html"));
    await visit(page, ADDRESS);
    assert.ok(names.has("snap8.wasm"));
    const size = [...names].reduce((sum, name) => sum + gzipSync(readFileSync(path.join(SITE, name))).length, 0);
    assert.ok(size < 1_200_000, `${size} bytes`);
  }));

test("the zip holds the site's files", () => {
  const listing = execFileSync("python3", ["-m", "zipfile", "--list", path.join(SITE, "../snap8-web.zip")], { encoding: "utf8" });
  assert.deepEqual(listing.trim().split("\n").slice(1).map((line) => line.split(" ")[0]).sort(), SITE_FILES.toSorted());
});

test("a replay made by the native build reaches the same checksum, and a changed one does not", () =>
  withPage(async (page) => {
    const { replay, tick, checksum } = solve(EVERYTHING);
    await visit(page);
    await page.fill("#source", replay);
    await waitForText(page, "#level-status", new RegExp(`verified: won at tick ${tick}, checksum ${checksum}`));
    await page.fill("#source", replay.replace(checksum, "00000000"));
    await waitForText(page, "#level-status", new RegExp(`recorded 00000000, now ${checksum}`));
  }));

test("the overlay and the solver draw", () =>
  withPage(async (page) => {
    await visit(page, linkTo(ROOM.replace("P.............", "P..........G..")));
    await frames(page, 30);
    // The level's name and the verdict are yellow too, but higher up.
    const yellowByTheGround = async () => (await pixelsOf(page, COIN, 0.65)).count;
    const plain = await yellowByTheGround();
    await click(page, "Solve");
    await until("the route is dotted in", async () => (await yellowByTheGround()) > plain + 50);
    const sky = await pixelsOf(page, SKY);
    await click(page, "Hitboxes");
    await until("the overlay dims the sky", async () => (await pixelsOf(page, SKY)).count < sky.count / 4);
  }));

test("the Solve and Reach buttons work in the editor too", () =>
  withPage(async (page) => {
    await visit(page, linkTo(ROOM.replace("P.............", "P..........G..")));
    await click(page, "Paint");
    await waitForScreen(page, "Editor");
    assert.ok(await page.getByRole("button", { name: "Restart" }).isDisabled());
    const dots = (await pixelsOf(page, COIN)).count;
    await click(page, "Solve");
    await until("the route is dotted in", async () => (await pixelsOf(page, COIN)).count > dots + 50);
    const changed = await watchCanvas(page);
    await click(page, "Reach");
    await until("the reach is shaded", async () => (await changed()) > 0.02);
  }));

test("the lab opens, and Tab turns its pages", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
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
