// The page in Firefox, as Debian builds it. Playwright needs a newer one, so Puppeteer drives it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { onPath, playerX, until } from "./browser.js";
import { folderOf, zipOf } from "./files.js";
import { EVERYTHING, linkTo, ROOM, solve } from "./site.js";

test("in Firefox the page loads, keys move the player, a replay reaches the native checksum, and an exported game starts from its file", async (context) => {
  // Firefox takes its WebGL from a display, so it gets one of its own.
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x768x24"], { stdio: ["ignore", "pipe", "ignore"] });
  context.after(() => server.kill());
  const [display] = await once(server.stdout, "data");
  const browser = await puppeteer.launch({
    browser: "firefox",
    headless: false,
    env: { ...process.env, DISPLAY: `:${String(display).trim()}`, MOZ_ENABLE_WAYLAND: "0" },
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    // Firefox refuses WebGL in software unless it is told to allow it.
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  try {
    const page = await browser.newPage();
    /** @type {unknown[]} */
    const errors = [];
    page.on("pageerror", (error) => void errors.push(error));
    const textOf = (/** @type {string} */ selector) => page.$eval(selector, (element) => element.textContent ?? "");
    // Both drivers evaluate in the same way.
    const x = () => playerX(/** @type {any} */ (page));

    await page.goto(linkTo(ROOM));
    await until("the game has loaded", async () => !(await textOf("#cover")).startsWith("Loading"));
    assert.equal(await textOf("#cover"), "");
    await page.waitForSelector("[data-screen=Play]");
    await until("the player is at the start", async () => (await x()) > 0);
    const start = await x();
    await page.keyboard.down("ArrowRight");
    await until("the player runs right", async () => (await x()) > start + 10);
    await page.keyboard.up("ArrowRight");

    const { replay, tick, checksum } = solve(EVERYTHING);
    await page.evaluate((link) => location.assign(link), linkTo(replay));
    await until("the replay is verified", async () => (await textOf("#level-status")).includes("verified"));
    assert.equal(await textOf("#level-status"), `Replay verified: won at tick ${tick}, checksum ${checksum}`);

    const zip = zipOf({ "game.toml": 'format = 1\ntitle = "Fox"', "levels/1.txt": "P.G\n###" });
    await (await page.$("input#files"))?.uploadFile(path.join(folderOf({ "fox.zip": zip }), "fox.zip"));
    await page.waitForSelector("#order .finishable", { timeout: 60_000 });
    const exported = await page.evaluate(() => new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (blob) => String(resolve(/** @type {Blob} */ (blob).text()));
      document.querySelector("[data-export=html]")?.dispatchEvent(new Event("click"));
    }));
    await page.goto(pathToFileURL(path.join(folderOf({ "fox.html": String(exported) }), "fox.html")).href);
    await page.waitForSelector(".player[data-screen=Title]", { timeout: 60_000 });
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
});
