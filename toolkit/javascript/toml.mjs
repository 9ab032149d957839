// As much of TOML 1.0 as a board file can use: tables, arrays, strings and integers.

import { MalformedError } from "./errors.mjs";
import { quote } from "./text.mjs";

/** @typedef {{ [key: string]: unknown }} Table */

const MOST_NESTING = 20;
const DEEPEST_KEY = 16;
const SPACE = /[ \t]*/y;
const COMMENT = /#[^\n\x00-\x08\x0b-\x1f\x7f]*/y;
const BARE_KEY = /[\w-]+/y;
const WORD = /[^\s,\]}#]+/y;
const INTEGER = /^([+-]?(0|[1-9](_?\d)*)|0x[\da-fA-F](_?[\da-fA-F])*|0o[0-7](_?[0-7])*|0b[01](_?[01])*)$/;

/** @type {Record<string, string>} */
const ESCAPES = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r", '"': '"', "\\": "\\" };

/**
 * Throws MalformedError, naming the line.
 * @param {string} text with "\n" for every line end
 */
export const parseToml = (text) => new Reader(text).document();

class Reader {
  at = 0;

  /**
   * How each table that can still grow came about, which decides what may add to it.
   * @type {Map<unknown, "header" | "implied" | "dotted">}
   */
  origins = new Map();

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @param {string} problem */
  error(problem) {
    return new MalformedError(`line ${this.text.slice(0, this.at).split("\n").length}: ${problem}`);
  }

  /** @param {string} wanted */
  expected(wanted) {
    const rest = this.text.slice(this.at, this.at + 20).split("\n")[0];
    return this.error(`expected ${wanted}, but found ${rest ? quote(rest) : "the end of the line"}`);
  }

  /**
   * Steps over what comes next, if it matches, and returns it. Otherwise returns "".
   * @param {string | RegExp} pattern
   */
  take(pattern) {
    let found;
    if (typeof pattern === "string") {
      found = this.text.startsWith(pattern, this.at) ? pattern : "";
    } else {
      pattern.lastIndex = this.at;
      found = pattern.exec(this.text)?.[0] ?? "";
    }
    this.at += found.length;
    return found;
  }

  skipBlanksAndComments() {
    while (this.take(/[ \t\n]+/y) || this.take(COMMENT));
  }

  document() {
    /** @type {Table} */
    const root = Object.create(null);
    let table = root;
    for (this.skipBlanksAndComments(); this.at < this.text.length; this.skipBlanksAndComments()) {
      if (this.take("[[")) throw this.error("a board file has no arrays of tables");
      if (this.take("[")) table = this.header(root);
      else this.pair(table, 0);
      this.take(SPACE);
      this.take(COMMENT);
      if (this.at < this.text.length && !this.take("\n")) throw this.expected("the end of the line");
    }
    return root;
  }

  /** @param {Table} root */
  header(root) {
    const keys = this.keys();
    if (!this.take("]")) throw this.expected('"]"');
    const table = keys.reduce((parent, key) => this.child(parent, key, "implied"), root);
    if (this.origins.get(table) !== "implied") throw this.error(`${quote(keys.join("."))} is given twice`);
    this.origins.set(table, "header");
    return table;
  }

  /**
   * @param {Table} parent
   * @param {string} key
   * @param {"implied" | "dotted"} origin
   */
  child(parent, key, origin) {
    if (!(key in parent)) this.origins.set((parent[key] = Object.create(null)), origin);
    const known = this.origins.get(parent[key]);
    if (!known || (origin === "dotted" && known === "header"))
      throw this.error(`${quote(key)} is given twice`);
    if (origin === "dotted") this.origins.set(parent[key], origin);
    return /** @type {Table} */ (parent[key]);
  }

  /**
   * @param {Table} table
   * @param {number} depth
   */
  pair(table, depth) {
    const keys = this.keys();
    if (!this.take("=")) throw this.expected('"="');
    const owner = keys.slice(0, -1).reduce((parent, key) => this.child(parent, key, "dotted"), table);
    const last = keys[keys.length - 1];
    if (last in owner) throw this.error(`${quote(keys.join("."))} is given twice`);
    this.take(SPACE);
    owner[last] = this.value(depth);
  }

  keys() {
    const keys = [];
    do {
      this.take(SPACE);
      const mark = this.take(/["']/y);
      const key = mark ? this.string(mark) : this.take(BARE_KEY);
      if (!mark && !key) throw this.expected("a key");
      if (keys.push(key) > DEEPEST_KEY) throw this.error(`a key may have at most ${DEEPEST_KEY} parts between dots`);
      this.take(SPACE);
    } while (this.take("."));
    return keys;
  }

  /**
   * @param {number} depth
   * @returns {unknown}
   */
  value(depth) {
    if (depth > MOST_NESTING) throw this.error("values are nested too deeply");
    const mark = this.take(/"""|'''|["']/y);
    if (mark) return this.string(mark);
    if (this.take("[")) return this.array(depth + 1);
    if (this.take("{")) return this.inlineTable(depth + 1);
    const word = this.take(WORD);
    if (word.length < 100 && INTEGER.test(word)) return Number(word.replaceAll("_", ""));
    this.at -= word.length;
    throw this.expected("a string in quotes, a whole number, a list or a table");
  }

  /** @param {number} depth */
  array(depth) {
    const items = [];
    for (this.skipBlanksAndComments(); !this.take("]"); this.skipBlanksAndComments()) {
      items.push(this.value(depth));
      this.skipBlanksAndComments();
      if (!this.take(",") && this.text[this.at] !== "]") throw this.expected('"," or "]"');
    }
    return items;
  }

  /** @param {number} depth */
  inlineTable(depth) {
    /** @type {Table} */
    const table = Object.create(null);
    if (this.take(/[ \t]*\}/y)) return table;
    do this.pair(table, depth);
    while (this.take(/[ \t]*,/y));
    if (!this.take(/[ \t]*\}/y)) throw this.expected('"," or "}"');
    return table;
  }

  /** @param {string} mark the opening quotes, which are already taken */
  string(mark) {
    const opened = this.at;
    const multiline = mark.length === 3;
    if (multiline) this.take("\n");
    let content = "";
    while (!this.take(mark)) {
      const character = this.text[this.at++];
      if (character === undefined || (character === "\n" && !multiline)) {
        this.at = opened;
        throw this.error(`the string lacks its closing ${mark}`);
      }
      if (/[\x00-\x08\x0b-\x1f\x7f]/.test(character)) throw this.error("the string has a control character");
      content += character === "\\" && mark[0] === '"' ? this.escape(multiline) : character;
    }
    // Up to two quotes just inside the closing three belong to the string.
    return multiline ? content + this.take(mark[0]) + this.take(mark[0]) : content;
  }

  /** @param {boolean} multiline */
  escape(multiline) {
    if (multiline && this.take(/[ \t]*\n[ \t\n]*/y)) return "";
    const letter = this.take(/[btnfr"\\]/y);
    if (letter) return ESCAPES[letter];
    const code = parseInt(this.take(/u[\da-fA-F]{4}|U[\da-fA-F]{8}/y).slice(1), 16);
    if (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) return String.fromCodePoint(code);
    throw this.error("the string has a backslash that starts no valid escape");
  }
}
