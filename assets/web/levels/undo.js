// One level's undo history. The browser's own history belongs to the text box, and would mix levels up.

/** Keystrokes that are less than this many milliseconds apart are undone together. */
const TYPING_PAUSE = 700;
/** The oldest steps are forgotten when all of them hold more characters than this. */
const MAX_CHARACTERS = 16 << 20;

export class UndoHistory {
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #future = [];
  #typedAt = -Infinity;

  /**
   * Notes the text as it was before a change.
   * @param {string} text
   * @param {boolean} isTyping
   */
  record(text, isTyping) {
    const now = performance.now();
    if (!isTyping || now - this.#typedAt > TYPING_PAUSE) this.#past.push(text);
    this.#typedAt = isTyping ? now : -Infinity;
    this.#future = [];
    let size = this.#past.reduce((sum, step) => sum + step.length, 0);
    while (size > MAX_CHARACTERS && this.#past.length > 1) size -= this.#past.shift()?.length ?? 0;
  }

  /**
   * Returns the text that comes before or after `text`, if there is one.
   * @param {"undo" | "redo"} direction
   * @param {string} text
   */
  step(direction, text) {
    const [from, to] = direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    this.#typedAt = -Infinity;
    if (from.length > 0) to.push(text);
    return from.pop();
  }
}
