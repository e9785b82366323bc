// What the game is showing.

/** The game's screens, by their names in Rust. The last is shown. @type {string[]} */
export let screens = [];
/** The path of the level on that screen. */
export let shownPath = "";

/** @param {string} report the screens, a line break and the level's path */
export function takeReport(report) {
  const [names, path] = report.split("\n");
  [screens, shownPath] = [names.split(" "), path];
  const screen = screens.at(-1) ?? "";
  document.body.dataset.screen = screen;
  for (const button of document.querySelectorAll("[data-for]")) {
    button.toggleAttribute("disabled", !button.getAttribute("data-for")?.split(" ").includes(screen));
  }
}

export function isEditing() {
  return screens.at(-1) === "Editor";
}

/** Whether the editor is set aside, because it cannot show what the box holds. */
export function isBlocked() {
  return Boolean(document.getElementById("blocked")?.offsetParent);
}

/** Gives the game the keys, and brings it into view on a small screen. */
export function focus() {
  canvas.focus({ preventScroll: true });
  scrollTo(0, 0);
}
