// From the content of a board file to a checked board (spec/diabolo/board-format.md).

import { InvalidError, demand } from "../errors.mjs";
import { oneOf, quote, repeated, tidy, tidyActions } from "../text.mjs";
import { COLOURS } from "./geometry.mjs";

/** @import { Colour, Field } from "./geometry.mjs" */

/**
 * @typedef {object} RingField
 * @property {number} ring 0 for the outer ring
 * @property {boolean} green
 * @property {Field} clockwise
 * @property {Field} anticlockwise
 * @property {Field | null} inward
 */

/**
 * @typedef {object} Board
 * @property {string} name
 * @property {number} figures
 * @property {number} stones
 * @property {readonly (readonly Field[])[]} rings the outer ring first, each clockwise
 * @property {ReadonlyMap<Field, RingField>} fields all ring fields, in canonical order
 * @property {Readonly<Record<Colour, readonly Field[]>>} entries
 */

const REQUIRED = ["format", "name", "rings", "entries"];
const KEYS = [...REQUIRED, "inward", "figures", "stones"];

/** @type {(ring: number, index: number) => Field} */
const fieldAt = (ring, index) => String.fromCharCode(97 + ring) + (index + 1);

/**
 * Checks a board's content, as TOML or JSON gives it. Throws InvalidError.
 * @param {unknown} content
 * @returns {Board}
 */
export function makeBoard(content) {
  const pairs = pairsOf(content, "the board");
  // A later format may have other keys, so its number is the first thing to report.
  const format = pairs.get("format") ?? 1;
  demand(format === 1, "the board's format must be the number 1; no other is known");
  checkKeys(pairs, KEYS, REQUIRED, "the board");
  const name = pairs.get("name");
  demand(typeof name === "string" && name.trim() !== "", "name must be a string that is not blank");
  const figures = count(pairs, "figures", 4);
  const stones = count(pairs, "stones", 3);

  const { rings, fields } = makeRings(strings(pairs.get("rings"), "rings"));
  link(rings, fields, pairs.has("inward") ? strings(pairs.get("inward"), "inward") : defaultLinks(rings));
  const entries = makeEntries(fields, pairsOf(pairs.get("entries"), "entries"));

  const inner = fields.size - rings[0].length;
  const needed = 4 * (figures + stones);
  demand(inner >= needed, `the rings inside ring a have ${inner} fields, but the pieces need ${needed}`);
  return { name, figures, stones, rings, fields, entries };
}

/** @type {(table: unknown, what: string) => Map<string, unknown>} */
function pairsOf(table, what) {
  demand(typeof table === "object" && table !== null && !Array.isArray(table), `${what} must be a table`);
  const pairs = new Map();
  for (const [key, value] of Object.entries(table)) {
    demand(!pairs.has(tidy(key)), `${quote(tidy(key))} is given twice in ${what}`);
    demand(value !== null, `${quote(key)} has no value in ${what}`);
    pairs.set(tidy(key), value);
  }
  return pairs;
}

/**
 * @param {Map<string, unknown>} pairs
 * @param {readonly string[]} known
 * @param {readonly string[]} required
 * @param {string} what
 */
function checkKeys(pairs, known, required, what) {
  for (const key of pairs.keys()) oneOf(key, known, `key in ${what}`, InvalidError);
  for (const key of required) demand(pairs.has(key), `"${key}" is missing from ${what}`);
}

/** @type {(pairs: Map<string, unknown>, key: string, most: number) => number} */
function count(pairs, key, most) {
  const value = pairs.get(key) ?? most;
  demand(
    typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= most,
    `${key} must be a whole number from 1 to ${most}`,
  );
  return value;
}

/** @type {(value: unknown, what: string) => string[]} */
function strings(value, what) {
  demand(
    Array.isArray(value) && value.every((item) => typeof item === "string"),
    `${what} must be a list of strings`,
  );
  return value;
}

/** @param {string[]} texts */
function makeRings(texts) {
  demand(texts.length >= 2 && texts.length <= 26, `a board has 2 to 26 rings, not ${texts.length}`);
  /** @type {Map<Field, RingField>} */
  const fields = new Map();
  const rings = texts.map((text, ring) => {
    const letters = text.replace(/\s/g, "").toUpperCase();
    const size = letters.length;
    const name = `ring ${fieldAt(ring, 0)[0]}`;
    const stray = /[^YG]/u.exec(letters)?.[0];
    demand(!stray, `${name} has ${quote(stray ?? "")}, but a field is Y or G`);
    demand(size >= 3, `${name} has fewer than 3 fields`);
    demand(fields.size + size <= 2000, "the rings have more than 2,000 fields");
    return Array.from(letters, (letter, index) => {
      fields.set(fieldAt(ring, index), {
        ring,
        green: letter === "G",
        clockwise: fieldAt(ring, (index + 1) % size),
        anticlockwise: fieldAt(ring, (index + size - 1) % size),
        inward: null,
      });
      return fieldAt(ring, index);
    });
  });
  return { rings, fields };
}

/** @param {Field[][]} rings */
function defaultLinks(rings) {
  return rings.flatMap((ring, number) => {
    const next = rings[number + 1] ?? ["centre"];
    return ring.map((field, index) => `${field}-${next[Math.floor((index * next.length) / ring.length)]}`);
  });
}

/** @type {(rings: Field[][], fields: Map<Field, RingField>, links: string[]) => void} */
function link(rings, fields, links) {
  for (const text of links) {
    const [from, to, extra] = tidyActions(text).split("-");
    const name = `the link ${quote(text)}`;
    demand(Boolean(from && to) && extra === undefined, `${name} is not of the form a5-b4`);
    const field = fields.get(from);
    demand(field !== undefined, `${name} does not start on a ring field of the board`);
    if (field.ring === rings.length - 1) demand(to === "centre", `${name} must lead to centre`);
    else demand(fields.get(to)?.ring === field.ring + 1, `${name} must lead to a field of the next ring`);
    demand(field.inward === null, `two links lead from ${from}`);
    field.inward = to;
  }
  demand(
    [...fields.values()].some((field) => field.inward === "centre"),
    "no link leads to centre",
  );
}

/** @type {(fields: Map<Field, RingField>, pairs: Map<string, unknown>) => Board["entries"]} */
function makeEntries(fields, pairs) {
  checkKeys(pairs, COLOURS, COLOURS, "entries");
  const [red, blue, orange, violet] = COLOURS.map((colour) => {
    const names = strings(pairs.get(colour), `entries.${colour}`).map(tidy);
    demand(names.length > 0, `${colour} has no entry field`);
    for (const name of names) {
      const field = fields.get(name);
      demand(
        field?.ring === 0 && !field.green,
        `${colour}'s entry ${quote(name)} is not a yellow field of ring a`,
      );
    }
    demand(!repeated(names), `${colour} lists the entry ${repeated(names)} twice`);
    return names;
  });
  return { red, blue, orange, violet };
}
