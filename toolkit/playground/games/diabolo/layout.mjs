// Mirrors regelwerk_tools/games/diabolo/layout.py, so that a visitor's own board can be drawn.
// Angles are in turns, clockwise from the top. Rings count from 0.

import { COLOURS } from "../../../javascript/diabolo/geometry.mjs";
import { byField } from "../../../javascript/diabolo/notation.mjs";
import { toward, whole } from "../../sheet.mjs";

/** @import { Board } from "../../../javascript/diabolo/board.mjs" */
/** @import { Colour, Field } from "../../../javascript/diabolo/geometry.mjs" */
/** @import { Look, Point } from "../../sheet.mjs" */

const TAU = 2 * Math.PI;

/** @type {(radius: number, angle: number) => Point} */
export const polar = (radius, angle) => [radius * Math.sin(angle * TAU), -radius * Math.cos(angle * TAU)];

/** @type {(angle: number) => number} */
const shortest = (angle) => angle - whole(angle);

/** @type {(colour: Colour) => number} */
const corner = (colour) => COLOURS.indexOf(colour) / 4 - 1 / 8;

/** @type {(field: Field) => number} */
const ringOf = (field) => field.charCodeAt(0) - 97;

/** @type {(fields: readonly Field[]) => Field[]} */
export const sorted = (fields) => fields.toSorted(byField);

/** @param {number[]} angles */
function mean(angles) {
  const [x, y] = [Math.sin, Math.cos].map((part) =>
    angles.reduce((sum, angle) => sum + part(angle * TAU), 0),
  );
  return Math.abs(x) + Math.abs(y) > 1e-6 ? Math.atan2(x, y) / TAU : angles[0];
}

/** @type {(outer: number, inner: number, start: number, turn: number) => Point[]} */
function spiral(outer, inner, start, turn) {
  const [count, high, low] = [Math.ceil(Math.abs(turn) * 60 - 1e-6) + 1, outer - 12, inner + 18];
  const way = Array.from({ length: count + 1 }, (_, i) =>
    polar(high + ((low - high) * i) / count, start + (turn * i) / count),
  );
  return [polar(outer, start), ...way, polar(inner, start + turn)];
}

export class Layout {
  /** @type {number[]} */
  #turned = [];
  /** @type {number[]} */
  radii = [];
  /** @type {Map<Field, Colour[]>} the entries that are too far from their corner for an arrow */
  tags = new Map();

  /**
   * @param {Look} look
   * @param {Board} board
   */
  constructor({ measures }, board) {
    this.board = board;
    this.measures = measures;
    this.links = [...board.fields].flatMap(([here, { inward }]) => (inward ? [[here, inward]] : []));
    this.#turned[0] = corner("red") - mean(sorted(board.entries.red).map((field) => this.#share(field)));
    const gaps = board.rings.slice(1).map((_, outside) => this.#turnRing(outside + 1));
    for (let ring = gaps.length; ring >= 0; ring--) {
      const least = ring < gaps.length ? this.radii[ring + 1] + gaps[ring] : measures.innermost;
      this.radii[ring] = whole(Math.max(least, (board.rings[ring].length * measures.pitch) / TAU));
    }
    const outer = this.radii[0];
    this.radii = this.radii.map((radius, ring) =>
      Math.max(radius, whole(outer * (1 - ring / board.rings.length))),
    );
    for (const colour of COLOURS) {
      for (const field of board.entries[colour].filter((entry) => !this.#isNear(colour, entry))) {
        this.tags.set(field, [...(this.tags.get(field) ?? []), colour]);
      }
    }
    this.rim =
      outer +
      measures.field +
      10 +
      Math.max(0, ...[...this.tags.values()].map((tags) => 8 + 18 * tags.length));
    this.half = whole(
      Math.max(this.rim + 10, (this.rim + 18 + measures.start) / Math.SQRT2 + measures.start + 12),
    );
  }

  /** @param {Field} field */
  #share(field) {
    return (Number(field.slice(1)) - 1) / this.board.rings[ringOf(field)].length;
  }

  /** @type {(colour: Colour, entry: Field) => boolean} */
  #isNear(colour, entry) {
    return Math.abs(shortest(this.angle(entry) - corner(colour))) * TAU * this.radii[0] <= 50;
  }

  /** @param {number} ring */
  #turnRing(ring) {
    const into = this.links.filter(([here]) => ringOf(here) === ring - 1);
    const wishes = into.map(([here, there]) => this.angle(here) - this.#share(there));
    let turn = wishes.length > 0 ? mean(wishes) : this.#turned[ring - 1];
    if (wishes.length > 0 && wishes.length < this.board.rings[ring - 1].length) {
      const misses = wishes.map((wish) => whole(Math.abs(shortest(wish - turn)) * 1e4));
      turn = wishes[misses.indexOf(Math.min(...misses))];
    }
    this.#turned[ring] = turn;
    const longest = Math.max(0, ...wishes.map((wish) => Math.abs(shortest(wish - turn))));
    return this.measures.gap + (longest > 0.0901 ? whole(20 + 120 * longest) : 0);
  }

  /** @param {Field} field */
  angle(field) {
    return this.#turned[ringOf(field)] + this.#share(field);
  }

  /** @type {(field: Field) => Point} */
  middle(field) {
    return field === "centre" ? [0, 0] : polar(this.radii[ringOf(field)], this.angle(field));
  }

  /** @param {Colour} colour */
  start(colour) {
    return polar(this.rim + 18 + this.measures.start, corner(colour));
  }

  /** @type {(here: Field, there: Field) => Point[]} */
  link(here, there) {
    const [one, other, { field, goal }] = [this.middle(here), this.middle(there), this.measures];
    if (there === "centre") return [toward(one, other, field), toward(other, one, goal + 1)];
    const [outer, inner] = [this.radii[ringOf(here)], this.radii[ringOf(there)]];
    const turn = shortest(this.angle(there) - this.angle(here));
    if (Math.abs(turn) < 0.1301 && Math.abs(turn) * TAU * inner < 0.8 * (outer - inner)) {
      return [toward(one, other, field), toward(other, one, field + 1)];
    }
    return spiral(outer - field, inner + field + 1, this.angle(here), turn);
  }

  /** @type {(colour: Colour, entry: Field) => Point[]} */
  entry(colour, entry) {
    const [one, other, { field, start }] = [this.start(colour), this.middle(entry), this.measures];
    if (this.#isNear(colour, entry)) return [toward(one, other, start), toward(other, one, field + 2)];
    return spiral(
      this.rim + 18,
      this.radii[0] + field + 1,
      corner(colour),
      shortest(this.angle(entry) - corner(colour)),
    );
  }

  /** @type {(here: Field, there: Field) => Point[]} */
  along(here, there) {
    const [radius, turn] = [this.radii[ringOf(here)], shortest(this.angle(there) - this.angle(here))];
    const clear = (Math.sign(turn) * this.measures.field) / radius / TAU;
    const count = Math.ceil(Math.abs(turn) * 72 - 1e-6);
    const [start, sweep] = [this.angle(here) + clear, turn - 2 * clear];
    return Array.from({ length: count + 1 }, (_, index) => polar(radius, start + (sweep * index) / count));
  }
}
