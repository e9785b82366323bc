// Loads the game and carries messages between it and the page. src/platform/bridge.rs is the other end.

/**
 * Takes the bytes of one kind of request, and may return the answer. It runs in the middle of a
 * frame, so the game hears of what it does only afterwards.
 * @typedef {(bytes: Uint8Array<ArrayBuffer>) => string | Uint8Array | void} Handler
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The game, from when it has started until it stops. @type {GameExports | undefined} */
export let running;

/** Messages that the game has not fetched yet. @type {string[]} */
const outbox = [];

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
 * @param {(text: string) => string | Uint8Array | void} take
 * @returns {Handler}
 */
export function onText(take) {
  return (bytes) => take(decoder.decode(bytes));
}

/** @param {string | Uint8Array} contents */
export function toBytes(contents) {
  return typeof contents === "string" ? encoder.encode(contents) : contents;
}

/**
 * Starts the game on the canvas.
 * @param {ArrayBuffer} wasm
 * @param {Record<string, Handler>} handlers by the kind of request
 * @param {(error: unknown) => void} onCrash called if the game stops after it has started
 */
export async function start(wasm, handlers, onCrash) {
  if (!document.createElement("canvas").getContext("webgl")) {
    throw new Error("WebGL is turned off or missing in this browser");
  }
  const snap8 = bridge({ ...handlers, messages: () => outbox.splice(0).join("") });
  // miniquad's own clock counts whole milliseconds, and jumps when the system's is set.
  importObject.env.now = () => (performance.timeOrigin + performance.now()) / 1000;
  const { instance } = await WebAssembly.instantiate(await unpacked(wasm), { ...importObject, snap8 });
  const game = guarded(/** @type {GameExports} */ (instance.exports), onCrash);
  wasm_memory = game.memory;
  wasm_exports = game;
  game.main();
  running = game;
  // keyboard.js and pointer.js do the work of these.
  canvas.onkeydown = canvas.onkeyup = canvas.onkeypress = canvas.onmousemove = canvas.onmousedown = canvas.onmouseup = null;
  new ResizeObserver(() => resize(canvas, game.resize)).observe(canvas);
}

/**
 * The game's own wasm. snap8.wasm holds it compressed, with the code that unpacks it (unpacker.rs).
 * @param {BufferSource} wasm
 */
async function unpacked(wasm) {
  const unpacker = await WebAssembly.compile(wasm);
  const [packed] = WebAssembly.Module.customSections(unpacker, "game");
  let game = new Uint8Array();
  const snap8 = bridge({
    packed: () => new Uint8Array(packed),
    unpacked(bytes) {
      game = bytes;
    },
  });
  const exports = /** @type {GameExports} */ ((await WebAssembly.instantiate(unpacker, { snap8 })).exports);
  wasm_memory = exports.memory;
  exports.main();
  return game;
}

/**
 * The game cannot be called while it is in a frame. So events that a handler sets off, by moving the
 * focus or opening a dialog, wait for the frame's end.
 * @param {GameExports} game
 * @param {(error: unknown) => void} onCrash
 * @returns {GameExports}
 */
function guarded(game, onCrash) {
  /** @type {(() => void)[] | undefined} */
  let waiting;
  const frame = () => {
    if (waiting) return;
    /** @type {(() => void)[]} */
    const calls = [];
    waiting = calls;
    try {
      game.frame();
    } catch (error) {
      running = undefined;
      onCrash(error);
      throw error;
    }
    waiting = undefined;
    for (const call of calls) call();
  };
  const events = Object.entries(game).filter(([name]) => /^(focus|resize|key_|mouse_)/.test(name));
  const patient = events.map(([name, take]) => [
    name,
    (/** @type {unknown[]} */ ...values) => {
      const call = () => Reflect.apply(/** @type {Function} */ (take), null, values);
      if (waiting) waiting.push(call);
      else call();
    },
  ]);
  return { ...game, ...Object.fromEntries(patient), frame };
}

/**
 * The two functions that the game imports.
 * @param {Record<string, Handler>} handlers
 */
function bridge(handlers) {
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const view = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);
  /** @type {Uint8Array} */
  let answer = new Uint8Array();
  return {
    /** @type {(kind: number, kindLength: number, body: number, bodyLength: number) => number} */
    send(kind, kindLength, body, bodyLength) {
      // A page has handlers only for the requests that it has a use for.
      const handler = handlers[decoder.decode(view(kind, kindLength))];
      answer = toBytes(handler?.(view(body, bodyLength).slice()) ?? "");
      return answer.length;
    },
    /** @type {(buffer: number, length: number) => void} */
    take_answer: (buffer, length) => view(buffer, length).set(answer),
  };
}
