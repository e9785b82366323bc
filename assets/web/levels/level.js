// One text level: its text, its undo history, its key in local storage and its path on the virtual
// disk (the files that the engine sees in a browser).

import * as storage from "../storage/local.js";
import { UndoHistory } from "./undo.js";

/** The 1 is the format's version. The rest of the key is the time at which the level was begun. */
export const KEY_PREFIX = "snap8-draft1-";
const NAME_LINE = /^[ \t]*name[ \t]*:(.*)/im;

/** Fires `change` when any level changes, or another is opened. */
export const events = new EventTarget();
export const notifyChange = () => void events.dispatchEvent(new Event("change"));

/** @param {string} text a level's */
export const nameIn = (text) => NAME_LINE.exec(text)?.[1].trim() ?? "";

let levelCount = 0;

export class Level {
  /** Its key in local storage, which identifies it in every tab. Empty until its first change: until then it is not stored. */
  key = "";
  /** Goes up with each change, so that the engine's file watcher reloads it. */
  version = 0;
  /** The level that the text box held before this one was pasted over it. @type {Level | undefined} */
  replaced;
  /** What storage held under the key when this tab last looked. @type {string | null} */
  #stored = null;
  /** The key that it had when it was emptied or deleted. Games still list it by that key. */
  #oldKey = "";
  #history = new UndoHistory();

  /**
   * @param {string} text
   * @param {string} [id] the name of its file, without `.txt`
   */
  constructor(text, id = `level-${++levelCount}`) {
    this.text = text;
    this.id = id;
  }

  /** @param {string} key */
  static load(key) {
    const level = new Level(storage.read(key) ?? "");
    [level.key, level.#stored] = [key, level.text];
    return level;
  }

  /**
   * A deleted level, which takes its key back when it is saved.
   * @param {{key: string, text: string}} deleted
   */
  static restore({ key, text }) {
    const level = new Level(text);
    level.#oldKey = key;
    return level;
  }

  get path() {
    return `${this.id}.txt`;
  }

  get name() {
    return nameIn(this.text);
  }

  get isBlank() {
    return !/\S/.test(this.text);
  }

  get isReplay() {
    return /^\s*snap8 replay/.test(this.text);
  }

  /** Whether it has changes that could not be written to storage. */
  get isUnsaved() {
    return this.key !== "" && this.text !== this.#stored;
  }

  /**
   * Its text with another `name:` line.
   * @param {string} name
   */
  textWithName(name) {
    return NAME_LINE.test(this.text) ? this.text.replace(NAME_LINE, () => `name: ${name}`) : `name: ${name}\n${this.text}`;
  }

  /**
   * Changes and saves the text. The text box and the editor both go through here.
   * @param {string} text
   */
  change(text, isTyping = false) {
    if (text !== this.text) this.#history.record(this.text, isTyping);
    this.#setText(text);
    this.save();
  }

  /**
   * Undoes or redoes one change. Returns false if there was none.
   * @param {"undo" | "redo"} direction
   */
  step(direction) {
    const text = this.#history.step(direction, this.text);
    if (text === undefined) return false;
    this.#setText(text);
    this.save();
    return true;
  }

  /** Writes it to storage. If another tab has changed it meanwhile, it is saved as a new level, so both versions survive. */
  save() {
    this.key ||= this.#oldKey;
    if (this.key === "" || storage.read(this.key) !== this.#stored) [this.key, this.#stored] = [freeKey(), null];
    if (this.isBlank) this.discard();
    else if (storage.write(this.key, this.text)) this.#stored = this.text;
    notifyChange();
  }

  /** Takes it out of storage. */
  discard() {
    storage.remove(this.key);
    [this.#oldKey, this.key, this.#stored] = [this.key, "", null];
  }

  /** Loads another tab's changes, unless this tab has unsaved ones. */
  refresh() {
    const stored = this.key === "" ? null : storage.read(this.key);
    if (stored === this.#stored) return;
    if (this.isUnsaved) {
      this.save();
    } else if (stored === null) {
      this.discard();
    } else {
      this.#history.record(this.text, false);
      this.#stored = stored;
      this.#setText(stored);
    }
    notifyChange();
  }

  /** @param {string} text */
  #setText(text) {
    if (text !== this.text) this.version++;
    this.text = text;
  }
}

let lastTime = 0;

/** An unused storage key, made from the time, so that keys sort by age. */
function freeKey() {
  lastTime = Math.max(lastTime + 1, Date.now());
  while (storage.read(KEY_PREFIX + lastTime) !== null) lastTime++;
  return KEY_PREFIX + lastTime;
}
