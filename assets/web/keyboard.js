// Gives each key to the game or to the browser, never both.
//
// It takes the place of gl.js's handlers, which know no Command and give no character with Ctrl.
// The game gets a key's position and its character, and src/app/input/layout.rs finds its label.

import { find } from "./dom.js";
import { running } from "./game.js";
import * as screens from "./screens.js";

/** The keys that gl.js has the right number for. Caps Lock, F5 and F12 are left to the browser. */
const KNOWN =
  /^(Key.|Digit.|Numpad(\d|Add|Subtract|Multiply|Divide|Decimal|Enter)|Arrow.*|(Shift|Control|Alt|Bracket)(Left|Right)|F([1-46-9]|1[01])|Page(Up|Down)|Space|Comma|Minus|Period|Semicolon|Equal|Backslash|Escape|Enter|Tab|Backspace|Insert|Delete|Home|End)$/;
/** miniquad's numbers for the others. @type {Record<string, number>} */
const NUMBERS = { Quote: 39, Slash: 47, MetaLeft: 343, MetaRight: 347 };
/** The number for a key that miniquad has none for. */
const UNKNOWN = 0;
/** With Ctrl or Command these are the editor's. Any other such shortcut is the browser's. */
const EDITOR_SHORTCUTS = /^[ACVXYZ]$/;
const MODIFIER = /^(Shift|Control|Alt|Meta)/;

/** The number under which each held key went down, by its position. @type {Map<string, number>} */
const held = new Map();

/** @param {() => void} save what Ctrl+S does */
export function enable(save) {
  addEventListener("keydown", (event) => {
    if (shortcutOf(event) === "S" && !event.shiftKey) {
      event.preventDefault();
      save();
    } else if (event.target === canvas || isStray(event)) {
      press(event);
    } else if (event.code === "Escape") {
      screens.focus();
    } else if (event.target instanceof HTMLButtonElement && event.code.startsWith("Arrow")) {
      event.preventDefault();
    }
  });
  addEventListener("keyup", (event) => {
    release(event.code);
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") releaseAll();
  });
  // A key that comes up in the text box or the address bar would otherwise stay down in the game.
  canvas.addEventListener("blur", releaseAll);
  // gl.js listens on the window, and would cancel every paste and drop into the text box.
  for (const type of ["paste", "copy", "cut", "dragover", "drop"]) {
    document.addEventListener(type, (event) => event.stopPropagation());
  }
}

/**
 * Presses and releases a key in the game.
 * @param {string} code
 */
export function tap(code) {
  running?.key_down(into_sapp_keycode(code), 0, false);
  running?.key_up(into_sapp_keycode(code), 0);
}

/**
 * The letter that is pressed with Ctrl or Command, if one is. On a layout with no Latin letters,
 * such as a Cyrillic one, it goes by its position.
 * @param {KeyboardEvent} event
 */
export function shortcutOf(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  return /^[!-~]$/.test(event.key) ? event.key.toUpperCase() : /^Key(.)/.exec(event.code)?.[1];
}

/**
 * The `code` of a key's position. A named key such as Escape may have been moved to any other.
 * @param {KeyboardEvent} event
 */
function positionOf({ key, code }) {
  return key.length > 1 && KNOWN.test(key) && !code.startsWith("Numpad") ? key : code;
}

/**
 * After a click on the bare page, keys are still meant for the game: but not those that move the
 * focus, or copy some of the page's words.
 * @param {KeyboardEvent} event
 */
function isStray(event) {
  return event.target === document.body && event.key !== "Tab" && !MODIFIER.test(event.key) && shortcutOf(event) !== "C";
}

/** @param {KeyboardEvent} event */
function press(event) {
  const position = positionOf(event);
  // Windows reports AltGr as Ctrl with Alt.
  const { ctrlKey = false, altKey = false, metaKey = false } = event.getModifierState("AltGraph") ? {} : event;
  const isCommand = ctrlKey || metaKey;
  if (position === "Tab" && event.shiftKey && !isCommand) {
    // The game uses Tab, so this is the keyboard's way out of the canvas.
    event.preventDefault();
    return find("nav button", HTMLElement).focus();
  }
  const shortcut = shortcutOf(event) ?? "";
  const isEditors = EDITOR_SHORTCUTS.test(shortcut) && (!event.shiftKey || shortcut === "Z");
  const isBrowsers = isCommand ? !isEditors : altKey && position !== "Enter";
  const isCharacter = [...event.key].length === 1;
  const known = NUMBERS[position] ?? (KNOWN.test(position) ? into_sapp_keycode(position) : undefined);
  const number = known ?? (isCharacter ? UNKNOWN : undefined);
  if (!MODIFIER.test(position)) {
    if (isBrowsers || number === undefined) return;
    event.preventDefault();
    // Outside the editor Ctrl+Z is nobody's: it must neither jump nor undo the text box.
    if ((isCommand && !screens.isEditing()) || (screens.isBlocked() && position !== "Escape")) return;
  }
  canvas.focus({ preventScroll: true });
  if (number !== undefined) {
    if (held.get(event.code) !== number) release(event.code);
    held.set(event.code, number);
    const modifiers = Number(event.shiftKey) | (Number(ctrlKey) << 1) | (Number(altKey) << 2) | (Number(metaKey) << 3);
    running?.key_down(number, modifiers, event.repeat);
  }
  // With Ctrl or Command, a letter is sent as its control character, which no text field takes.
  if (isCharacter) running?.key_press(isCommand ? shortcut.charCodeAt(0) % 32 : (event.key.codePointAt(0) ?? 0));
}

/** @param {string} code */
function release(code) {
  const number = held.get(code);
  if (number !== undefined) running?.key_up(number, 0);
  held.delete(code);
}

function releaseAll() {
  for (const code of held.keys()) release(code);
}
