// Plays the samples that the game mixes, a frame's worth at a time, end to end.
//
// Browsers allow sound only after a key press or a tap. Until then the samples are thrown away.

/** Samples a second, as in src/app/sound/output/page.rs. */
const RATE = 48_000;
/** How many samples to keep queued: the least, the most, and how many more after each gap. */
const LEAD = { least: 0.06 * RATE, most: 0.2 * RATE, step: 0.02 * RATE };
/** A gap longer than this many samples was a hidden tab, not a slow machine. */
const ABSENCE = 0.25 * RATE;

/** @type {AudioContext | undefined} */
let context;
let lead = LEAD.least;
/** Where the queued sound ends on the context's clock, in samples. */
let queuedUntil = 0;

export function enableOnFirstGesture() {
  const wake = () => {
    // Esc, and the start of a touch, do not count as permission.
    if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
    context ??= new AudioContext({ sampleRate: RATE });
    if (context.state !== "running") context.resume().catch(() => {});
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, wake, true);
}

/** How many samples the game should mix in this frame. */
export function shortfall() {
  if (context?.state !== "running") return String(RATE / 60);
  const queued = Math.max(0, queuedUntil - context.currentTime * RATE);
  return String(Math.max(0, Math.ceil(lead - queued)));
}

/**
 * Queues 32-bit float samples.
 * @type {import("./game.js").Handler}
 */
export function play(bytes) {
  if (context?.state === "running" && bytes.length > 0) queue(context, new Float32Array(bytes.buffer));
}

/**
 * @param {AudioContext} context
 * @param {Float32Array<ArrayBuffer>} samples
 */
function queue(context, samples) {
  const gap = Math.ceil(context.currentTime * RATE) - queuedUntil;
  if (gap > 0) {
    if (queuedUntil > 0 && gap < ABSENCE) lead = Math.min(LEAD.most, lead + LEAD.step);
    // Starting a little ahead keeps the first samples from being late.
    queuedUntil += gap + LEAD.step;
  }
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(queuedUntil / RATE);
  queuedUntil += samples.length;
}
