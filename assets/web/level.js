// One level: its text, its place in storage, and the file as which the game sees it.

import * as storage from "./storage.js";
import { UndoHistory } from "./undo.js";

/** The 1 is the format's version. The rest of the key is the time at which the level was begun. */
export const KEY_PREFIX = "snap8-draft1-";
const NAME_LINE = /^[ \t]*name[ \t]*:(.*)/im;

/** Fires `change` when any level changes, or another is opened. */
export const events = new EventTarget();
export const announce = () => void events.dispatchEvent(new Event("change"));

let count = 0;

export class Level {
  /** Its identity in every tab. Empty until it is changed: a level that is only looked at is not kept. */
  key = "";
  /** Grows with each change, for the game's file watcher. */
  version = 0;
  /** The level that the box held before this one was pasted over it. @type {Level | undefined} */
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
  constructor(text, id = `level-${++count}`) {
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
    return NAME_LINE.exec(this.text)?.[1].trim() ?? "";
  }

  get isBlank() {
    return !/\S/.test(this.text);
  }

  get isReplay() {
    return /^\s*snap8 replay/.test(this.text);
  }

  /** Whether it has changes that storage refused. */
  get isUnsaved() {
    return this.key !== "" && this.text !== this.#stored;
  }

  /**
   * Its text under another name.
   * @param {string} name
   */
  named(name) {
    return NAME_LINE.test(this.text) ? this.text.replace(NAME_LINE, () => `name: ${name}`) : `name: ${name}\n${this.text}`;
  }

  /**
   * The one way in which this tab changes a level, whichever view the change was made in.
   * @param {string} text
   */
  change(text, isTyping = false) {
    if (text !== this.text) this.#history.record(this.text, isTyping);
    this.#take(text);
    this.save();
  }

  /**
   * Says whether there was a step to take.
   * @param {"undo" | "redo"} way
   */
  step(way) {
    const text = this.#history.step(way, this.text);
    if (text === undefined) return false;
    this.#take(text);
    this.save();
    return true;
  }

  /** It never writes over a version that this tab has not seen: it becomes a second level instead. */
  save() {
    this.key ||= this.#oldKey;
    if (this.key === "" || storage.read(this.key) !== this.#stored) [this.key, this.#stored] = [freeKey(), null];
    if (this.isBlank) this.discard();
    else if (storage.write(this.key, this.text)) this.#stored = this.text;
    announce();
  }

  /** Takes it out of storage. */
  discard() {
    storage.remove(this.key);
    [this.#oldKey, this.key, this.#stored] = [this.key, "", null];
  }

  /** Takes what another tab has made of it, unless that would lose a change. */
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
      this.#take(stored);
    }
    announce();
  }

  /** @param {string} text */
  #take(text) {
    if (text !== this.text) this.version++;
    this.text = text;
  }
}

let lastTime = 0;

function freeKey() {
  lastTime = Math.max(lastTime + 1, Date.now());
  while (storage.read(KEY_PREFIX + lastTime) !== null) lastTime++;
  return KEY_PREFIX + lastTime;
}
