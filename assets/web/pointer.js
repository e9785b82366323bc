// Gives the game the mouse, a pen or fingers on the canvas, all as a mouse.
//
// It takes the place of gl.js's handlers, which lose a button that is released outside the canvas.

import { running } from "./game.js";

/** Bits of `PointerEvent.buttons`. The game numbers its buttons in the same order. */
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];
/** Milliseconds that one finger waits for a second, before it presses. */
const SECOND_FINGER_WAIT = 90;
/** Fingers that spread or close by this factor are one turn of the wheel. */
const PINCH_STEP = 1.4;

/** @typedef {{x: number, y: number}} Point in the canvas's own pixels */

let buttonsDown = 0;
/** @type {Map<number, Point>} */
const fingers = new Map();
/** Where a finger has come down and not yet pressed. @type {Point | undefined} */
let waiting;
let waitTimer = 0;
/** How far apart two fingers were at the last turn of the wheel. 0 until a touch has had two. */
let spread = 0;
/** Halfway between two fingers. */
let middle = { x: 0, y: 0 };

export function enable() {
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (type === "pointerdown") {
        canvas.focus({ preventScroll: true });
        canvas.setPointerCapture(event.pointerId);
      }
      if (event.pointerType === "touch") followFinger(event);
      // A button that went down elsewhere, to select text for example, is not the game's.
      else send(pointOf(event), canvas.hasPointerCapture(event.pointerId) ? event.buttons : 0);
    });
  }
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel", "mousedown", "contextmenu"]) {
    addEventListener(type, (event) => {
      if (event.target !== canvas) return;
      event.stopPropagation();
      // In a frame on another site, it is the press that brings the keyboard's focus.
      if (event.cancelable && !(type === "mousedown" && buttonsDown !== MIDDLE)) event.preventDefault();
    }, { capture: true, passive: false });
  }
}

/** @param {PointerEvent} event */
function pointOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: Math.floor((clientX - left) * devicePixelRatio), y: Math.floor((clientY - top) * devicePixelRatio) };
}

/**
 * @param {Point} point
 * @param {number} buttons all that are down
 */
function send({ x, y }, buttons) {
  running?.mouse_move(x, y);
  [LEFT, RIGHT, MIDDLE].forEach((bit, button) => {
    if (buttons & bit & ~buttonsDown) running?.mouse_down(x, y, button);
    if (buttonsDown & bit & ~buttons) running?.mouse_up(x, y, button);
  });
  buttonsDown = buttons;
}

/**
 * One finger is the left button. Two are the middle one, and a pinch is the wheel.
 * @param {PointerEvent} event
 */
function followFinger(event) {
  const point = pointOf(event);
  const isLifted = event.type === "pointerup" || event.type === "pointercancel";
  if (event.type === "pointerdown" && fingers.size === 0) {
    [waiting, spread] = [point, 0];
    waitTimer = window.setTimeout(stopWaiting, SECOND_FINGER_WAIT);
  }
  if (isLifted) fingers.delete(event.pointerId);
  else fingers.set(event.pointerId, point);

  const [first, second] = fingers.values();
  if (second) {
    waiting = undefined;
    pinch(first, second);
  } else if (spread > 0) {
    if (isLifted && buttonsDown !== 0) send(middle, 0);
  } else if (isLifted) {
    stopWaiting();
    send(point, 0);
  } else if (!waiting) {
    send(point, LEFT);
  }
}

function stopWaiting() {
  clearTimeout(waitTimer);
  if (waiting) send(waiting, LEFT);
  if (waiting && fingers.size === 1) send([...fingers.values()][0], LEFT);
  waiting = undefined;
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function pinch(a, b) {
  // A stroke that the first finger began ends where it is.
  if (buttonsDown === LEFT) send(a, 0);
  middle = { x: (a.x + b.x) >> 1, y: (a.y + b.y) >> 1 };
  send(middle, MIDDLE);
  const distance = Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
  spread ||= distance;
  if (Math.max(distance / spread, spread / distance) < PINCH_STEP) return;
  running?.mouse_wheel(0, distance > spread ? 1 : -1);
  spread = distance;
}
