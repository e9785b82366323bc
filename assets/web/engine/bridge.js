// Loads the engine's wasm, and carries its requests to the page and the page's messages to it.
// src/platform/bridge.rs is the other end, and src/app/web/mod.rs lists the requests and messages.
//
// `canvas`, `importObject`, `wasm_memory`, `wasm_exports` and `resize` are globals of miniquad's gl.js.

/**
 * Handles one kind of request: takes its body, and may return a response. It runs in the middle of
 * a frame, so any input events that it causes reach the engine only after that frame.
 * @typedef {(bytes: Uint8Array<ArrayBuffer>) => string | Uint8Array | void} Handler
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The engine's exported functions. Undefined before it starts and after a crash. @type {EngineExports | undefined} */
export let engine;

/** Messages that the engine has not fetched yet. @type {string[]} */
const outbox = [];

/**
 * Queues a message for the engine, which acts on it in its next frame.
 * @param {string} kind
 * @param {string} [body]
 */
export function sendMessage(kind, body = "") {
  // NUL ends a message.
  outbox.push(`${kind} ${body.replaceAll("\0", "\uFFFD")}\0`);
}

/**
 * Makes a handler for a request whose body is text.
 * @param {(text: string) => string | Uint8Array | void} handle
 * @returns {Handler}
 */
export function textHandler(handle) {
  return (bytes) => handle(decoder.decode(bytes));
}

/** @param {string | Uint8Array} contents */
export function toBytes(contents) {
  return typeof contents === "string" ? encoder.encode(contents) : contents;
}

/**
 * Starts the engine on the canvas.
 * @param {ArrayBuffer} wasm
 * @param {Record<string, Handler>} handlers by the kind of request
 * @param {(error: unknown) => void} onCrash called if the engine fails after it has started
 */
export async function start(wasm, handlers, onCrash) {
  if (!document.createElement("canvas").getContext("webgl")) {
    throw new Error("WebGL is turned off or missing in this browser");
  }
  const snap8 = bridgeImports({ ...handlers, messages: () => outbox.splice(0).join("") });
  // miniquad's own clock counts whole milliseconds, and jumps when the system's is set.
  importObject.env.now = () => (performance.timeOrigin + performance.now()) / 1000;
  const { instance } = await WebAssembly.instantiate(await unpack(wasm), { ...importObject, snap8 });
  const exports = withoutReentry(/** @type {EngineExports} */ (instance.exports), onCrash);
  wasm_memory = exports.memory;
  wasm_exports = exports;
  exports.main();
  engine = exports;
  // input/keyboard.js and input/pointer.js replace these handlers of miniquad's.
  canvas.onkeydown = canvas.onkeyup = canvas.onkeypress = canvas.onmousemove = canvas.onmousedown = canvas.onmouseup = null;
  new ResizeObserver(() => resize(canvas, exports.resize)).observe(canvas);
}

/**
 * Returns the engine's wasm. snap8.wasm is self-extracting: its code is unpacker.rs, and a custom
 * section holds the engine, compressed.
 * @param {BufferSource} wasm
 */
async function unpack(wasm) {
  const unpacker = await WebAssembly.compile(wasm);
  const [packed] = WebAssembly.Module.customSections(unpacker, "game");
  let wasmCode = new Uint8Array();
  const snap8 = bridgeImports({
    packed: () => new Uint8Array(packed),
    unpacked(bytes) {
      wasmCode = bytes;
    },
  });
  const exports = /** @type {EngineExports} */ ((await WebAssembly.instantiate(unpacker, { snap8 })).exports);
  wasm_memory = exports.memory;
  exports.main();
  return wasmCode;
}

/**
 * Wraps the engine's exports so that it is never re-entered during a frame. Events that a handler
 * causes, by moving the focus or opening a dialog, are delivered when the frame ends.
 * @param {EngineExports} exports
 * @param {(error: unknown) => void} onCrash
 * @returns {EngineExports}
 */
function withoutReentry(exports, onCrash) {
  /** The events held back during a frame. Undefined between frames. @type {(() => void)[] | undefined} */
  let deferred;
  const frame = () => {
    if (deferred) return;
    /** @type {(() => void)[]} */
    const calls = [];
    deferred = calls;
    try {
      exports.frame();
    } catch (error) {
      engine = undefined;
      onCrash(error);
      throw error;
    }
    deferred = undefined;
    for (const call of calls) call();
  };
  const events = Object.entries(exports).filter(([name]) => /^(focus|resize|key_|mouse_)/.test(name));
  const deferring = events.map(([name, handle]) => [
    name,
    (/** @type {unknown[]} */ ...values) => {
      const call = () => Reflect.apply(/** @type {Function} */ (handle), null, values);
      if (deferred) deferred.push(call);
      else call();
    },
  ]);
  return { ...exports, ...Object.fromEntries(deferring), frame };
}

/**
 * The two functions that src/platform/bridge.rs imports. `send` handles a request and returns the
 * response's length. The engine then allocates a buffer, which `take_response` fills.
 * @param {Record<string, Handler>} handlers
 */
function bridgeImports(handlers) {
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const view = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);
  /** @type {Uint8Array} */
  let response = new Uint8Array();
  return {
    /** @type {(kind: number, kindLength: number, body: number, bodyLength: number) => number} */
    send(kind, kindLength, body, bodyLength) {
      // A request with no handler gets an empty response. An exported page handles only a few.
      const handler = handlers[decoder.decode(view(kind, kindLength))];
      response = toBytes(handler?.(view(body, bodyLength).slice()) ?? "");
      return response.length;
    },
    /** @type {(buffer: number, length: number) => void} */
    take_response: (buffer, length) => view(buffer, length).set(response),
  };
}
