// The shape that every game has, and the choice of readings.

import { MalformedError, UnsupportedError } from "./errors.mjs";
import { oneOf, quote, tidy } from "./text.mjs";

/** @typedef {Readonly<Record<string, string>>} Readings the value of each reading */
/** @typedef {Readonly<Record<string, readonly string[]>>} Choices each reading's values, the default first */

/** @typedef {{ winner: string | null, draw: boolean, winners?: string[] }} Ending `winners` where several won */
/** @typedef {{ name: string }} Board only its game knows what else it holds */

/**
 * @typedef {object} BoardFiles how a game that has board files reads and writes them
 * @property {Readonly<Record<string, Board>>} shipped
 * @property {(name: string) => Board} named throws UnsupportedError
 * @property {(content: unknown) => Board} make throws MalformedError or InvalidError
 * @property {(board: any) => object} contentOf
 * @property {boolean} [isSettled] whether an edition allows only its own board
 */

/**
 * @typedef {object} Options
 * @property {Readings} [readings] those that are not named have their defaults
 * @property {string | Board} [board] a board, or the name of a shipped one
 * @property {number} [players]
 * @property {string} [first]
 */

/**
 * A game under fixed readings. Positions and actions are plain data, and no function changes them.
 * @template Position, Action
 * @typedef {object} Game
 * @property {string} name
 * @property {readonly string[]} [colours] those that play at the start
 * @property {Readings} readings all of them
 * @property {Board} [board] a game that offers no choice lacks this and the next two
 * @property {number} [players] at the start
 * @property {string} [first]
 * @property {Position} start
 * @property {(position: Position) => Action[]} legalActions
 * @property {(position: Position, action: Action) => string | null} refusal the refusing rule's id, if any
 * @property {(position: Position, action: Action) => Position} apply throws IllegalActionError
 * @property {(position: Position) => string | null} winner
 * @property {(position: Position) => Ending} [ending] a game that lacks it has one winner, and no draw
 * @property {(position: Position) => string} turn
 * @property {(text: string) => Position} parsePosition throws MalformedError or InvalidError
 * @property {(position: Position) => string} formatPosition
 * @property {(text: string, position?: Position) => Action} parseAction throws InputError; with a
 *   position, it also takes an action in its short form, such as a move by its ends
 * @property {(action: Action) => string} formatAction
 */

/**
 * Checks the wanted readings, and fills in the defaults.
 * @param {Choices} choices
 * @param {Readings} [wanted]
 * @returns {Readings}
 */
export function chooseReadings(choices, wanted = {}) {
  /** @type {Record<string, string>} */
  const readings = {};
  for (const name in choices) readings[name] = choices[name][0];
  for (const [word, value] of Object.entries(wanted)) {
    const name = oneOf(tidy(word), Object.keys(choices), "reading", UnsupportedError);
    if (typeof value !== "string") throw new MalformedError(`the value of ${name} must be a string`);
    readings[name] = oneOf(tidy(value), choices[name], `value of ${name}`, UnsupportedError);
  }
  return Object.freeze(readings);
}

/**
 * Reads NAME=VALUE pairs that are joined by commas.
 * @param {string} text
 * @returns {Readings}
 */
export function parseReadings(text) {
  const readings = new Map();
  for (const pair of tidy(text).split(",").filter(Boolean)) {
    const [name, value, extra] = pair.split("=").map((part) => part.trim());
    if (!name || !value || extra !== undefined) {
      throw new MalformedError(`${quote(pair.trim())} is not of the form NAME=VALUE`);
    }
    if (readings.has(name)) throw new MalformedError(`the reading ${quote(name)} is given twice`);
    readings.set(name, value);
  }
  return Object.fromEntries(readings);
}
