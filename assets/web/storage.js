// Local storage: the game's saved files, and the levels that the player has written.
//
// Hosts such as itch.io give many games one storage, so every key starts with `snap8`.

/** The game's files are kept under their paths, which start with this. */
export const SAVES = "snap8/";
/** The 1 is the format's version. The rest of the key is the time at which the draft was begun. */
const DRAFT = "snap8-draft1-";

let hasFailed = false;

/**
 * @param {string} prefix
 * @returns {[key: string, text: string][]} none, if the browser forbids storage
 */
export function entries(prefix) {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/**
 * Says whether it worked.
 * @param {string} key
 * @param {string} text
 */
export function write(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function remove(key) {
  if (entries(key).length > 0) localStorage.removeItem(key);
}

/**
 * Writes one of the game's files, or with `null` removes it. Says whether it worked.
 *
 * After one failure nothing more is changed: that write may have been a damaged file's only copy.
 * @param {string} path
 * @param {string | null} text
 */
export function save(path, text) {
  if (hasFailed) return false;
  if (text === null) remove(path);
  else hasFailed = !write(path, text);
  return !hasFailed;
}

/** The player's levels, the newest first. */
export function drafts() {
  return entries(DRAFT).sort(([a], [b]) => b.localeCompare(a));
}

export function newDraftKey() {
  return DRAFT + Date.now();
}
