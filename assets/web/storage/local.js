// Local storage without exceptions. A browser may forbid it, or it may fill up, at any moment.
//
// Hosts such as itch.io give many games one storage, so every key starts with `snap8`. Nothing is
// cached, so a read sees what another tab has just written.

/**
 * @template T
 * @param {() => T} use
 * @returns {T | null} null if the browser refused
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} prefix */
export function keys(prefix) {
  return attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
}

/** @param {string} key */
export function read(key) {
  return attempt(() => localStorage.getItem(key));
}

/**
 * Returns whether the text was stored.
 * @param {string} key
 * @param {string} text
 */
export function write(key, text) {
  return attempt(() => localStorage.setItem(key, text)) !== null;
}

/** @param {string} key */
export function remove(key) {
  attempt(() => localStorage.removeItem(key));
}
