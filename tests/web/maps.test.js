// Maps and carts that are dropped on the hosted page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { click, pixelsOf, press, storedLevels, waitForScreen, waitForText, until, visit, withPage } from "./browser.js";
import { choose, downloadBy, drop, folderOf, order, squarePng, unzip } from "./files.js";

/** @typedef {import("playwright-core").Page} Page */

const [RUST, MOSS] = [0xb7410e, 0x4a5d23];
const MAP = `<map width="8" height="3" tilewidth="8" tileheight="8" orientation="orthogonal">
  <tileset firstgid="1" source="../sets/rock.tsx"/>
  <layer name="Ground" width="8" height="3"><data encoding="csv">${"0,".repeat(16)}1,1,1,1,1,1,1,1</data></layer>
  <objectgroup><object name="Player" x="8" y="8" width="8" height="8"/><object name="Goal" x="48" y="8" width="8" height="8"/></objectgroup>
</map>`;
const TILESET = `<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="art/rock.png" width="8" height="8"/></tileset>`;
const CART = `pico-8 cartridge // http://www.pico-8.com\nversion 41\n__gff__\n0001\n__map__\n00000000\n00000002\n01010101\n`;

/** @type {(page: Page, colour: number) => Promise<void>} */
const waitForColor = (page, color) => until("the map's own tiles are drawn", async () => (await pixelsOf(page, color)).count > 0);
/** The summary is folded away until it is asked for. @type {(page: Page, pattern: RegExp) => Promise<void>} */
const waitForSummary = (page, pattern) => page.locator("#summary", { hasText: pattern }).waitFor({ state: "attached" });

test("a map names its missing files, plays with its art once they come, and is exported with them", () =>
  withPage(async (page) => {
    await visit(page);
    await choose(page, { "cave.tmx": MAP });
    await waitForText(page, "#missing li", /^\.\.\/sets\/rock\.tsx$/);
    await choose(page, { "rock.tsx": TILESET });
    await waitForText(page, "#missing li", /^\.\.\/sets\/art\/rock\.png$/);
    await waitForScreen(page, "Play");
    await waitForSummary(page, /Ground/);
    await choose(page, { "Rock.PNG": squarePng(8, RUST) });
    await waitForColor(page, RUST);
    assert.ok(await page.locator("#missing").isHidden());
    await click(page, "Add to my game");

    // Another map's files have the same names.
    await drop(page, folderOf({ "maps/moss.tmx": MAP, "sets/rock.tsx": TILESET, "sets/art/rock.png": squarePng(8, MOSS) }));
    await waitForColor(page, MOSS);
    await click(page, "Add to my game");
    await until("both are in the game", async () => String(await order(page)) === "1. cave.tmx,2. moss.tmx");

    await visit(page);
    await visit(page, pathToFileURL(await downloadBy(page, "HTML file")).href);
    await press(page, "Enter");
    await waitForScreen(page, "Play");
    await waitForColor(page, RUST);
    await page.keyboard.down("ArrowRight");
    await until("the second map", async () => {
      await page.keyboard.press("Enter");
      return (await pixelsOf(page, MOSS)).count > 0;
    });
  }));

test("a cart gets its goal from a side file that comes later", () =>
  withPage(async (page) => {
    await visit(page);
    await choose(page, { "cave.p8": CART });
    await click(page, "Add to my game");
    await waitForText(page, "#order p", /^impossible/);
    await choose(page, { "cave.p8.toml": '[tile]\ngoal = "tiles:2"\n' });
    await click(page, "Update in my game");
    await waitForText(page, "#order p", /^finishable/);
    assert.equal(await page.inputValue("#side-file"), '[tile]\ngoal = "tiles:2"\n');
    await click(page, "Close");
    assert.ok(await page.locator("#source").isVisible());
  }));

test("a line that is typed into the side file's box gives a cart its goal", () =>
  withPage(async (page) => {
    await visit(page);
    await choose(page, { "cave.p8": CART });
    await waitForSummary(page, /no goal/);
    await page.click("#map-details summary");
    const summary = await page.innerText("#summary");
    assert.match(summary, /^start: .*\(picked\)$/m);
    assert.doesNotMatch(summary, /--/);
    const line = '[tile]\ngoal = "tiles:2"';
    await page.press("#side-file", "Control+End");
    await page.keyboard.type(line.slice(0, -1));
    await waitForText(page, "#map-error", /^cave\.p8\.toml, line 2:/);
    await page.keyboard.type('"');
    await waitForSummary(page, /1 goal cell/);
    await click(page, "Add to my game");
    await waitForText(page, "#order p", /^finishable/);

    await visit(page);
    await choose(page, { "cave.p8": CART });
    await waitForSummary(page, /1 goal cell/);
  }));

/**
 * Clicks just inside the first tile on the map that is nearly RUST. The screen of meanings tints solid ground.
 * @param {Page} page
 */
async function clickOnGround(page) {
  const position = await page.evaluate(async (color) => {
    await new Promise(requestAnimationFrame);
    // The list of kinds is further right, or further down.
    const [width, height] = [canvas.width >> 1, Math.floor(canvas.height * 0.6)];
    const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const isNear = (/** @type {number} */ index) => [16, 8, 0].every((shift, channel) => Math.abs(data[4 * index + channel] - ((color >> shift) & 255)) < 32);
    const at = Array.from({ length: width * height }).findIndex((_, index) => isNear(index));
    return { x: (at % width) + 8, y: Math.floor(at / width) + 8 };
  }, RUST);
  await page.click("canvas", { position });
}

test("a map with no goal opens on its meanings, which are undone, stored, and changed again inside the game", () =>
  withPage(async (page) => {
    const sideFile = () => page.inputValue("#side-file");
    const putGoal = async () => {
      await press(page, "g");
      await clickOnGround(page);
    };
    await visit(page);
    await drop(page, folderOf({ ...project(MAP.replace("Goal", "Tent"), RUST), "maps/cave.tmx.toml": "# mine\n" }));
    await waitForScreen(page, "Meanings");
    assert.ok(await page.locator("#summary").isHidden());
    await putGoal();
    await until("the goal is saved", async () => /^# mine\n+\[tile\]\ngoal = "cell:\d,1"\n$/.test(await sideFile()));
    await page.keyboard.press("Control+z");
    await until("it is undone", async () => (await sideFile()) === "# mine\n");
    await store(page, "Add to my game");
    await waitForText(page, "#order p", /^impossible/);

    await click(page, "1\\. cave.tmx");
    await waitForScreen(page, "Play");
    await press(page, "n");
    await waitForScreen(page, "Meanings");
    await putGoal();
    await waitForText(page, "#order p", /^finishable/);
    await visit(page);
    await waitForText(page, "#order p", /^finishable/);
    assert.deepEqual(await storedLevels(page), []);
  }));

test("a map of the game that is dropped again alone keeps its tileset and picture", () =>
  withPage(async (page) => {
    await visit(page);
    await drop(page, folderOf({ "maps/cave.tmx": MAP, "sets/rock.tsx": TILESET, "sets/art/rock.png": squarePng(8, RUST) }));
    await click(page, "Add to my game");
    await waitForText(page, "#order p", /^finishable/);
    await visit(page);
    await choose(page, { "cave.tmx": MAP });
    await waitForColor(page, RUST);
  }));

test("a message has the paths that were dropped", () =>
  withPage(async (page) => {
    await visit(page);
    await drop(page, folderOf({ "bigmap/cave.tmx": MAP.replace("../sets/", ""), "bigmap/rock.tsx": TILESET, "bigmap/art/rock.png": "no picture" }));
    await waitForSummary(page, /art: files-\w+\/bigmap\/art\/rock\.png: /);
  }));

/** A wall between the player and the goal. */
const WALLED = MAP.replace("0,".repeat(16), "0,0,0,1,0,0,0,0,".repeat(2));
/** @type {(map: string, colour: number, folder?: string) => import("./files.js").Files} */
const project = (map, color, folder = "") => ({ [`${folder}maps/cave.tmx`]: map, [`${folder}sets/rock.tsx`]: TILESET, [`${folder}sets/art/rock.png`]: squarePng(8, color) });
/** @type {(page: Page, count: number) => Promise<void>} */
const hasLevels = (page, count) => until(`the game has ${count} levels`, async () => (await order(page)).length === count);

/**
 * The texts of the levels in the game's downloaded folder, in the game's order.
 * @param {Page} page
 */
async function downloadedLevels(page) {
  const folder = unzip(await downloadBy(page, "Folder"));
  const read = (/** @type {string} */ name) => readFileSync(path.join(folder, name), "utf8");
  return Array.from(read("game.toml").matchAll(/"(maps[^"]+)"/g), ([, file]) => read(file));
}

/**
 * Presses a button that stores the open map, and waits until it is stored.
 * @param {Page} page
 * @param {string} name
 */
async function store(page, name) {
  await click(page, name);
  await page.waitForSelector("#add-map:enabled");
}

test("a new version of the open map or of its picture is played and stored, whichever folder it comes in", () =>
  withPage(async (page) => {
    await visit(page);
    await drop(page, folderOf(project(MAP, RUST)));
    await store(page, "Add to my game");
    await drop(page, folderOf({ "art/rock.png": squarePng(8, MOSS) }));
    await waitForColor(page, MOSS);
    // Alone in its folder, among other maps, and with all of its files.
    const versions = [{ "new/cave.tmx": WALLED }, { "a.tmx": MAP, "cave.tmx": `${MAP}\n` }, project(`${WALLED}\n`, MOSS)];
    for (const files of versions) {
      const map = String(Object.entries(files).find(([name]) => name.endsWith("cave.tmx"))?.[1]);
      await drop(page, folderOf(files));
      await waitForSummary(page, map.startsWith(WALLED) ? /10 cells/ : /\b8 cells/);
      await waitForColor(page, MOSS);
      await store(page, "Update in my game");
      assert.deepEqual(await downloadedLevels(page), [map]);
    }
  }));

/**
 * The paths that the downloaded folder's game.toml lists, and a function that reads its files.
 * @param {Page} page
 */
async function downloadedGame(page) {
  const folder = unzip(await downloadBy(page, "Folder"));
  const read = (/** @type {string} */ name) => readFileSync(path.join(folder, name));
  return { levels: Array.from(String(read("game.toml")).matchAll(/[^"]+\.tmx/g), String), read };
}

test("a map that is updated from a folder of another name keeps its path, and so its best time", () =>
  withPage(async (page) => {
    const records = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("progress")).flatMap((key) => Object.keys(JSON.parse(localStorage[key]).levels)));
    const win = async () => {
      await click(page, "1\\. cave.tmx");
      await page.keyboard.down("ArrowRight");
      await until("the ending", async () => {
        await page.keyboard.press("Enter");
        return await page.locator("[data-screen=Ending]").count();
      });
      await page.keyboard.up("ArrowRight");
      return records();
    };
    await visit(page);
    await drop(page, folderOf(project(MAP, RUST, "first/")));
    await store(page, "Add to my game");
    const [{ levels }, before] = [await downloadedGame(page), await win()];
    await drop(page, folderOf(project(`${MAP}\n`, MOSS, "second/try/")));
    await waitForColor(page, MOSS);
    await store(page, "Update in my game");
    const updated = await downloadedGame(page);
    assert.deepEqual([updated.levels, String(updated.read(levels[0]))], [levels, `${MAP}\n`]);
    assert.deepEqual([await win(), before.length], [before, 1]);
  }));

test("a map that came in a game's folder is updated by its new version, and shares a new image with the others", () =>
  withPage(async (page) => {
    const game = { "game.toml": 'format = 1\ntitle = "Caves"\n', "levels/cave.tmx": WALLED, "levels/hill.tmx": MAP, "sets/rock.tsx": TILESET, "sets/art/rock.png": squarePng(8, RUST) };
    await visit(page);
    await drop(page, folderOf(game));
    await waitForText(page, "#order li:first-child p", /^(finishable|impossible)/);
    await choose(page, { "Cave.tmx": MAP });
    await waitForSummary(page, /\b8 cells/);
    await waitForColor(page, RUST);
    await choose(page, { "rock.png": squarePng(8, MOSS) });
    await waitForColor(page, MOSS);
    await store(page, "Update in my game");

    await visit(page);
    await click(page, "2\\. hill.tmx");
    await waitForColor(page, MOSS);
    assert.deepEqual(await order(page), ["1. cave.tmx", "2. hill.tmx"]);
    const { read } = await downloadedGame(page);
    assert.deepEqual([String(read("levels/cave.tmx")), read("sets/art/rock.png")], [MAP, squarePng(8, MOSS)]);
  }));

test("an update does not overwrite a file that only another map uses", () =>
  withPage(async (page) => {
    await visit(page);
    for (const [map, name, color] of /** @type {const} */ ([["cave", "rock", RUST], ["hill", "moss", MOSS]])) {
      await choose(page, { [`${map}.tmx`]: MAP.replace("rock", name), [`${name}.tsx`]: TILESET.replace("rock.png", `${name}.png`), [`${name}.png`]: squarePng(8, color) });
      await waitForColor(page, color);
      await store(page, "Add to my game");
    }
    await choose(page, { "cave.tmx": MAP, "rock.tsx": TILESET.replace("rock.png", "moss.png"), "moss.png": squarePng(8, RUST) });
    await waitForColor(page, RUST);
    await store(page, "Update in my game");
    const { levels, read } = await downloadedGame(page);
    assert.deepEqual(levels.map((level) => read(`${level}/../../sets/art/moss.png`)), [squarePng(8, RUST), squarePng(8, MOSS)]);
  }));

test("two maps of one name are two levels, and either can be updated after a reload", () =>
  withPage(async (page) => {
    await visit(page);
    await drop(page, folderOf(project(MAP, RUST)));
    await store(page, "Add to my game");
    await drop(page, folderOf(project(WALLED, MOSS)));
    await waitForColor(page, MOSS);
    await store(page, "Add as another");
    assert.deepEqual(await downloadedLevels(page), [MAP, WALLED]);

    await visit(page);
    await choose(page, { "cave.tmx": `${MAP}\n` });
    await waitForColor(page, MOSS);
    await page.selectOption("#update-targets", { index: 0 });
    await waitForColor(page, RUST);
    await store(page, "Update in my game");
    assert.deepEqual(await downloadedLevels(page), [`${MAP}\n`, WALLED]);
  }));

test("maps of one name in one drop keep their own side files", () =>
  withPage(async (page) => {
    await visit(page);
    await drop(page, folderOf({ "a/cave.p8": CART, "a/cave.p8.toml": '[tile]\ngoal = "tiles:2"\n', "b/cave.p8": CART }));
    await waitForSummary(page, /1 goal cell/);
    await store(page, "Add to my game");
    await page.selectOption("#maps", { index: 1 });
    await waitForSummary(page, /no goal/);
    await store(page, "Add as another");
    await hasLevels(page, 2);
    await waitForText(page, "#order li:first-child p", /^finishable/);
    await waitForText(page, "#order li:last-child p", /^impossible/);
  }));

test("a map's picture of the sheet's size never becomes the sheet", () =>
  withPage(async (page) => {
    const hasSheet = () => page.evaluate(() => Object.values(localStorage).some((text) => text.includes('"sheet"')));
    const isRefused = async (/** @type {string} */ name) => {
      await choose(page, { [name]: squarePng(128, RUST) });
      await waitForText(page, "#notice span", new RegExp(`^No open map asks for ${name}`));
    };
    await visit(page);
    await isRefused("rock.png");
    // It has the sheet's name too, and comes before the tileset that names it.
    await choose(page, { "cave.tmx": MAP });
    await waitForText(page, "#missing li", /rock\.tsx$/);
    await choose(page, { "sprites.png": squarePng(128, RUST) });
    await page.locator("#notice").waitFor({ state: "hidden" });
    await choose(page, { "rock.tsx": TILESET.replace("rock.png", "sprites.png") });
    await waitForColor(page, RUST);
    await store(page, "Add to my game");
    await click(page, "Close");
    await choose(page, { "sprites.png": squarePng(128, MOSS) });
    await waitForColor(page, MOSS);
    await visit(page);
    await isRefused("sprites.png");
    assert.equal(await hasSheet(), false);
  }));

test("a download names a map's missing picture, until the picture is added", () =>
  withPage(async (page) => {
    await visit(page);
    await choose(page, { "cave.tmx": MAP, "rock.tsx": TILESET });
    await store(page, "Add to my game");
    await waitForText(page, "#order .warning", /rock\.png/);
    await downloadBy(page, "HTML file");
    await waitForText(page, "#game-message", /^Downloaded .*\s+cave\.tmx: .*rock\.png/);
    await choose(page, { "rock.png": squarePng(8, RUST) });
    await waitForColor(page, RUST);
    await store(page, "Update in my game");
    await downloadBy(page, "HTML file");
    await waitForText(page, "#game-message", /^Downloaded \S+ \d+ KB\.$/);
  }));

test("a map's side file stays with its update, and does not go to another map of its name", () =>
  withPage(async (page) => {
    const sideFiles = async () => {
      const { levels, read } = await downloadedGame(page);
      return Promise.all(levels.map((level) => Promise.resolve(`${level}.toml`).then(read).then(String, () => "none")));
    };
    await visit(page);
    await drop(page, folderOf({ ...project(MAP, RUST), "maps/cave.tmx.toml": "gravity = 2" }));
    await store(page, "Add to my game");
    await drop(page, folderOf(project(WALLED, MOSS)));
    await waitForColor(page, MOSS);
    await store(page, "Update in my game");
    assert.deepEqual(await sideFiles(), ["gravity = 2"]);
    await drop(page, folderOf(project(MAP, RUST)));
    await waitForColor(page, RUST);
    await click(page, "Add as another");
    await hasLevels(page, 2);
    assert.deepEqual(await sideFiles(), ["gravity = 2", "none"]);
    assert.doesNotMatch(await page.inputValue("#side-file"), /gravity/);

    // A side file that comes with the map is its own, but not that of a map that then comes alone.
    await drop(page, folderOf({ ...project(MAP, MOSS), "maps/cave.tmx.toml": "gravity = 3" }));
    await waitForColor(page, MOSS);
    await click(page, "Add as another");
    await hasLevels(page, 3);
    await choose(page, { "cave.tmx": WALLED });
    await waitForSummary(page, /10 cells/);
    await click(page, "Add as another");
    await hasLevels(page, 4);
    assert.deepEqual(await sideFiles(), ["gravity = 2", "none", "gravity = 3", "none"]);
  }));

test("an update is played in place of a map's edited copy, which is kept among the levels", () =>
  withPage(async (page) => {
    const edited = "#####\n#P#G#\n#####";
    const game = { "game.toml": 'format = 1\ntitle = "Caves"\n', "levels/cave.tmx": WALLED, "levels/cave.tmx.edited.txt": edited, "sets/rock.tsx": TILESET, "sets/art/rock.png": squarePng(8, RUST) };
    await visit(page);
    await drop(page, folderOf({ ...game, "levels/hill.tmx": MAP, "levels/hill.tmx.edited.txt": edited }));
    await waitForText(page, "#order li:first-child p", /^impossible/);
    // A map that is taken out takes its copy with it, which would otherwise stop a download.
    await page.getByRole("button", { name: "Take out of the game" }).last().click();
    await choose(page, { "cave.tmx": MAP });
    await store(page, "Update in my game");
    await waitForText(page, "#game-message", /not cave\.tmx\.edited\.txt\. That text is among your levels/);
    await visit(page);
    await waitForText(page, "#order p", /^finishable/);
    assert.deepEqual(await storedLevels(page), [edited]);
    await downloadBy(page, "HTML file");
  }));
