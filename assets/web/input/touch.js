// The on-screen buttons for touch screens: a D-pad, jump, dash and pause.

import { element, find } from "../dom.js";
import { sendMessage } from "../engine/bridge.js";

/** The D-pad's 3x3 grid, row by row. Each corner presses two directions. */
const DPAD = ["Up Left", "Up", "Up Right", "Left", "", "Right", "Down Left", "Down", "Down Right"];

/**
 * @param {string} id
 * @param {string[]} parts for each button of the group, the controls that it presses
 */
function group(id, parts) {
  const whole = Object.assign(element("div", ""), { id, className: "touch" });
  for (const controls of parts) {
    const part = whole.appendChild(element("div", parts === DPAD ? "" : controls.toLowerCase()));
    if (controls !== "") part.dataset.controls = controls;
    if (!/^\w+$/.test(controls)) continue;
    part.setAttribute("role", "button");
    part.setAttribute("aria-label", controls);
  }
  return whole;
}

/** Shows the buttons while touch is in use, and has the engine's prompts name them in place of keys. */
export function detectTouch() {
  const isTouchScreen = matchMedia("(pointer: coarse)").matches;
  const show = (/** @type {boolean} */ isShown) => document.body.classList.toggle("by-touch", isShown);
  const useTouch = () => {
    show(true);
    sendMessage("touch");
  };
  if (isTouchScreen) useTouch();
  // A laptop may have keys and touch. The layout changes only once the finger is lifted, so nothing moves under it.
  find("#game", HTMLElement).addEventListener("pointerup", (event) => event.pointerType === "touch" && useTouch());
  canvas.addEventListener("keydown", () => show(isTouchScreen));
}

/** Creates the buttons. Each finger presses whatever is under it now, so a thumb can slide between directions. */
export function enableButtons() {
  const extras = find("#extras", HTMLElement);
  extras.before(group("dpad", DPAD));
  extras.prepend(group("pause", ["Pause"]));
  extras.after(group("actions", ["Dash", "Jump"]));
  /** The controls that each finger holds. @type {Map<number, string[]>} */
  const fingers = new Map();
  const buttons = document.querySelectorAll(".touch [role=button]");

  /** @param {PointerEvent} event */
  const onPointer = (event) => {
    if (event.type === "pointerup" || event.type === "pointercancel") {
      fingers.delete(event.pointerId);
    } else if (event.type === "pointerdown" || fingers.has(event.pointerId)) {
      const under = document.elementFromPoint(event.clientX, event.clientY);
      // A thumb that strays off the buttons keeps what it had.
      if (under?.closest(".touch")) fingers.set(event.pointerId, controlsOf(under));
    }
    const held = [...fingers.values()].flat();
    for (const button of buttons) {
      const [control] = controlsOf(button);
      const isDown = held.includes(control);
      if (isDown === button.classList.contains("down")) continue;
      button.classList.toggle("down", isDown);
      sendMessage(isDown ? "press" : "release", control);
    }
  };
  for (const pad of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".touch"))) {
    pad.onpointerdown = onPointer;
    // A long press is a held button: not a menu, a selection or a zoom.
    pad.oncontextmenu = (event) => event.preventDefault();
    pad.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }
  addEventListener("pointermove", onPointer);
  addEventListener("pointerup", onPointer);
  addEventListener("pointercancel", onPointer);
}

/** @param {Element} element */
function controlsOf(element) {
  return element.getAttribute("data-controls")?.split(" ") ?? [];
}
