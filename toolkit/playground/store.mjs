// Every game of the visitor, with what was set up or typed for it. The browser's local storage keeps them.
// A game leaves the store only if the visitor removes it, or if it is blank and a like one takes its place.

import { valuesIn } from "./address.mjs";

/**
 * @typedef {object} Content
 * @property {string} address the match and who plays it, as address.mjs writes them, at any length
 * @property {{ shown: string, text: string }} [draft] a position being set up: on the board, and in its box
 * @property {string} [source] the text of the record that the match was opened from
 * @property {string} [record] a record that was typed, and is not opened yet
 * @property {string} [action] an action that was typed, and is not played yet
 * @property {string} [boardFile] the name of the file of the visitor's own board
 */
/** @typedef {{ id: string, used: number, content: Content }} Entry `used` is a time, and orders the entries */

const PREFIX = "regelwerk-games:1:";

/** @type {(one: Content | undefined, other: Content | undefined) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(content: Content) => boolean} whether it holds no more than a choice of game, board, readings and players */
export function isBlank({ address, draft, source, record, action }) {
  const { position, actions, ahead } = valuesIn(address);
  return !(position || actions || ahead || draft || source || record || action);
}

/** @type {(content: Content) => string} */
function gameAndBoard({ address }) {
  const values = valuesIn(address);
  return `${values.game} ${values["own-board"]}`;
}

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(id: string) => Entry | undefined} */
function stored(id) {
  try {
    const { used, content } = JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    return valuesIn(content.address).game ? { id, used: Number(used) || 0, content } : undefined;
  } catch {
    return undefined;
  }
}

function storedIds() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** Each entry has a key of its own, so that tabs do not write over each other's games. */
export class Store {
  /** @type {Map<string, Entry>} what the browser has refused to keep; it lasts until the page is left */
  #unstored = new Map();

  /** @type {(id: string) => Entry | undefined} */
  get = (id) => this.#unstored.get(id) ?? stored(id);

  /** @type {(id: string) => boolean} */
  isSafe = (id) => !this.#unstored.has(id);

  /** The entries, the last used first. */
  all() {
    const ids = new Set([...this.#unstored.keys(), ...storedIds()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((one, other) => other.used - one.used);
  }

  /** @type {(content: Content) => string} the id of the entry that holds just this, or else a new one */
  idFor = (content) => this.all().find((entry) => isSame(entry.content, content))?.id ?? newId();

  /** @type {(address: string) => string | undefined} the name under which its board was last opened */
  boardFileFor = (address) =>
    this.all().find(({ content }) => content.boardFile && gameAndBoard(content) === gameAndBoard({ address }))?.content.boardFile;

  /**
   * Writes an entry, and gives its id. That is a new one if another tab has changed the entry.
   * @param {string} id
   * @param {Content} content
   * @param {Content} [known] what this tab last read or wrote under that id
   */
  put(id, content, known) {
    const [all, before] = [this.all(), this.get(id)?.content];
    const isTaken = before && !isSame(before, known) && !isSame(before, content);
    const entry = { id: isTaken ? newId() : id, used: Math.max(Date.now(), (all[0]?.used ?? 0) + 1), content };
    try {
      localStorage.setItem(PREFIX + entry.id, JSON.stringify({ used: entry.used, content }));
      this.#unstored.delete(entry.id);
    } catch {
      this.#unstored.set(entry.id, entry);
      return entry.id;
    }
    for (const other of all) {
      const isReplaced = isBlank(other.content) && gameAndBoard(other.content) === gameAndBoard(content);
      if (isReplaced && other.id !== entry.id) this.remove(other.id);
    }
    return entry.id;
  }

  /** @param {string} id */
  remove(id) {
    this.#unstored.delete(id);
    if (stored(id)) localStorage.removeItem(PREFIX + id);
  }
}
