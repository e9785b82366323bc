// Serves the built site on loopback, and runs the native program that it must agree with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { deflateSync } from "node:zlib";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const SITE = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "site");
export const PROGRAM = process.env.SNAP8 ?? path.join(ROOT, "target/debug/snap8");
/** The paths of the site's files. */
export const SITE_FILES = readdirSync(SITE, { recursive: true, encoding: "utf8" }).filter((name) => path.extname(name) !== "");
/** The site must work from any folder of a host. */
const FOLDER = "/some/deep/folder/";
/** Content types. There is none for .wasm, as on many hosts. @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const server = createServer((request, response) => {
  const wanted = request.url?.split("?")[0];
  const name = wanted === FOLDER ? "index.html" : SITE_FILES.find((name) => wanted === FOLDER + name);
  if (!name) return void response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
  response.end(readFileSync(path.join(SITE, name)));
});
await once(server.listen(0, "127.0.0.1"), "listening");
server.unref();
export const ADDRESS = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${FOLDER}`;

/** The address of Make. `ADDRESS` itself opens in Play. */
export const MAKE = `${ADDRESS}?place=make`;

/** @param {string | Buffer} text */
export const linkTo = (text, address = MAKE) => `${address}#level1=${deflateSync(text).toString("base64url")}`;

/** The names and texts of the campaign's levels. */
export const CAMPAIGN = readdirSync(path.join(ROOT, "levels")).filter((name) => name.endsWith(".txt")).sort()
  .map((name) => ({ id: path.parse(name).name, text: readFileSync(path.join(ROOT, "levels", name), "utf8") }));

export const ROOM = `${".\n".repeat(12)}..P.............\n################\n################\n################`;
export const ROOM_OF_COINS = ROOM.replace(".\n".repeat(12), ".\n".repeat(4) + "oooooooooooooooo\n".repeat(4) + ".\n".repeat(4));
/** Every kind of thing that moves, above a corridor that takes a few seconds. */
export const EVERYTHING = `################################
#.B.....+..*..+...../..........#
#}....................+........#
#.............................{#
#.W...C...--....+.....|........#
################################
#.........................D....#
#P..o..~~~...^...%%..K....D...G#
################################`;

/**
 * The native build's winning run of a level.
 * @param {string} text
 */
export function solve(text) {
  const folder = mkdtempSync(path.join(tmpdir(), "snap8-"));
  const [level, file] = [path.join(folder, "level.txt"), path.join(folder, "run.replay")];
  writeFileSync(level, text);
  const answer = execFileSync(PROGRAM, ["solve", level, "--json", "-o", file], { stdio: "pipe", encoding: "utf8" });
  const replay = readFileSync(file, "utf8");
  rmSync(folder, { recursive: true });
  const [, tick, checksum] = /= (\d+) (\w+)\s+end: won/.exec(replay) ?? assert.fail(replay);
  return { replay, tick, checksum, input: String(JSON.parse(answer).input) };
}
