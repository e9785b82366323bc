// Routes each key press to the engine or to the browser, never both.
//
// It replaces the handlers in miniquad's gl.js, which ignore the Command key and send no character with Ctrl.
// The engine gets a key's physical position and its character, and works out the key's label from them.

import { find } from "../dom.js";
import { engine } from "../engine/bridge.js";
import * as screens from "../engine/screens.js";

/** The keys for which gl.js has the right key code. Caps Lock, F5 and F12 are left to the browser. */
const KNOWN_KEYS =
  /^(Key.|Digit.|Numpad(\d|Add|Subtract|Multiply|Divide|Decimal|Enter)|Arrow.*|(Shift|Control|Alt|Bracket)(Left|Right)|F([1-46-9]|1[01])|Page(Up|Down)|Space|Comma|Minus|Period|Semicolon|Equal|Backslash|Escape|Enter|Tab|Backspace|Insert|Delete|Home|End)$/;
/** miniquad's key codes for keys that gl.js gets wrong or lacks. @type {Record<string, number>} */
const EXTRA_KEY_CODES = { Quote: 39, Slash: 47, MetaLeft: 343, MetaRight: 347 };
/** The key code that is sent for a key that miniquad does not know. */
const UNKNOWN_KEY_CODE = 0;
/** With Ctrl or Command, these letters go to the editor. All other such shortcuts go to the browser. */
const EDITOR_SHORTCUTS = /^[ACVXYZ]$/;
const MODIFIER = /^(Shift|Control|Alt|Meta)/;

/** The key code that was sent for each held key, by its `KeyboardEvent.code`. @type {Map<string, number>} */
const held = new Map();

/** @param {() => void} save what Ctrl+S does */
export function enable(save) {
  addEventListener("keydown", (event) => {
    if (shortcutOf(event) === "S" && !event.shiftKey) {
      event.preventDefault();
      save();
    } else if (event.target === canvas || isOnBackground(event)) {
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
  // A key that is released in the text box or the address bar would otherwise stay down in the engine.
  canvas.addEventListener("blur", releaseAll);
  // gl.js listens on the window, and would cancel every paste and drop into the text box.
  for (const type of ["paste", "copy", "cut", "dragover", "drop"]) {
    document.addEventListener(type, (event) => event.stopPropagation());
  }
}

/**
 * Sends the engine a press and a release of a key.
 * @param {string} code
 */
export function tap(code) {
  engine?.key_down(into_sapp_keycode(code), 0, false);
  engine?.key_up(into_sapp_keycode(code), 0);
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
 * The `code` to treat a key as. A named key such as Escape goes by its name, as the user may have remapped it.
 * @param {KeyboardEvent} event
 */
function positionOf({ key, code }) {
  return key.length > 1 && KNOWN_KEYS.test(key) && !code.startsWith("Numpad") ? key : code;
}

/**
 * Whether a key is for the engine although a click on the background took the focus from the canvas.
 * Keys that move the focus or copy the page's text are not.
 * @param {KeyboardEvent} event
 */
function isOnBackground(event) {
  return event.target === document.body && event.key !== "Tab" && !MODIFIER.test(event.key) && shortcutOf(event) !== "C";
}

/** @param {KeyboardEvent} event */
function press(event) {
  const position = positionOf(event);
  // Windows reports AltGr as Ctrl with Alt.
  const { ctrlKey = false, altKey = false, metaKey = false } = event.getModifierState("AltGraph") ? {} : event;
  const isCommand = ctrlKey || metaKey;
  if (position === "Tab" && event.shiftKey && !isCommand) {
    // The engine uses Tab, so this is the keyboard's way out of the canvas.
    event.preventDefault();
    return find("nav button", HTMLElement).focus();
  }
  const shortcut = shortcutOf(event) ?? "";
  const isForEditor = EDITOR_SHORTCUTS.test(shortcut) && (!event.shiftKey || shortcut === "Z");
  const isForBrowser = isCommand ? !isForEditor : altKey && position !== "Enter";
  const isCharacter = [...event.key].length === 1;
  const known = EXTRA_KEY_CODES[position] ?? (KNOWN_KEYS.test(position) ? into_sapp_keycode(position) : undefined);
  const keyCode = known ?? (isCharacter ? UNKNOWN_KEY_CODE : undefined);
  if (!MODIFIER.test(position)) {
    if (isForBrowser || keyCode === undefined) return;
    event.preventDefault();
    // On any other screen Ctrl+Z is swallowed: it must neither jump nor undo in the text box.
    if ((isCommand && !screens.takesShortcuts()) || (screens.isBlocked() && position !== "Escape")) return;
  }
  canvas.focus({ preventScroll: true });
  if (keyCode !== undefined) {
    if (held.get(event.code) !== keyCode) release(event.code);
    held.set(event.code, keyCode);
    const modifiers = Number(event.shiftKey) | (Number(ctrlKey) << 1) | (Number(altKey) << 2) | (Number(metaKey) << 3);
    engine?.key_down(keyCode, modifiers, event.repeat);
  }
  // With Ctrl or Command, a letter is sent as its control character, which no text field takes.
  if (isCharacter) engine?.key_press(isCommand ? shortcut.charCodeAt(0) % 32 : (event.key.codePointAt(0) ?? 0));
}

/** @param {string} code */
function release(code) {
  const keyCode = held.get(code);
  if (keyCode !== undefined) engine?.key_up(keyCode, 0);
  held.delete(code);
}

function releaseAll() {
  for (const code of held.keys()) release(code);
}
