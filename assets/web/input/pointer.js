// Sends the mouse, a pen or fingers on the canvas to the engine, all as mouse events.
//
// It replaces the handlers in miniquad's gl.js, which miss a button that is released outside the canvas.

import { engine } from "../engine/bridge.js";

/** Bits of `PointerEvent.buttons`. The engine numbers its buttons in the same order. */
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];
/** Milliseconds before a first finger counts as a press, in case a second follows for a pinch. */
const SECOND_FINGER_WAIT = 90;
/** Fingers that spread or close by this factor are one turn of the wheel. */
const PINCH_STEP = 1.4;

/** @typedef {{x: number, y: number}} Point in the canvas's own pixels */

let buttonsDown = 0;
/** @type {Map<number, Point>} */
const fingers = new Map();
/** Where a first finger landed, while it does not yet count as a press. @type {Point | undefined} */
let pendingPress;
let pendingTimer = 0;
/** How far apart two fingers were at the last turn of the wheel. 0 until a touch has had two. */
let pinchDistance = 0;
/** Halfway between two fingers. */
let pinchCenter = { x: 0, y: 0 };

export function enable() {
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (type === "pointerdown") {
        canvas.focus({ preventScroll: true });
        canvas.setPointerCapture(event.pointerId);
      }
      if (event.pointerType === "touch") onFinger(event);
      // A drag that began outside the canvas, to select text for example, presses no button.
      else send(pointOf(event), canvas.hasPointerCapture(event.pointerId) ? event.buttons : 0);
    });
  }
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel", "mousedown", "contextmenu"]) {
    addEventListener(type, (event) => {
      if (event.target !== canvas) return;
      event.stopPropagation();
      // A mouse press keeps its default action, because that is what focuses an iframe on another site.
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
  engine?.mouse_move(x, y);
  [LEFT, RIGHT, MIDDLE].forEach((bit, button) => {
    if (buttons & bit & ~buttonsDown) engine?.mouse_down(x, y, button);
    if (buttonsDown & bit & ~buttons) engine?.mouse_up(x, y, button);
  });
  buttonsDown = buttons;
}

/**
 * One finger is the left button. Two are the middle one, and a pinch is the wheel.
 * @param {PointerEvent} event
 */
function onFinger(event) {
  const point = pointOf(event);
  const isLifted = event.type === "pointerup" || event.type === "pointercancel";
  if (event.type === "pointerdown" && fingers.size === 0) {
    [pendingPress, pinchDistance] = [point, 0];
    pendingTimer = window.setTimeout(sendPendingPress, SECOND_FINGER_WAIT);
  }
  if (isLifted) fingers.delete(event.pointerId);
  else fingers.set(event.pointerId, point);

  const [first, second] = fingers.values();
  if (second) {
    pendingPress = undefined;
    pinch(first, second);
  } else if (pinchDistance > 0) {
    if (isLifted && buttonsDown !== 0) send(pinchCenter, 0);
  } else if (isLifted) {
    sendPendingPress();
    send(point, 0);
  } else if (!pendingPress) {
    send(point, LEFT);
  }
}

function sendPendingPress() {
  clearTimeout(pendingTimer);
  if (pendingPress) send(pendingPress, LEFT);
  if (pendingPress && fingers.size === 1) send([...fingers.values()][0], LEFT);
  pendingPress = undefined;
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function pinch(a, b) {
  // A stroke that the first finger began ends where it is.
  if (buttonsDown === LEFT) send(a, 0);
  pinchCenter = { x: (a.x + b.x) >> 1, y: (a.y + b.y) >> 1 };
  send(pinchCenter, MIDDLE);
  const distance = Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
  pinchDistance ||= distance;
  if (Math.max(distance / pinchDistance, pinchDistance / distance) < PINCH_STEP) return;
  engine?.mouse_wheel(0, distance > pinchDistance ? 1 : -1);
  pinchDistance = distance;
}
