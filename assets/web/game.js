// Loads the game and carries messages between it and the page. src/app/web/page.rs is the other end.
//
// The game may not declare imports of its own, which would be `unsafe`. So it asks miniquad to
// load a "file" named `KIND ADDRESS LENGTH`, and this module stands in for the file system: it
// reads that part of the game's memory, and answers just before the next frame.

/**
 * Takes the bytes of one kind of request. If it returns a function, that makes the answer.
 * @typedef {(bytes: Uint8Array<ArrayBuffer>) => void | (() => string)} Handler
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Messages that the game has not fetched yet. @type {string[]} */
const outbox = [];
/** Requests made in the last frame. @type {{id: number, answer: void | (() => string)}[]} */
const requests = [];
let nextRequest = 0;

/**
 * Sends a message to the game, which acts on it in its next frame.
 * @param {string} kind
 * @param {string} [body]
 */
export function tell(kind, body = "") {
  // NUL ends a message.
  outbox.push(`${kind} ${body.replaceAll("\0", "\uFFFD")}\0`);
}

/**
 * Makes a handler for a request that is text.
 * @param {(text: string) => void} take
 * @returns {Handler}
 */
export function onText(take) {
  return (bytes) => void take(decoder.decode(bytes));
}

/**
 * Starts the game on the canvas.
 * @param {Record<string, Handler>} handlers by the kind of request
 * @param {(error: unknown) => void} onCrash called if the game stops after it has started
 */
export async function start(handlers, onCrash) {
  if (!document.createElement("canvas").getContext("webgl")) {
    throw new Error("WebGL is turned off or missing in this browser");
  }
  const response = await fetch("snap8.wasm");
  if (!response.ok) throw new Error(`snap8.wasm: ${response.status} ${response.statusText}`);
  importObject.env.fs_load_file = receiver({ ...handlers, listen: () => () => outbox.splice(0).join("") });
  // miniquad's own clock counts whole milliseconds, and jumps when the system's is set.
  importObject.env.now = () => (performance.timeOrigin + performance.now()) / 1000;
  // Not `instantiateStreaming`, which fails on a host that does not know the type of .wasm files.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), importObject);
  const game = /** @type {GameExports} */ (instance.exports);
  const frame = () => {
    try {
      answerRequests();
      game.frame();
    } catch (error) {
      onCrash(error);
      throw error;
    }
  };
  wasm_memory = game.memory;
  wasm_exports = { ...game, frame };
  game.main();
  new ResizeObserver(() => resize(canvas, game.resize)).observe(canvas);
}

/**
 * @param {Record<string, Handler>} handlers
 * @returns {(address: number, length: number) => number} miniquad's `fs_load_file`
 */
function receiver(handlers) {
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const copy = (address, length) => new Uint8Array(wasm_memory.buffer, address, length).slice();
  return (nameAddress, nameLength) => {
    const [kind, address, length] = decoder.decode(copy(nameAddress, nameLength)).split(" ");
    requests.push({ id: nextRequest, answer: handlers[kind](copy(Number(address), Number(length))) });
    return nextRequest++;
  };
}

function answerRequests() {
  for (const { id, answer } of requests.splice(0)) {
    FS.loaded_files[id] = encoder.encode(answer ? answer() : "");
    wasm_exports.file_loaded(id);
  }
}
