// From `snap8 new` to one file that a friend opens from a disk.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { pixelsOf, press, waitForScreen, until, visit, withPage } from "./browser.js";
import { folderOf, squarePng, unzip } from "./files.js";
import { PROGRAM, SITE } from "./site.js";

/** No built-in art has this colour. */
const VIOLET = 0x8a2be2;
const TITLE = `</script><b>"Kite" & {{game}}`;

test("a new game with its own title and sprite is won from a file under 1.2 MB that asks for no other", () =>
  withPage(async (page) => {
    const cwd = folderOf({});
    const snap8 = (/** @type {string[]} */ ...args) => execFileSync(PROGRAM, args, { cwd, stdio: "pipe" });
    snap8("new", "kite");
    const manifest = path.join(cwd, "kite/game.toml");
    writeFileSync(manifest, readFileSync(manifest, "utf8").replace('"Kite"', `'${TITLE}'`));
    // One key wins it, so a slow machine can too.
    writeFileSync(path.join(cwd, "kite/levels/0-my-own.txt"), "P.......G\n#########\n");
    writeFileSync(path.join(cwd, "kite/sprites.png"), squarePng(128, VIOLET, 8));
    for (const output of ["kite.html", "kite.zip"]) snap8("export", "kite", "-o", output, "--player", SITE);

    const file = path.join(cwd, "kite.html");
    const size = gzipSync(readFileSync(file)).length;
    assert.ok(size < 1_200_000, `${size} bytes`);
    assert.ok(readFileSync(path.join(unzip(path.join(cwd, "kite.zip")), "index.html")).equals(readFileSync(file)));

    const address = pathToFileURL(file).href;
    /** @type {Set<string>} */
    const asked = new Set();
    page.on("request", (request) => request.url().startsWith("data:") || asked.add(request.url()));
    await visit(page, address);
    assert.equal(await page.title(), TITLE);
    assert.match((await page.textContent("#about pre")) ?? "", /miniquad.*Permission is/s);
    await until("the first level", async () => {
      await press(page, "ArrowRight");
      return await page.locator("[data-screen=Play]").count();
    });
    await until("the new sprite", async () => (await pixelsOf(page, VIOLET)).count > 0);
    await page.keyboard.down("ArrowRight");
    const isSaved = () => page.evaluate(() => Object.values(localStorage).some((save) => save.includes("0-my-own")));
    await until("the saved win", isSaved);
    await page.keyboard.up("ArrowRight");
    await visit(page, address);
    await waitForScreen(page, "Title");
    assert.ok(await isSaved());
    assert.deepEqual([...asked], [address]);
  }));
