// Positions and actions as text (spec/dyade/README.md, "Notation").

import { MalformedError } from "../errors.mjs";
import {
  checkSize,
  formatList,
  oneOf,
  parseList,
  parsePairs,
  quote,
  repeated,
  tidyActions,
} from "../text.mjs";
import { SIDES, fileOf, rankOf } from "./geometry.mjs";

/** @import { Readings } from "../game.mjs" */
/** @import { Dyade, Side, Square } from "./geometry.mjs" */

/** @typedef {{ silver: readonly Dyade[], black: readonly Dyade[], spare: readonly Side[], turn: Side }} Position */
/** @typedef {{ from: Square, to: Square }} Step */
/** @typedef {{ kind: "move", steps: readonly Step[], exchange: boolean }} Move */
/** @typedef {{ kind: "pass" } | Move} Action */

const SQUARE = "([a-z][1-9][0-9]?)";
const DYADE = new RegExp(`^${SQUARE}${SQUARE}(g?)$`);
const STEP = new RegExp(`^${SQUARE}-${SQUARE}$`);

/** @type {(one: Square, other: Square) => number} */
export const bySquare = (one, other) => rankOf(one) - rankOf(other) || fileOf(one) - fileOf(other);

/** @type {(text: string) => Dyade} */
function parseDyade(text) {
  const match = DYADE.exec(text);
  if (!match) throw new MalformedError(`${quote(text)} is not a dyade, such as a1b2 or a1b2G`);
  return { feet: [match[1], match[2]], gold: match[3] === "g" };
}

/** @type {(dyade: Dyade) => string} */
export const formatDyade = ({ feet, gold }) => feet.toSorted(bySquare).join("") + (gold ? "G" : "");

/** @param {readonly Dyade[]} dyades */
function formatDyades(dyades) {
  /** @type {(dyade: Dyade) => Square} */
  const lower = ({ feet: [a, b] }) => (bySquare(a, b) < 0 ? a : b);
  return formatList(dyades.toSorted((one, other) => bySquare(lower(one), lower(other))).map(formatDyade));
}

/**
 * Reads a position without asking whether it is valid.
 * @type {(readings: Readings, text: string) => Position}
 */
export function parsePosition(readings, text) {
  const values = parsePairs(text, ["silver", "black", "spare", "turn"]);
  const [silver, black] = SIDES.map((side) => {
    const list = values[side];
    if (list === undefined) throw new MalformedError(`the position lacks the key "${side}"`);
    return parseList(list).map(parseDyade);
  });
  const dyades = { silver, black };
  const spare =
    values.spare === undefined
      ? SIDES.filter((side) => readings["gold-supply"] === "unlimited" || !dyades[side].some((d) => d.gold))
      : parseList(values.spare).map((word) => oneOf(word, SIDES, "side"));
  if (repeated(spare)) throw new MalformedError(`spare names ${repeated(spare)} twice`);
  return { silver, black, spare, turn: oneOf(values.turn ?? "silver", SIDES, "side") };
}

/** @param {Position} position */
export function formatPosition({ silver, black, spare, turn }) {
  const spares = formatList(SIDES.filter((side) => spare.includes(side)));
  return `silver=${formatDyades(silver)} black=${formatDyades(black)} spare=${spares} turn=${turn}`;
}

/** @type {(text: string) => Action} */
export function parseAction(text) {
  checkSize(text, "action");
  const word = tidyActions(text);
  if (word === "pass") return { kind: "pass" };
  const exchange = word.endsWith("=g");
  const steps = (exchange ? word.slice(0, -2) : word).split("+").map((step) => {
    const match = STEP.exec(step);
    if (match) return { from: match[1], to: match[2] };
    throw new MalformedError(`${quote(text)} is not an action, such as a3-c5, a1-c3+b2-d4, a9-c11=G or pass`);
  });
  return { kind: "move", steps, exchange };
}

/** @param {Action} action */
export function formatAction(action) {
  if (action.kind === "pass") return "pass";
  return action.steps.map(({ from, to }) => `${from}-${to}`).join("+") + (action.exchange ? "=G" : "");
}
