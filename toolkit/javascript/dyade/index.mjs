// Dyade as a Game.

import { IllegalActionError, InputError } from "../errors.mjs";
import { chooseReadings } from "../game.mjs";
import { formatAction, formatPosition, parseAction, parsePosition } from "./notation.mjs";
import { attempt, legalActions, winner } from "./rules.mjs";
import { validate } from "./validity.mjs";

/** @import { Choices, Game, Options } from "../game.mjs" */
/** @import { Action, Position } from "./notation.mjs" */

export const COLOUR_WORDS = { silver: ["Silber"], black: ["Schwarz"] };

/** @type {Choices} */
export const READINGS = {
  direction: ["any", "no-retreat"],
  "gold-steps": ["one-or-both", "both", "any-two"],
  "gold-capture": ["each-step", "ends-move", "final-only"],
  "gold-supply": ["reusable", "once", "unlimited", "none"],
  arrival: ["dyade", "foot"],
};

const START = parsePosition(
  chooseReadings(READINGS),
  "silver=a1b2,c1d2,e1f2,g1h2,a3b4,c3d4,e3f4,g3h4 black=a8b9,c8d9,e8f9,g8h9,a10b11,c10d11,e10f11,g10h11",
);

/**
 * @param {Options} options
 * @returns {Game<Position, Action>}
 */
export function load(options) {
  for (const name of /** @type {const} */ (["board", "players", "first"])) {
    if (options[name] !== undefined) throw new InputError(`"${name}" does not apply to dyade`);
  }
  const readings = chooseReadings(READINGS, options.readings);
  return {
    name: "dyade",
    readings,
    start: START,
    legalActions: (position) => legalActions(readings, position),
    refusal(position, action) {
      const outcome = attempt(readings, position, action);
      return typeof outcome === "string" ? outcome : null;
    },
    apply(position, action) {
      const outcome = attempt(readings, position, action);
      if (typeof outcome === "string") throw new IllegalActionError(formatAction(action), outcome);
      return outcome;
    },
    winner,
    turn: (position) => position.turn,
    parsePosition(text) {
      const position = parsePosition(readings, text);
      validate(readings, position);
      return position;
    },
    formatPosition,
    parseAction,
    formatAction,
  };
}
