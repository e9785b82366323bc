// Tracks which of its screens the engine is showing, and enables the page's buttons to match.

/** The engine's stack of screens, by the names of their Rust types. The last is on top. @type {string[]} */
export let screens = [];
/** The path of the level on the top screen, or "". */
export let shownPath = "";

/** @param {string} report the screens, a line break and the level's path */
export function update(report) {
  const [names, path] = report.split("\n");
  [screens, shownPath] = [names.split(" "), path];
  const screen = screens.at(-1) ?? "";
  document.body.dataset.screen = screen;
  // A button's `data-screens` lists the screens on which it works.
  for (const button of document.querySelectorAll("[data-screens]")) {
    button.toggleAttribute("disabled", !button.getAttribute("data-screens")?.split(" ").includes(screen));
  }
}

export function isEditing() {
  return screens.at(-1) === "Editor";
}

/** Whether the top screen has an undo of its own, and so takes shortcuts with Ctrl. */
export function takesShortcuts() {
  return isEditing() || screens.at(-1) === "Meanings";
}

/** Whether the editor is covered by a notice, because the text box does not hold a valid level. */
export function isBlocked() {
  return Boolean(document.getElementById("editor-blocked")?.offsetParent);
}

/** Gives the canvas the keyboard's focus, and scrolls it into view on a small screen. */
export function focus() {
  canvas.focus({ preventScroll: true });
  scrollTo(0, 0);
}
