// Small DOM helpers, and the notice bar above the canvas.

/**
 * The element that matches `selector`, which must exist and be of this type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Shows a message above the canvas until it is dismissed. An empty one hides it.
 * @param {string} message
 */
export function warn(message) {
  find("#notice span", HTMLElement).textContent = message;
  find("#notice", HTMLElement).hidden = message === "";
  find("#notice button", HTMLElement).onclick = () => warn("");
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} text
 */
export function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/**
 * Sets an element's text only if it differs, because a screen reader announces every change.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Shows how far a long job has come, or hides that if `text` is empty.
 * @param {HTMLElement} label holds a `span` and a `progress`
 * @param {string} text
 * @param {number} [fraction] from 0 to 1, if it is known
 */
export function showProgress(label, text, fraction) {
  const [words, bar] = label.children;
  label.hidden = text === "";
  setText(words, text);
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", String(fraction));
}

/** Settles once the page has been drawn, as it must be before a call that keeps the engine busy. */
export function drawn() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/**
 * One of the engine's messages, which are laid out as a compiler's are, as plain lines.
 * @param {string} message
 */
export function readable(message) {
  return message
    .replace(/\n +\^+$/gm, "")
    .replace(/^(\d+):(\d+): /, "Line $1, column $2: ")
    .replace(/^(\S.*?):(\d+):\d+: /gm, "$1, line $2: ")
    .replace(/^(?:help|warning): (.)/gm, (_, first) => first.toUpperCase());
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
