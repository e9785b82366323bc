// Matches the paths of dropped files, which may have lost their folders or come in other ones.

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * A path in a form that compares equal however its letters were written.
 * @param {string} path
 */
export const foldCase = (path) => path.normalize().toLowerCase();

/**
 * How many names two paths have in common at their ends, in any case.
 * @param {string} a
 * @param {string} b
 */
function sharedEnding(a, b) {
  const [left, right] = [a, b].map((path) => foldCase(path).split("/").reverse());
  const first = left.findIndex((name, index) => name !== right[index]);
  return first < 0 ? left.length : first;
}

/** @type {(a: string, b: string) => boolean} */
export const isSameName = (a, b) => sharedEnding(a, b) > 0;

/**
 * Of the paths that have the same file name as `path`, the one that ends most like it. The last wins a tie.
 * @param {Iterable<string>} paths
 * @param {string} path
 */
export function closest(paths, path) {
  let [best, most] = [/** @type {string | undefined} */ (undefined), 1];
  for (const other of paths) {
    if (other === path) return other;
    const shared = sharedEnding(other, path);
    if (shared >= most) [best, most] = [other, shared];
  }
  return best;
}
