// Drives WebKitGTK, which shares Safari's engine, over WebDriver. Its keys and clicks are X11's own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./browser.js";
import { folderOf } from "./files.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * Opens a browser with empty storage on a display of its own, until the test ends.
 * Once a dialog has opened, the next command fails.
 * @param {import("node:test").TestContext} context
 */
export async function openWebKit(context) {
  /** The last is done first. @type {(() => unknown)[]} */
  const cleanups = [];
  context.after(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
  });
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x768x24"], { stdio: ["ignore", "pipe", "ignore"] });
  cleanups.push(() => server.kill());
  const [display] = await once(server.stdout, "data");
  const env = { PATH: process.env.PATH, HOME: folderOf({}), DISPLAY: `:${String(display).trim()}` };
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  cleanups.push(() => driver.kill());

  /** @type {(method: string, route: string, body?: object) => Promise<any>} */
  const send = async (method, route, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${route}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${route}: ${JSON.stringify(value)}`);
    return value;
  };
  await until("the driver listens", () => send("GET", "/status").catch(() => false));
  const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch: { unhandledPromptBehavior: "dismiss and notify" } } });
  const session = `/session/${sessionId}`;
  cleanups.push(() => send("DELETE", session).catch(() => {}));
  await send("POST", `${session}/window/rect`, { x: 0, y: 0, width: 1024, height: 768 });

  const xdotool = (/** @type {string[]} */ ...args) => void execFileSync("xdotool", args, { env });
  // With no window manager, keys go to the window under the pointer.
  xdotool("mousemove", "1", "400");
  return {
    xdotool,
    goto: (/** @type {string} */ url) => send("POST", `${session}/url`, { url }),
    /** @type {<A, R>(run: (argument: A) => R, argument?: A) => Promise<Awaited<R>>} */
    evaluate: (run, argument) => send("POST", `${session}/execute/sync`, { script: `return (${run})(...arguments)`, args: [argument] }),
    screenshot: async () => Buffer.from(await send("GET", `${session}/screenshot`), "base64"),
  };
}
