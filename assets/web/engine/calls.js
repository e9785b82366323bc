// Asynchronous calls into the engine. With them the page reads, checks and exports games by the
// same code as the desktop program. src/app/web/calls.rs lists the calls and carries them out.

import { readable } from "../dom.js";
import { sendMessage, textHandler } from "./bridge.js";
import { mounts } from "./disk.js";

/** Files by their paths. @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

const SEPARATOR = "\x1f";

/** The calls that await a result, oldest first. @type {{resolve: (json: string) => void, reject: (error: Error) => void}[]} */
const pending = [];
/** The lines that the engine has printed during the call that is running. @type {string[]} */
let stderrLines = [];
let callCount = 0;

/** @type {Record<string, import("./bridge.js").Handler>} */
export const handlers = {
  callStarted() {
    stderrLines = [];
  },
  stderr: textHandler((message) => void (pending.length > 0 && stderrLines.push(message))),
  callResult: textHandler((json) => {
    pending.shift()?.resolve(`[${json}, ${JSON.stringify(stderrLines)}]`);
  }),
  callError: textHandler((message) => pending.shift()?.reject(new Error(message))),
};

/**
 * Calls the engine, which answers in its next frame. The call gets a temporary folder on the virtual
 * disk: it reads `inputs` there, and the files that it writes there come back as `outputs`.
 * @param {string} name
 * @param {string[]} args
 * @param {Files} inputs
 * @returns {Promise<{result: any, outputs: Files, log: string[]}>}
 * @throws {Error} with a message for the user
 */
export async function call(name, args = [], inputs = new Map()) {
  const [folder, outputs] = [`call-${++callCount}`, new Map()];
  mounts.set(folder, { get: (path) => inputs.get(path), keys: () => inputs.keys(), write: (path, bytes) => Boolean(outputs.set(path, bytes)) });
  sendMessage("call", [name, folder, ...args].map((value) => value.replaceAll(SEPARATOR, " ")).join(SEPARATOR));
  try {
    const [result, log] = JSON.parse(await new Promise((resolve, reject) => pending.push({ resolve, reject })));
    return { result, outputs, log };
  } catch (error) {
    throw new Error(readable(/** @type {Error} */ (error).message.replaceAll(`${folder}/`, "")));
  } finally {
    mounts.delete(folder);
  }
}

/**
 * The engine's limits: `Limits` in src/app/web/calls.rs.
 * @type {Promise<{files: number, bytes: number, line: number, prose: number}>}
 */
export const limits = call("limits").then(({ result }) => result);

/**
 * The text of a file in any of the encodings that the engine reads, with the line ends of a text box.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<string>}
 */
export async function decodeText(bytes) {
  return (await call("decodeText", [], new Map([["text", bytes]]))).result.replace(/\r\n?/g, "\n");
}
