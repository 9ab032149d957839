// Positions and actions as text (spec/diabolo/README.md, "Notation").

import { MalformedError, demand } from "../errors.mjs";
import { checkSize, formatList, oneOf, parseList, parsePairs, quote, tidyActions } from "../text.mjs";
import { COLOURS } from "./geometry.mjs";

/** @import { Board } from "./board.mjs" */
/** @import { Colour, Field } from "./geometry.mjs" */

/** @typedef {typeof PHASES[number]} Phase */
/** @typedef {{ colour: Colour, figures: readonly Field[], hand: number }} Player */

/**
 * @typedef {object} Position
 * @property {readonly Player[]} players in seat order
 * @property {readonly Field[]} bridges
 * @property {readonly Field[]} barriers
 * @property {readonly Field[]} crossed
 * @property {Colour} turn
 * @property {Phase} next
 */

/**
 * @typedef {{ kind: "pass" }
 *   | { kind: "roll", pips: number }
 *   | { kind: "path", fields: readonly Field[] }
 *   | { kind: "put", to: Field }
 *   | { kind: "shift", from: Field, to: Field }} Action
 */

export const MOVE_PHASES = /** @type {const} */ (["move1", "move2", "move3", "move4", "move5", "move6", "move7", "move8"]);
const PHASES = /** @type {const} */ (["setup", "roll", ...MOVE_PHASES, "put", "shift", "over"]);
const KEYS = /** @type {const} */ ([...COLOURS, "bridges", "barriers", "hands", "crossed", "turn", "next"]);

/** @type {(text: string) => Field} */
function parseField(text) {
  if (/^(start|centre|[a-z][1-9][0-9]{0,3})$/.test(text)) return text;
  throw new MalformedError(`${quote(text)} is not a field, such as start, b12 or centre`);
}

/** @param {string} text */
function parseNumber(text) {
  if (/^[1-9]?[0-9]$/.test(text)) return Number(text);
  throw new MalformedError(`${quote(text)} is not a number from 0 to 99`);
}

const parseFields = (text = "-") => parseList(text).map(parseField);

/** @param {Field} field */
function sortKey(field) {
  if (field === "start") return 0;
  return field === "centre" ? Number.MAX_SAFE_INTEGER : field.charCodeAt(0) * 10_000 + Number(field.slice(1));
}

/** @type {(one: Field, other: Field) => number} */
export const byField = (one, other) => sortKey(one) - sortKey(other);

/** @param {readonly Field[]} fields */
const formatFields = (fields) => formatList(fields.toSorted(byField));

/**
 * Reads a position. Of the conditions on it, this checks only that there is a hand for each colour.
 * A die that house rules have changed may go up to 8.
 * @type {(board: Board, text: string, highestThrow?: number) => Position}
 */
export function parsePosition(board, text, highestThrow = 6) {
  const values = parsePairs(text, KEYS);
  const colours = COLOURS.filter((colour) => colour in values);
  const figures = colours.map((colour) => parseFields(values[colour]));
  const [bridges, barriers, crossed] = [values.bridges, values.barriers, values.crossed].map(parseFields);
  const turn = oneOf(values.turn ?? "red", COLOURS, "colour");
  const phases = PHASES.filter((phase) => !(Number(phase[4]) > highestThrow));
  const next = oneOf(values.next ?? "roll", phases, "phase");
  const hands =
    values.hands === undefined
      ? colours.map((colour) => (next === "setup" ? board.stones : Number(next === "put" && colour === turn)))
      : parseList(values.hands).map(parseNumber);
  demand(hands.length === colours.length, "hands must have one number for each colour in play");
  const players = colours.map((colour, seat) => ({ colour, figures: figures[seat], hand: hands[seat] }));
  return { players, bridges, barriers, crossed, turn, next };
}

/** @param {Position} position */
export function formatPosition({ players, bridges, barriers, crossed, turn, next }) {
  return [
    ...players.map(({ colour, figures }) => `${colour}=${formatFields(figures)}`),
    `bridges=${formatFields(bridges)}`,
    `barriers=${formatFields(barriers)}`,
    `hands=${formatList(players.map(({ hand }) => hand))}`,
    `crossed=${formatFields(crossed)}`,
    `turn=${turn}`,
    `next=${next}`,
  ].join(" ");
}

/** @type {(text: string) => Action} */
export function parseAction(text) {
  checkSize(text, "action");
  const word = tidyActions(text);
  if (word === "pass") return { kind: "pass" };
  const [, verb, rest] = /^(?:([a-z]+):)?([^:]+)$/.exec(word) ?? [];
  const kind = verb && oneOf(verb, ["roll", "put", "shift"], "kind of action");
  const parts = rest?.split("-") ?? [];
  if (kind === "roll") return { kind, pips: parseNumber(rest) };
  if (kind === "put") return { kind, to: parseField(rest) };
  if (kind === "shift" && parts.length === 2)
    return { kind, from: parseField(parts[0]), to: parseField(parts[1]) };
  if (!kind && parts.length >= 2) return { kind: "path", fields: parts.map(parseField) };
  throw new MalformedError(
    `${quote(text)} is not an action, such as roll:2, a1-a2-a3, put:b1, shift:b1-b3 or pass`,
  );
}

/** @param {Action} action */
export function formatAction(action) {
  switch (action.kind) {
    case "pass":
      return "pass";
    case "roll":
      return `roll:${action.pips}`;
    case "path":
      return action.fields.join("-");
    case "put":
      return `put:${action.to}`;
    case "shift":
      return `shift:${action.from}-${action.to}`;
  }
}
