// Making a game in the hosted page, and taking it away.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import {
  box, waitForBoxText, click, fillStorage, paint, pixelsOf, press, waitForScreen, waitForText, secondTab, started, storedLevels, until, visit, withPage,
} from "./browser.js";
import { choose, downloadBy, drop, folderOf, order, squarePng, unzip, zipOf } from "./files.js";
import { ROOM, solve } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const EASY = ROOM.replace("P.............", "P..G..........");
const [A, B] = [`name: A\n${EASY}`, `name: B\n${EASY}`];
const WALLED = "name: Walled\n#####\n#P#G#\n#####";
const TEAL = 0x12ab9c;
/** The idle player is its first cell. */
const SHEET = squarePng(128, TEAL, 8);
const TITLE = '<img src=x> "Moth" \\ é';
const MANIFEST = `# Mine\r\nformat = 1\r\ntitle = "Caves"\r\n[chapters]\r\n"Deep" = "levels/2.txt"\r\n`;
const CAVES = { "game.toml": MANIFEST, "levels/1.txt": A, "levels/2.txt": Buffer.from(`\ufeff${B}`, "utf16le"), "notes.md": "to do", "sprites.png": SHEET };

/** @type {(page: Page, names: string[]) => Promise<void>} */
const waitForLevels = (page, names) => until(`the game has ${names}`, async () => String(await order(page)) === String(names.map((name, index) => `${index + 1}. ${name}`)));
/** @param {Page} page */
const showsSheet = (page) => until("the player is the sheet's", async () => (await pixelsOf(page, TEAL)).count > 0);

/**
 * @param {Page} page
 * @param {string[]} texts
 */
async function makeGameOf(page, ...texts) {
  await visit(page);
  for (const text of texts) {
    await page.fill("#source", text);
    await click(page, "Add level");
  }
}

test("levels, a title and a sheet outlast a reload, and become a file that plays alone with saves of its own", () =>
  withPage(async (page) => {
    await makeGameOf(page, A, B);
    await page.getByRole("button", { name: "Move down" }).first().click();
    await page.fill("[name=title]", TITLE);
    await click(page, "Sprites");
    assert.equal(readFileSync(await downloadBy(page, "Download sheet")).readUInt32BE(16), 256);
    await choose(page, { "big.png": squarePng(300, TEAL, 1) }, "#sheet-file");
    await waitForText(page, "#sheet-message", /^big\.png: .*300/);
    await choose(page, { "mine.png": SHEET }, "#sheet-file");
    await showsSheet(page);

    await visit(page);
    await waitForLevels(page, ["B", "A"]);
    await waitForText(page, "#order li:last-child p", /^finishable in/);
    const file = await downloadBy(page, "HTML file");
    assert.equal(path.basename(file), "img-src-x-moth-é.html");

    await visit(page, pathToFileURL(file).href);
    assert.deepEqual([await page.title(), await page.locator("img, #panel").count()], [TITLE, 0]);
    assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, width: 1280, height: 660 });
    await showsSheet(page);
    await press(page, "Enter");
    await waitForScreen(page, "Play");
    await page.keyboard.down("ArrowRight");
    await until("the win is stored", () => page.evaluate(() => localStorage.length > 0));
    assert.match(String(await page.evaluate(() => Object.keys(localStorage))), /^snap8-exported1\/snap8\/games\/progress-[\w-]+\.json$/);
    await page.getByRole("button", { name: "About" }).click();
    await page.click("#about summary");
    await waitForText(page, "#about pre", /miniquad/);
    assert.equal(await page.evaluate(() => {
      document.getElementById("close")?.click();
      return document.activeElement?.id;
    }), "glcanvas");
  }));

test("an exported game is won by touch in a frame that is refused storage", () =>
  withPage(async (page) => {
    await visit(page);
    await choose(page, { "caves.zip": zipOf(CAVES) });
    await showsSheet(page);
    const host = '<meta name="viewport" content="width=device-width"><iframe sandbox="allow-scripts" src="game.html" width="340" height="520"></iframe>';
    const folder = folderOf({ "host.html": host, "game.html": readFileSync(await downloadBy(page, "HTML file")) });
    await page.goto(pathToFileURL(path.join(folder, "host.html")).href);
    const frame = page.frameLocator("iframe");
    await frame.locator("[data-screen=Title]").waitFor();
    await frame.getByRole("button", { name: "Jump" }).tap();
    await frame.locator("[data-screen=Play]").waitFor();
    const { x, y } = (await frame.getByRole("button", { name: "Right" }).boundingBox()) ?? assert.fail();
    const session = await page.context().newCDPSession(page);
    // Right runs, and a new press of it leaves the results.
    await until("the ending", async () => {
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
      await page.waitForTimeout(300);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return await frame.locator("[data-screen=Ending]").count();
    });
  }, { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true }));

test("export stops at a broken or impossible level and names it, unless told to go on", () =>
  withPage(async (page) => {
    await makeGameOf(page, WALLED, "name: Typo\nP?G");
    await waitForText(page, "#order .broken", /^broken: Line 2, column 2: unknown glyph/);
    await click(page, "For itch.io");
    await waitForText(page, "#game-message", /Not downloaded:\s+Walled is impossible\s+Typo is broken/);
    assert.ok(readdirSync(unzip(await downloadBy(page, "Download it anyway"))).includes("index.html"));
    await page.fill("#source", A);
    await page.selectOption("#levels", { label: "2. Typo" });
    await click(page, "Delete");
    await waitForLevels(page, ["Walled"]);
    await click(page, "Undo delete");
    await waitForLevels(page, ["Walled", "Typo"]);
  }));

test("export stops at a proved trap, unless told to go on", () =>
  withPage(async (page) => {
    await makeGameOf(page, `name: Pit\nP...G\n${"##.##\n".repeat(5)}#####`, A);
    await click(page, "HTML file");
    await waitForText(page, "#game-message", /^Not downloaded:\s+Pit has a trap: the player can get stuck at 2,5$/);
    await waitForText(page, "#order .trap", /^1 trap: a player can get stuck$/);
    await waitForText(page, "#order .trap + p", /^proved trap at 2,5: the player lands there/);
    assert.match(readFileSync(await downloadBy(page, "Download it anyway"), "utf8"), /^<!doctype html>/);
  }));

test("a zipped folder opens beside what the page holds, and comes back with its changes and its comments", () =>
  withPage(async (page) => {
    await makeGameOf(page, WALLED);
    const wrapped = Object.fromEntries(Object.entries(CAVES).map(([name, contents]) => [`My Caves/${name}`, contents]));
    await choose(page, { "caves.zip": zipOf({ ...wrapped, "My Caves/.DS_Store": "x", "__MACOSX/My Caves/._game.toml": "x" }) });
    await waitForLevels(page, ["A", "B"]);
    await showsSheet(page);
    assert.deepEqual([await page.locator("#games option").allTextContents(), await storedLevels(page)], [["1. My game", "2. Caves"], [WALLED]]);

    await click(page, "2\\. B");
    await waitForBoxText(page, B);
    await press(page, "e");
    const painted = await paint(page);
    await page.getByRole("button", { name: "Move up" }).last().click();
    await waitForLevels(page, ["B", "A"]);
    await page.click("#words summary");
    await page.fill("[name=story]", "Down\nwe go");
    const zip = await downloadBy(page, "Folder");
    const read = (/** @type {string} */ name) => readFileSync(path.join(unzip(zip), name), "utf8");
    assert.deepEqual([read("levels/2.txt"), read("levels/1.txt"), read("notes.md")], [painted, A, "to do"]);
    assert.match(read("game.toml"), /^# Mine\n.*story = "Down\\nwe go".*2\.txt",\s+"levels\/1\.txt.*"Deep"/s);

    await drop(page, unzip(zip));
    await waitForText(page, "#games", /3\. Caves/);
    await waitForLevels(page, ["B", "A"]);
    assert.equal(await page.inputValue("[name=story]"), "Down\nwe go");
    await page.selectOption("#games", { label: "1. My game" });
    await waitForLevels(page, ["Walled"]);
  }));

test("a zip opens whichever way Windows or macOS has written the accents in its names", () =>
  withPage(async (page) => {
    const [composed, decomposed] = ["levels/for\u00eat.txt", "levels/fore\u0302t.txt"];
    const game = (/** @type {string} */ listed, /** @type {string} */ file, /** @type {string} */ name) =>
      zipOf({ "game.toml": `format = 1\ntitle = "Zip"\nlevels = ["${listed}"]`, [file]: `name: ${name}\n${EASY}` });
    const inCodePage = Buffer.from(game(composed, "levels/for_t.txt", "DOS").toString("latin1").replaceAll("for_t", "for\x88t"), "latin1");
    await visit(page);
    for (const [name, zip] of Object.entries({ Mac: game(composed, decomposed, "Mac"), DOS: inCodePage, Both: game(decomposed, decomposed, "Both") })) {
      await choose(page, { "game.zip": zip });
      await waitForLevels(page, [name]);
      await waitForText(page, "#order p", /^finishable/);
    }
  }));

test("a folder is the same game as on a desktop, whatever the case and the endings of its names", () =>
  withPage(async (page) => {
    const manifest = 'format = 1\ntitle = "Caves"\nlevels = ["levels/a.txt", "levels/b.json"]\n';
    await visit(page);
    await drop(page, folderOf({ "Game.TOML": manifest, "Levels/A.TXT": A, "Levels/b.json": B, "Sprites.PNG": SHEET }));
    await waitForLevels(page, ["A", "B"]);
    await waitForText(page, "#order li:last-child p", /^finishable/);
    await showsSheet(page);
    await click(page, "2\\. B");
    await waitForBoxText(page, B);
    await page.click("#words summary");
    await page.fill("[name=author]", "Ana");
    await click(page, "Sprites");
    await click(page, "Remove");
    const folder = unzip(await downloadBy(page, "Folder"));
    assert.deepEqual(readdirSync(folder, { recursive: true }).sort(), ["Levels", "Levels/A.TXT", "Levels/b.json", "game.toml"]);
    assert.match(readFileSync(path.join(folder, "game.toml"), "utf8"), /title = "Caves".*author = "Ana"/s);
  }));

test("dropped levels are told by their contents as on a desktop, and are named as its editor names them", () =>
  withPage(async (page) => {
    const [accented, replay] = [`name: Café 2!\n${EASY}`, solve(A).replay];
    await visit(page);
    await drop(page, folderOf({ "10.txt": B, "2.lvl": accented, "10.old.txt": WALLED, "notes.txt": "make the pit wider", run: replay }));
    await waitForBoxText(page, accented);
    assert.deepEqual(await storedLevels(page), [accented, B, replay]);
    await click(page, "Add level");
    await waitForLevels(page, ["Café 2!"]);
    assert.deepEqual(readdirSync(path.join(unzip(await downloadBy(page, "Folder")), "levels")), ["café-2.txt"]);
    await choose(page, { "10.old.txt": WALLED });
    await waitForBoxText(page, WALLED);
  }));

test("two tabs change one game, and a game that storage refuses is not called saved", () =>
  withPage(async (page) => {
    await makeGameOf(page, A);
    const other = await secondTab(page);
    for (const tab of [page, other]) await tab.click("#words summary");
    await other.fill("[name=author]", "Ana");
    await choose(other, { "sprites.png": SHEET });
    await page.fill("[name=title]", "Ours");
    await click(page, "Test game");
    await showsSheet(page);
    await until("each tab has the other's word", async () => (await page.inputValue("[name=author]")) + (await other.inputValue("[name=title]")) === "AnaOurs");
    await other.close();

    await fillStorage(page);
    await page.fill("[name=ending]", "The end");
    await waitForText(page, "#notice", /storage is full/);
    await page.evaluate(() => localStorage.removeItem("filler"));
    await press(page, "Control+s");
    await page.locator("#notice").waitFor({ state: "hidden" });
    await page.reload();
    await started(page);
    await until("the ending was kept", async () => (await page.inputValue("[name=ending]")) === "The end");
  }));

test("files that are not a game, or are too large, get a message and change nothing", () =>
  withPage(async (page) => {
    await visit(page);
    const before = await box(page);
    /** @type {[import("./files.js").Files, RegExp][]} */
    const cases = [
      [{ "cut.zip": zipOf(CAVES).subarray(0, 200) }, /^cut\.zip: .*cut short/],
      [{ "big.zip": zipOf({ ...CAVES, zeros: Buffer.alloc(65 << 20) }) }, /^big\.zip: .*64 MiB/],
      [{ "out.zip": zipOf({ "game.toml": 'format = 1\ntitle = "x"\nlevels = ["../level-1.txt"]' }) }, /^game\.toml, line 3:.*outside/],
      [{ "game.toml": "format = 2" }, /newer snap8/],
      [{ "song.mp3": "x" }, /^Nothing here can be opened/],
    ];
    for (const [files, message] of cases) {
      await choose(page, files);
      await waitForText(page, "#notice span", message);
    }
    await drop(page, folderOf({ huge: Buffer.alloc(65 << 20) }));
    await waitForText(page, "#notice span", /^That is over the limit/);
    assert.deepEqual([await box(page), await page.evaluate(() => localStorage.length)], [before, 0]);
  }));

test("the Lab button leaves a run to go back to", () =>
  withPage(async (page) => {
    await visit(page);
    await choose(page, { "a.txt": Buffer.from(`\ufeff${A.replaceAll("\n", "\r\n")}`, "utf16le") });
    await waitForBoxText(page, A);
    assert.deepEqual(await storedLevels(page), [A]);
    for (let count = 0; count < 2; count++) await click(page, "Lab");
    await waitForScreen(page, "Lab");
    await press(page, "Escape");
    await waitForScreen(page, "Play");
  }));

/**
 * The texts of the game's levels in its downloaded folder, by the names of their files.
 * @param {Page} page
 */
async function downloadedLevels(page) {
  const folder = path.join(unzip(await downloadBy(page, "Folder")), "levels");
  return readdirSync(folder).sort().map((name) => readFileSync(path.join(folder, name), "utf8"));
}

/** @param {Page} page */
async function reload(page) {
  await page.reload();
  await started(page);
}

test("each change of the sheet can be undone, after a reload too", () =>
  withPage(async (page) => {
    const sheetCount = () => page.evaluate(() => JSON.parse(Object.entries(localStorage).find(([key]) => key.startsWith("snap8-game1"))?.[1]).oldSheets.length);
    await makeGameOf(page, A);
    await choose(page, { "sprites.png": SHEET });
    await showsSheet(page);
    await choose(page, { "sprites (1).png": squarePng(128, 0x8a2be2, 8) });
    await until("the second sheet is stored", async () => (await sheetCount()) === 2);
    await click(page, "Remove");
    // A sheet that no game uses is removed once it is a day old.
    await page.addInitScript(() => {
      const now = Date.now;
      Date.now = () => now() + 2 * 24 * 60 * 60 * 1000;
    });
    await reload(page);
    await click(page, "Sprites");
    for (let count = 0; count < 2; count++) await click(page, "Undo the change of sprites");
    assert.ok(readFileSync(path.join(unzip(await downloadBy(page, "Folder")), "sprites.png")).equals(SHEET));
    await click(page, "Undo the change of sprites");
    assert.ok(await page.locator("#undo-sheet").isHidden());
    assert.ok(!readdirSync(unzip(await downloadBy(page, "Folder"))).includes("sprites.png"));
  }));

test("a level that is undeleted after a reload, or emptied and typed again, has its place in every game", () =>
  withPage(async (page) => {
    await makeGameOf(page, A, B);
    await click(page, "New game");
    await page.selectOption("#levels", { label: "1. A" });
    await click(page, "Add level");
    await click(page, "Delete");
    await waitForLevels(page, []);
    await reload(page);
    await click(page, "Undo delete");
    await waitForLevels(page, ["A"]);

    await page.locator("#source").press("Control+End");
    for (const _ of A) await page.keyboard.press("Backspace");
    await waitForLevels(page, []);
    await page.keyboard.type("name: C");
    await page.selectOption("#games", { index: 0 });
    await waitForLevels(page, ["C", "B"]);
  }));

test("a new version that is pasted over a game's level is that level, and the old one is kept", () =>
  withPage(async (page) => {
    const [second, third, renamed] = [`${A}\n; 2`, `${A}\n; 3`, `name: Another\n${EASY}`];
    await makeGameOf(page, A, B);
    await reload(page);
    await page.selectOption("#levels", { label: "1. A" });
    await page.fill("#source", second);
    assert.deepEqual(await downloadedLevels(page), [second, B]);
    assert.deepEqual(await storedLevels(page), [second, B, A]);
    await page.fill("#source", "");
    await page.fill("#source", third);
    assert.deepEqual(await downloadedLevels(page), [third, B]);
    await page.locator("#source").press("Control+z");
    assert.deepEqual(await downloadedLevels(page), [second, B]);

    // Under another name it is another level, unless the maker says so or is playing it in the game.
    await page.fill("#source", renamed);
    await waitForLevels(page, ["A", "B"]);
    await click(page, "Replace it there with this one");
    await waitForLevels(page, ["Another", "B"]);
    await click(page, "2\\. B");
    await waitForBoxText(page, B);
    await page.fill("#source", WALLED);
    assert.deepEqual(await downloadedLevels(page), [renamed, WALLED]);
    assert.deepEqual((await storedLevels(page)).sort(), [renamed, WALLED, A, second, B].sort());
  }));

test("a level with no name is replaced by a paste that is like it, and so is a level of an opened game", () =>
  withPage(async (page) => {
    await makeGameOf(page, "P.G\n###", "P...G\n#####");
    await page.fill("#source", "P.o.G\n#####");
    assert.deepEqual(await downloadedLevels(page), ["P.G\n###", "P.o.G\n#####"]);
    await choose(page, { "caves.zip": zipOf(CAVES) });
    await click(page, "2\\. B");
    await waitForBoxText(page, B);
    await page.fill("#source", WALLED);
    await reload(page);
    assert.deepEqual(await downloadedLevels(page), [A, WALLED]);
  }));

test("a game and a deleted level that the first release stored still open", () =>
  withPage(async (page) => {
    const origin = { manifest: 'format = 1\ntitle = "My game"\n', words: { title: "My game" }, order: [] };
    const game = JSON.stringify({ words: { id: "1-a", title: "Old" }, levels: [{ file: "levels/a.txt", key: "snap8-draft1-1" }], origin });
    await visit(page);
    await page.evaluate(([game, kept, deleted]) => {
      Object.assign(localStorage, { "snap8-game1-1-a": game, "snap8-draft1-1": kept });
      sessionStorage.setItem("snap8-deleted1", JSON.stringify([deleted]));
    }, [game, A, B]);
    await reload(page);
    await click(page, "Undo delete");
    assert.deepEqual([await storedLevels(page), await downloadedLevels(page)], [[A, B], [A]]);
    await reload(page);
    assert.ok(await page.locator("#undelete").isHidden());
  }));

test("a download that waits for the check lets the folder pass, and is cancelled when its game is left", () =>
  withPage(async (page) => {
    /** @type {string[]} */
    const names = [];
    page.on("download", (download) => names.push(download.suggestedFilename()));
    // However quick the check is, the download waits until this file is let through.
    let release = () => {};
    const released = new Promise((resolve) => {
      release = () => resolve(undefined);
    });
    await page.route("**/player.html", (route) => released.then(() => route.continue()));
    await makeGameOf(page, A);
    await click(page, "HTML file");
    await downloadBy(page, "Folder");
    await waitForText(page, "#game-message", /^Downloaded my-game\.zip/);
    await waitForText(page, "#download-progress", /^Preparing the download…$/);
    await drop(page, folderOf(CAVES));
    await waitForLevels(page, ["A", "B"]);
    await waitForText(page, "#game-message", /^The download of My game was cancelled/);
    release();
    await downloadBy(page, "For itch.io");
    assert.deepEqual(names, ["my-game.zip", "caves-itch.zip"]);
  }));

test("the page names the files that are passed over, in a plain folder and in a game's", () =>
  withPage(async (page) => {
    const files = { "levels/a.txt": A, "levels/a (conflicted copy).txt": B, "levels/notes.txt": "make the pit wider" };
    const named = /assed over notes\.txt \(not a level\); a \(conflicted copy\)\.txt \(named as a spare copy\)/;
    await visit(page);
    await drop(page, folderOf(files));
    await waitForScreen(page, "Play");
    await waitForText(page, "#notice", named);
    assert.deepEqual(await storedLevels(page), [A]);
    await drop(page, folderOf({ ...files, "game.toml": 'format = 1\ntitle = "Caves"\n' }));
    await waitForLevels(page, ["A"]);
    await waitForText(page, "#game-warnings", named);
    await waitForText(page, "#notice", /^levels: passed over/);
  }));

test("a game's defaults go into its level's link, and hold when the level is played alone", () =>
  withPage(async (page) => {
    await visit(page);
    const [manifest, narrow] = ['format = 1\ntitle = "T"\n[defaults]\nhitbox = "12x7"\n', "name: A\n#P#G\n####\n"];
    await choose(page, { "t.zip": zipOf({ "game.toml": manifest, "levels/1.txt": A }) });
    await waitForLevels(page, ["A"]);
    await click(page, "1\\. A");
    await waitForBoxText(page, A);
    await click(page, "Copy a link");
    await page.waitForSelector("#link");
    const packed = (await page.inputValue("#link")).split("#level1=")[1];
    assert.match(inflateSync(Buffer.from(packed, "base64url")).toString(), /^name: A\nhitbox: 12x7\n/);
    assert.equal(await page.inputValue("#source"), A);
    await page.fill("#source", narrow);
    await waitForText(page, "#level-status", /12x7 hitbox overlaps/);
  }));
