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
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
