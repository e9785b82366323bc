// Has the game work something out for the page. src/app/web/calls.rs is the other end.

import { mounts } from "./files.js";
import { onText, tell } from "./game.js";

/** Files by their paths. @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

const SEPARATOR = "\x1f";

/** The game answers in the order of the calls. @type {{resolve: (json: string) => void, reject: (error: Error) => void}[]} */
const waiting = [];
/** What a command would have written to standard error, during the call in hand. @type {string[]} */
let told = [];
let count = 0;

/** @type {Record<string, import("./game.js").Handler>} */
export const handlers = {
  calling() {
    told = [];
  },
  stderr: onText((message) => void (waiting.length > 0 && told.push(message))),
  answer: onText((json) => {
    waiting.shift()?.resolve(`[${json}, ${JSON.stringify(told)}]`);
  }),
  refusal: onText((message) => waiting.shift()?.reject(new Error(message))),
};

/**
 * It is answered in the next frame, with the files that it made and the remarks that it had.
 * @param {string} name
 * @param {string[]} values
 * @param {Files} given the files that it may read
 * @returns {Promise<{answer: any, made: Files, remarks: string[]}>}
 * @throws {Error} with a message for the player
 */
export async function call(name, values = [], given = new Map()) {
  const [folder, made] = [`call-${++count}`, new Map()];
  mounts.set(folder, { get: (path) => given.get(path), keys: () => given.keys(), write: (path, bytes) => Boolean(made.set(path, bytes)) });
  tell("call", [name, folder, ...values].map((value) => value.replaceAll(SEPARATOR, " ")).join(SEPARATOR));
  try {
    const [answer, remarks] = JSON.parse(await new Promise((resolve, reject) => waiting.push({ resolve, reject })));
    return { answer, made, remarks };
  } catch (error) {
    throw new Error(/** @type {Error} */ (error).message.replaceAll(`${folder}/`, ""));
  } finally {
    mounts.delete(folder);
  }
}

/**
 * The engine's limits: `Limits` in src/app/web/calls.rs.
 * @type {Promise<{files: number, bytes: number, line: number, prose: number}>}
 */
export const limits = call("limits").then(({ answer }) => answer);

/**
 * The text of a file in any of the encodings that the game reads, with the line ends of a text box.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<string>}
 */
export async function textOf(bytes) {
  return (await call("text", [], new Map([["text", bytes]]))).answer.replace(/\r\n?/g, "\n");
}
