// The touch buttons.

import { element, find } from "./dom.js";
import { tell } from "./game.js";

/** The cross, row by row. Its corners hold two directions. */
const CROSS = ["Up Left", "Up", "Up Right", "Left", "", "Right", "Down Left", "Down", "Down Right"];

/**
 * @param {string} id
 * @param {string[]} parts the controls that each one holds
 */
function group(id, parts) {
  const whole = Object.assign(element("div", ""), { id, className: "touch" });
  for (const controls of parts) {
    const part = whole.appendChild(element("div", parts === CROSS ? "" : controls.toLowerCase()));
    if (controls !== "") part.dataset.controls = controls;
    if (!/^\w+$/.test(controls)) continue;
    part.setAttribute("role", "button");
    part.setAttribute("aria-label", controls);
  }
  return whole;
}

/** Shows the buttons while fingers are in use, and has the game's prompts name them. */
export function noticeFingers() {
  const isTouchScreen = matchMedia("(pointer: coarse)").matches;
  const show = (/** @type {boolean} */ isShown) => document.body.classList.toggle("by-touch", isShown);
  const takeFinger = () => {
    show(true);
    tell("touch");
  };
  if (isTouchScreen) takeFinger();
  // A laptop may have both. Its layout changes only when the finger has been lifted.
  find("#game", HTMLElement).addEventListener("pointerup", (event) => event.pointerType === "touch" && takeFinger());
  canvas.addEventListener("keydown", () => show(isTouchScreen));
}

/** Each finger holds what is under it now, so a thumb can roll from one direction to another. */
export function enableButtons() {
  const extras = find("#extras", HTMLElement);
  extras.before(group("cross", CROSS));
  extras.prepend(group("pause", ["Pause"]));
  extras.after(group("actions", ["Dash", "Jump"]));
  /** The controls that each finger holds. @type {Map<number, string[]>} */
  const fingers = new Map();
  const buttons = document.querySelectorAll(".touch [role=button]");

  /** @param {PointerEvent} event */
  const follow = (event) => {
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
      tell(isDown ? "press" : "release", control);
    }
  };
  for (const pad of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".touch"))) {
    pad.onpointerdown = follow;
    // A long press is a held button: not a menu, a selection or a zoom.
    pad.oncontextmenu = (event) => event.preventDefault();
    pad.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }
  addEventListener("pointermove", follow);
  addEventListener("pointerup", follow);
  addEventListener("pointercancel", follow);
}

/** @param {Element} element */
function controlsOf(element) {
  return element.getAttribute("data-controls")?.split(" ") ?? [];
}
