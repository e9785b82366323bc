// The keyboard and the touch buttons.

import { find } from "./dom.js";
import { tell } from "./game.js";

/** Keys that would scroll or resize the page. */
const GAME_KEYS = /^(Arrow.*|Space|Page(Up|Down)|Home|End|F11)$/;
/** With Ctrl or Command, these are the game's: restart, save, undo and redo. */
const GAME_SHORTCUTS = /^Key[RSYZ]$/;

/** Mends what gl.js, which expects to have the page to itself, does with the keyboard. */
export function shareKeyboard() {
  /** @type {Set<string>} */
  const held = new Set();
  addEventListener("keydown", (event) => {
    if (event.target === document.body) {
      // After a click on the bare page, keys are still meant for the game.
      if (event.ctrlKey || event.metaKey || event.code === "Tab") return;
      canvas.focus({ preventScroll: true });
      canvas.onkeydown?.(event);
    } else if (event.target !== canvas) {
      if (event.code === "Escape") canvas.focus();
      if (event.target instanceof HTMLButtonElement && event.code.startsWith("Arrow")) event.preventDefault();
      return;
    }
    // gl.js keeps Tab for the game, so this is the keyboard's way out of the canvas.
    if (event.code === "Tab" && event.shiftKey) {
      event.stopPropagation();
      event.preventDefault();
      return find("nav button", HTMLElement).focus();
    }
    held.add(event.code);
    const isShortcut = (event.ctrlKey || event.metaKey) && GAME_SHORTCUTS.test(event.code);
    if (isShortcut || GAME_KEYS.test(event.code)) event.preventDefault();
  }, true);

  // A key that comes up in the text box would otherwise stay down in the game.
  canvas.addEventListener("blur", () => {
    for (const code of held) canvas.dispatchEvent(new KeyboardEvent("keyup", { code }));
    held.clear();
  });
  // gl.js listens on the window, and would cancel every paste and drop into the text box.
  for (const type of ["paste", "copy", "cut", "dragover", "drop"]) {
    document.addEventListener(type, (event) => event.stopPropagation());
  }
}

export function switchFullScreen() {
  canvas.focus();
  // A frame on another site may be refused, and then stays as it is.
  (document.fullscreenElement ? document.exitFullscreen() : canvas.requestFullscreen?.())?.catch(() => {});
}

/** Each finger holds what is under it now, so a thumb can roll from one direction to another. */
export function enableTouchButtons() {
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
  for (const group of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".touch"))) {
    group.onpointerdown = follow;
    // A long press is a held button: not a menu, a selection or a zoom.
    group.oncontextmenu = (event) => event.preventDefault();
    group.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }
  addEventListener("pointermove", follow);
  addEventListener("pointerup", follow);
  addEventListener("pointercancel", follow);
}

/** @param {Element} element */
function controlsOf(element) {
  return element.getAttribute("data-controls")?.split(" ") ?? [];
}
