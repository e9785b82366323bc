// Links to levels, and the page's own address.

import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { test } from "node:test";
import {
  box, waitForBoxText, click, enterRoom, frames, paint, waitForText, showsCoins, started, storedLevels, until, visit, withPage,
} from "./browser.js";
import { linkTo, MAKE, ROOM, ROOM_OF_COINS } from "./site.js";

test("a shared link opens its level in another browser, and its text stays text", async () => {
  const text = `name: <img src=x>é\n; </textarea><script>alert(1)</script>\n${ROOM_OF_COINS}`;
  let link = "";
  await withPage(async (page) => {
    await visit(page);
    await page.fill("#source", `<img src=x>\n${ROOM}`);
    await waitForText(page, "#level-status", /<img src=x>/);
    await page.fill("#source", text);
    await click(page, "Copy a link");
    await page.waitForSelector("#link");
    link = await page.inputValue("#link");
    assert.equal(await page.locator("img").count(), 0);
  });
  await withPage(async (page) => {
    await visit(page, link);
    assert.deepEqual([await page.inputValue("#source"), await page.isVisible("#source")], [text, false]);
    await until("the coins appear", () => showsCoins(page));
  });
});

test("a damaged, oversized or newer link gets a message, and the game still starts", () =>
  withPage(async (page) => {
    await visit(page, linkTo(ROOM).slice(0, -5));
    await waitForText(page, "#notice", /damaged/);
    assert.match(await page.inputValue("#source"), /^name: /m);
    /** @type {[string, RegExp][]} */
    const links = [
      [linkTo(Buffer.alloc(20 << 20, ".")), /too large/],
      [`${MAKE}#level1=%%%`, /damaged/],
      [`${MAKE}#level1=${"A".repeat(40_000)}`, /too large/],
      [`${MAKE}#level2=AAAA`, /newer/],
    ];
    for (const [link, message] of links) {
      await page.goto(link);
      await waitForText(page, "#notice", message);
    }
    await page.goto(linkTo("P\0#"));
    await waitForText(page, "#level-status", /Line 1, column 2/);
  }));

test("a link has the paint that was just put on, and does not hide an error", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await click(page, "Paint");
    const painted = await paint(page);
    await click(page, "Copy a link");
    await page.waitForSelector("#link");
    const packed = (await page.inputValue("#link")).split("#level1=")[1];
    assert.equal(inflateSync(Buffer.from(packed, "base64url")).toString(), painted);

    await page.locator("#source").press("?");
    await waitForText(page, "#level-status", /unknown glyph/);
    await click(page, "Copy a link");
    await waitForText(page, "#level-message", /Mend the fault/);
    await waitForText(page, "#level-status", /unknown glyph/);
  }));

test("a quick reload, and Back, show the level as it is now", () =>
  withPage(async (page) => {
    await enterRoom(page);
    await page.locator("#source").press("o");
    const first = await box(page);
    await page.reload();
    await waitForBoxText(page, first);

    await started(page);
    await page.goto(linkTo(ROOM_OF_COINS));
    await waitForBoxText(page, ROOM_OF_COINS);
    await page.selectOption("#levels", { label: "1. Untitled" });
    await page.locator("#source").press("o");
    const second = await box(page);
    await page.goBack();
    await frames(page, 10);
    assert.equal(await box(page), second);
    assert.deepEqual(await storedLevels(page), [second]);
  }));

test("the address comes to be a link to the level", () =>
  withPage(async (page) => {
    await visit(page);
    await page.fill("#source", ROOM_OF_COINS);
    await page.waitForURL(/#level1=/);
    assert.equal(inflateSync(Buffer.from(page.url().split("#level1=")[1], "base64url")).toString(), ROOM_OF_COINS);
  }));
