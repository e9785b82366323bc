// The page's two places, Play and Make, and what Make offers beside the text box.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { box, click, frames, press, started, storedLevels, until, visit, waitForBoxText, waitForScreen, waitForText, withPage } from "./browser.js";
import { choose, downloadBy, drop, folderOf, squarePng, zipOf } from "./files.js";
import { ADDRESS, CAMPAIGN, linkTo, PROGRAM, ROOM, ROOT } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const [A, B] = ["name: A\nP..G\n####", "name: A\nP.o.G\n#####"];
const CART = "pico-8 cartridge // http://www.pico-8.com\nversion 41\n__gff__\n0001\n__map__\n00000000\n00000002\n01010101\n";

/** @param {Page} page */
const placeOf = (page) => page.getAttribute("body", "data-place");
/** @param {Page} page */
const yellowButtons = (page) => page.locator("button.main:visible").allTextContents();

/**
 * Gives a function that lists the texts that an element has had since now.
 * @param {Page} page
 * @param {string} selector
 */
async function recordTexts(page, selector) {
  const texts = await page.locator(selector).evaluateHandle((element) => {
    /** @type {string[]} */
    const texts = [];
    new MutationObserver(() => texts.push(element.textContent ?? "")).observe(element, { childList: true, subtree: true });
    return texts;
  });
  return async () => [...new Set(await texts.jsonValue())];
}

test("the page opens on the game, and its one yellow button starts the campaign", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
    assert.deepEqual([await yellowButtons(page), await page.isVisible("#source")], [["Start"], false]);
    await press(page, "ArrowDown");
    await page.dblclick("#start");
    await waitForBoxText(page, CAMPAIGN[0].text);
    await frames(page, 5);
    assert.deepEqual([await page.getAttribute("body", "data-screen"), await placeOf(page)], ["Play", "play"]);
    // A look at Make does not end the run.
    for (const place of ["Make", "Play"]) await click(page, place);
    assert.equal(await page.getAttribute("body", "data-screen"), "Play");
  }));

test("a reload stays in its place, Make comes back to the maker's level, and Play to the campaign", () =>
  withPage(async (page) => {
    await visit(page, ADDRESS);
    await click(page, "Make");
    await waitForScreen(page, "Play");
    assert.deepEqual(await yellowButtons(page), ["Test level"]);
    await page.fill("#source", A);
    await page.reload();
    await started(page);
    assert.deepEqual([await placeOf(page), await box(page)], ["make", A]);
    await click(page, "Play");
    await waitForScreen(page, "Title");
    assert.equal(page.url(), ADDRESS);
    await page.reload();
    await started(page);
    await waitForScreen(page, "Title");
    await click(page, "Make");
    await waitForBoxText(page, A);
  }));

test("a link opens in Play, unless its level has an error to show", () =>
  withPage(async (page) => {
    await visit(page, linkTo(ROOM, ADDRESS));
    await waitForScreen(page, "Play");
    assert.equal(await placeOf(page), "play");
    await visit(page, linkTo("P?", ADDRESS));
    await waitForText(page, "#level-status", /unknown glyph/);
  }));

test("on a desktop each place is one screenful, with a wide text box beside the game", () =>
  withPage(async (page) => {
    await visit(page);
    await click(page, "Add level");
    // The last two are a 1920x1080 screen at 150%, and a small frame on itch.io.
    for (const [width, height, textWidth] of [[1280, 800, 400], [1366, 657, 440], [1920, 970, 700], [1280, 610, 400], [960, 610, 250]]) {
      await page.setViewportSize({ width, height });
      const [levels, text, game] = await Promise.all(["#order", "#source", "canvas"].map(async (part) => (await page.locator(part).boundingBox()) ?? assert.fail()));
      assert.ok(levels.x + levels.width <= text.x && text.x + text.width <= game.x && text.width >= textWidth, JSON.stringify([levels, text, game]));
      for (const place of ["Play", "Make"]) {
        await click(page, place);
        assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [width, height]);
        assert.ok(await page.$$eval(".column", (all) => all.every((column) => column.scrollWidth <= column.clientWidth)));
      }
    }
  }));

test("every example can be finished and has no trap, and one is stored only once it is changed", () =>
  withPage(async (page) => {
    const report = execFileSync(PROGRAM, ["check", "--solve", "--traps", "--timeout", "120", path.join(ROOT, "assets/examples")], { encoding: "utf8" });
    await visit(page);
    assert.equal(report.match(/finishable in .*no trap found/g)?.length, await page.locator("#examples [label=Examples] option").count());
    await page.selectOption("#examples", { label: "First Steps" });
    await waitForBoxText(page, CAMPAIGN[0].text);
    await page.selectOption("#examples", { label: "Key and door" });
    const text = readFileSync(path.join(ROOT, "assets/examples/2-key-and-door.txt"), "utf8");
    assert.deepEqual([await box(page), await storedLevels(page)], [text, []]);
    await page.locator("#source").press(";");
    assert.deepEqual(await storedLevels(page), [`;${text}`]);
  }));

test("the sheet is shown with the names of its blocks, and the maker's own takes its place", () =>
  withPage(async (page) => {
    const imageOf = (/** @type {string} */ name) => page.locator("figure", { hasText: new RegExp(`^${name}$`) }).evaluate((figure) => {
      const { backgroundImage, backgroundPosition, backgroundSize, width, height } = getComputedStyle(figure, "::before");
      return { url: backgroundImage.split(",")[0], sheetWidth: Number.parseInt(backgroundSize, 10), area: `${backgroundPosition.split(",")[0]} ${width} ${height}` };
    });
    await visit(page);
    await click(page, "Sprites");
    // At this width a pixel is 3 px.
    const coin = await imageOf("coin");
    assert.deepEqual([coin.area, (await imageOf("backdrop")).area], ["-192px -144px 96px 24px", "0px -240px 384px 144px"]);
    assert.deepEqual([coin.sheetWidth, (await imageOf("switch")).area], [768, "-384px 0px 48px 24px"]);
    const own = squarePng(128, 0x12ab9c, 8);
    await choose(page, { "mine.png": own }, "#sheet-file");
    await until("the image is another", async () => (await imageOf("coin")).url !== coin.url);
    assert.equal((await imageOf("coin")).sheetWidth, 384);
    assert.ok(readFileSync(await downloadBy(page, "Download sheet")).equals(own));
  }));

test("a drop and a download say how far they have come", () =>
  withPage(async (page) => {
    await visit(page);
    const [dropping, downloading] = [await recordTexts(page, "#drop-progress"), await recordTexts(page, "#download-progress")];
    await drop(page, folderOf({ "game.toml": 'format = 1\ntitle = "Two"', "levels/a.txt": A, "levels/b.txt": B }));
    await downloadBy(page, "HTML file");
    await waitForText(page, "#game-message", /^Downloaded/);
    assert.deepEqual((await dropping()).slice(-5), ["Reading file 1 of 3…", "Reading file 2 of 3…", "Reading file 3 of 3…", "Opening 3 files…", ""]);
    for (const text of ["Solving level 2 of 2…", "Preparing the download…"]) assert.ok((await downloading()).includes(text), text);
    assert.equal(await page.locator("progress:visible").count(), 0);
  }));

test("lasting storage is asked for once there is work, and a maker who is refused it can take their levels away and back", async () => {
  for (const isGranted of [true, false]) {
    await withPage(async (page) => {
      await page.addInitScript((isGranted) => {
        if (navigator.storage) navigator.storage.persist = async () => Boolean(performance.mark("persist")) && isGranted;
      }, isGranted);
      const timesAsked = () => page.evaluate(() => performance.getEntriesByName("persist").length);
      await visit(page);
      assert.deepEqual([await timesAsked(), await page.isVisible("#may-not-last")], [0, false]);
      for (const text of [A, B]) await page.fill("#source", text);
      await frames(page, 3);
      assert.deepEqual([await timesAsked(), await page.isVisible("#may-not-last")], [1, !isGranted]);
      if (isGranted) return;
      await click(page, "Add level");
      assert.equal(path.basename(await downloadBy(page, "Download game")), "my-game.zip");
      const zip = await downloadBy(page, "Download levels");
      await page.evaluate(() => localStorage.clear());
      await visit(page);
      await drop(page, zip);
      await until("the levels are back", async () => String(await storedLevels(page)) === String([A, B]));
    });
  }
});

// `withPage` fails if any message has command-line text. These are the ones that have it on a desktop.
test("summaries, errors, verdicts and advice are worded without the command line", () =>
  withPage(async (page) => {
    await visit(page);
    await choose(page, { "cave.p8": CART });
    await page.click("#map-details summary");
    await waitForText(page, "#summary", /no goal/);
    /** @type {[string, RegExp][]} */
    const sideFiles = [
      ['level = "Two"', /no levels to choose from/],
      ['solid = "layer:Ground"', /does not apply/],
      ['region = "500,500,8,8"', /region/],
      ['solid = "flag:7"', /solid/],
      ["solid = ", /^cave\.p8\.toml, line 1/],
    ];
    for (const [text, error] of sideFiles) {
      await page.fill("#side-file", text);
      await waitForText(page, "#map-error", error);
    }
    await choose(page, { "game.zip": zipOf({
      "game.toml": 'format = 1\ntitle = "Faults"\nlevels = ["run.txt", "cave.p8", "pit.txt", "typo.txt"]',
      "run.txt": "snap8 replay 1\n", "cave.p8": CART, "cave.p8.toml": 'level = "Two"', "pit.txt": `P...G\n${"##.##\n".repeat(5)}#####`, "typo.txt": "P?G",
    }) });
    await waitForText(page, "#order li:first-child p", /^broken: this is a replay$/);
    await click(page, "HTML file");
    await waitForText(page, "#game-message", /^Not downloaded/);
  }));
