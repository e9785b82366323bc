// Asks the browser not to clear this site's storage. Otherwise it may when the disk is short of room,
// and Safari does after a week without a visit.

/** @type {Promise<boolean> | undefined} */
let answer;

/**
 * Asks once, and returns whether the storage will last. Firefox puts the question to the user, so
 * call this only when there is something to keep.
 */
export function request() {
  // There is no `navigator.storage` without HTTPS.
  answer ??= navigator.storage?.persist().catch(() => false) ?? Promise.resolve(false);
  // In another site's frame, such as itch.io's, Safari accepts writes and forgets them.
  return answer.then((isGranted) => isGranted && self === top);
}
