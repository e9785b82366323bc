// Audio output: plays the samples that the engine mixes in each frame, queued end to end.
//
// Browsers allow sound only after a key press or a tap. Until then the samples are thrown away.

/** Samples a second. The engine's mixer uses the same rate. */
const SAMPLE_RATE = 48_000;
/** How many samples to keep queued: the minimum, the maximum, and the increase after each underrun. */
const LATENCY = { min: 0.06 * SAMPLE_RATE, max: 0.2 * SAMPLE_RATE, step: 0.02 * SAMPLE_RATE };
/** An underrun of more samples than this means that the tab was hidden, not that the machine is slow. */
const HIDDEN_TAB_GAP = 0.25 * SAMPLE_RATE;

/** @type {AudioContext | undefined} */
let context;
let latency = LATENCY.min;
/** Where the queued sound ends on the context's clock, in samples. */
let queuedUntil = 0;

export function enableOnFirstGesture() {
  const resume = () => {
    // Esc, and the start of a touch, do not count as permission.
    if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
    context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (context.state !== "running") context.resume().catch(() => {});
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, resume, true);
}

/** How many samples the engine should mix in this frame. */
export function samplesWanted() {
  if (context?.state !== "running") return String(SAMPLE_RATE / 60);
  const queued = Math.max(0, queuedUntil - context.currentTime * SAMPLE_RATE);
  return String(Math.max(0, Math.ceil(latency - queued)));
}

/**
 * Queues 32-bit float samples.
 * @type {import("./bridge.js").Handler}
 */
export function play(bytes) {
  if (context?.state === "running" && bytes.length > 0) queue(context, new Float32Array(bytes.buffer));
}

/**
 * @param {AudioContext} context
 * @param {Float32Array<ArrayBuffer>} samples
 */
function queue(context, samples) {
  const gap = Math.ceil(context.currentTime * SAMPLE_RATE) - queuedUntil;
  if (gap > 0) {
    if (queuedUntil > 0 && gap < HIDDEN_TAB_GAP) latency = Math.min(LATENCY.max, latency + LATENCY.step);
    // Starting a little ahead keeps the first samples from being late.
    queuedUntil += gap + LATENCY.step;
  }
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(queuedUntil / SAMPLE_RATE);
  queuedUntil += samples.length;
}
