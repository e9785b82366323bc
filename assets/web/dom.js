// The parts of the page that more than one module needs.

/**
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

const notice = find("#notice", HTMLElement);
find("#notice button", HTMLElement).onclick = () => warn("");

/**
 * Shows a message above the game until it is dismissed. An empty one hides it.
 * @param {string} message
 */
export function warn(message) {
  find("#notice span", HTMLElement).textContent = message;
  notice.hidden = message === "";
}

export function warnOfStorage() {
  warn("This browser's storage is full or turned off, so progress and levels last only until the page closes.");
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
