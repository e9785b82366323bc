// The page in Firefox, as Debian builds it.

import assert from "node:assert/strict";
import { firefox } from "playwright-core";
import { test } from "node:test";
import { enterRoom, onPath, PATIENCE, playerX, reads, until } from "./browser.js";
import { EVERYTHING, linkTo, solve } from "./site.js";

test("in Firefox the page loads, keys move the player, and a replay reaches the native checksum", async () => {
  // This channel drives an ordinary Firefox, through WebDriver BiDi.
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    firefoxUserPrefs: { "webgl.force-enabled": true },
  });
  try {
    // Playwright sets these by default, with a command that Firefox lacks.
    const noEmulation = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };
    const page = await browser.newPage({ viewport: { width: 960, height: 610 }, ...noEmulation });
    page.setDefaultTimeout(PATIENCE);
    /** @type {Error[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    const start = await enterRoom(page);
    await page.keyboard.down("ArrowRight");
    await until("the player runs right", async () => (await playerX(page)) > start + 10);
    await page.keyboard.up("ArrowRight");

    const { replay, tick, checksum } = solve(EVERYTHING);
    await page.goto(linkTo(replay));
    await reads(page, "#verdict", new RegExp(`verified: won at tick ${tick}, checksum ${checksum}`));
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
});
