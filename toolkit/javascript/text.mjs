// What the notations share: limits, input as people type it, and key=value lines (spec/README.md).

import { MalformedError } from "./errors.mjs";

const KB = 1024;
const MB = 1024 * KB;

/** In bytes. */
export const LIMITS = Object.freeze({
  action: KB,
  position: 10 * KB,
  "board file": MB,
  line: MB,
  record: 10 * MB,
});

/** @param {keyof typeof LIMITS} kind */
export function tooLarge(kind) {
  const limit = LIMITS[kind];
  const size = limit < MB ? `${limit / KB} kB` : `${limit / MB} MB`;
  return new MalformedError(`the ${kind} is larger than the limit of ${size}`);
}

/**
 * @param {string | Uint8Array} input a string counts by its size in UTF-8
 * @param {keyof typeof LIMITS} kind
 */
export function checkSize(input, kind) {
  const limit = LIMITS[kind];
  if (input.length > limit) throw tooLarge(kind);
  // A UTF-16 code unit takes at most three bytes, so short strings need no encoding.
  if (typeof input !== "string" || input.length * 3 <= limit) return;
  if (new TextEncoder().encode(input).length > limit) throw tooLarge(kind);
}

/**
 * Shows a user's text in a message: quoted, short, and with control characters escaped.
 * @param {string} text
 */
export function quote(text) {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

/**
 * Evens out letter case, white space, the en dash and "center".
 * @param {string} text
 */
export function tidy(text) {
  return spaced(text).toLowerCase().replace(/\bcenter\b/g, "centre");
}

/**
 * Evens out white space and the en dash alone.
 * @param {string} text
 */
export const spaced = (text) => text.replace(/\s+/g, " ").trim().replaceAll("–", "-");

/**
 * Tidies the text of actions, and closes up the spaces around their signs.
 * @param {string} text
 */
export function tidyActions(text) {
  return tidy(text).replace(/ ?([-+=:]) ?/g, "$1");
}

/**
 * How many letters must be added, removed or replaced to turn one word into the other.
 * @param {string} one
 * @param {string} other
 */
function editDistance(one, other) {
  let row = Array.from({ length: other.length + 1 }, (_, j) => j);
  for (let i = 0; i < one.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < other.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (one[i] === other[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[other.length];
}

/**
 * The known word that this may be a slip for: with letters swapped, or with one wrong in so many.
 * @type {(word: string, known: readonly string[], letters?: number) => string | undefined}
 */
export function nearest(word, known, letters = 3) {
  const [typed, sorted] = [word.slice(0, 60), (/** @type {string} */ text) => [...text].sort().join("")];
  const isNear = (/** @type {string} */ name) =>
    editDistance(typed, name) * letters <= Math.max(typed.length, name.length) || sorted(typed) === sorted(name);
  return known.filter(isNear).sort((one, other) => editDistance(typed, one) - editDistance(typed, other))[0];
}

/**
 * Finds a word among the known ones, or fails, with a hint if one is near.
 * @template {string} Name
 * @param {string} word
 * @param {readonly Name[]} known
 * @param {string} what
 * @param {new (message: string) => Error} [Failure]
 * @returns {Name}
 */
export function oneOf(word, known, what, Failure = MalformedError) {
  const found = known.find((name) => name === word);
  if (found !== undefined) return found;
  const hint = nearest(word, known);
  const more = hint ? `; did you mean "${hint}"?` : known.length <= 30 ? ` (known: ${known.join(", ")})` : "";
  throw new Failure(`unknown ${what} ${quote(word)}${more}`);
}

/**
 * Splits the text of a position into its keys and values.
 * @template {string} Key
 * @param {string} text
 * @param {readonly Key[]} keys
 * @param {(text: string) => string} [evened] what becomes of the values
 * @returns {Partial<Record<Key, string>>}
 */
export function parsePairs(text, keys, evened = tidy) {
  checkSize(text, "position");
  const line = evened(text).replace(/ ?([=,]) ?/g, "$1");
  if (line === "") throw new MalformedError("the position is empty");
  /** @type {Partial<Record<Key, string>>} */
  const values = {};
  for (const pair of line.split(" ")) {
    const [word, value, extra] = pair.split("=");
    if (!word || !value || extra !== undefined) {
      throw new MalformedError(`${quote(pair)} is not of the form key=value; an empty list is written "-"`);
    }
    const key = oneOf(tidy(word), keys, "key");
    if (key in values) throw new MalformedError(`the key "${key}" is given twice`);
    values[key] = value;
  }
  return values;
}

/** @param {string} text */
export const parseList = (text) => (text === "-" ? [] : text.split(","));

/** @param {readonly (string | number)[]} items */
export const formatList = (items) => items.join(",") || "-";

/**
 * The first item that occurs for a second time, if any.
 * @template Item
 * @param {readonly Item[]} items
 */
export function repeated(items) {
  const seen = new Set();
  for (const item of items) {
    if (seen.has(item)) return item;
    seen.add(item);
  }
  return undefined;
}
