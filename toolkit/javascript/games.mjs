// The games, by name. Only this module lists them.

import * as diabolo from "./diabolo/index.mjs";
import * as dyade from "./dyade/index.mjs";
import { InputError, UnsupportedError } from "./errors.mjs";
import { oneOf, tidy } from "./text.mjs";

/** @import { BoardFiles, Choices, Game, Options } from "./game.mjs" */

const MODULES = { dyade, diabolo };

export const GAMES = /** @type {const} */ (["dyade", "diabolo"]);

/** @type {Readonly<Record<string, Choices>>} for each game, each reading's values, the default first */
export const READINGS = { dyade: dyade.READINGS, diabolo: diabolo.READINGS };

/** @type {Readonly<Record<string, readonly number[]>>} how many may play, where that can be chosen */
export const PLAYERS = { diabolo: diabolo.PLAYERS };

export const { shipped: BOARDS, make: makeBoard } = diabolo.BOARD_FILES;

/** @type {(name: string) => BoardFiles} */
export function boardFilesOf(name) {
  const module = MODULES[oneOf(tidy(name), GAMES, "game", UnsupportedError)];
  if ("BOARD_FILES" in module) return module.BOARD_FILES;
  throw new InputError(`"board" does not apply to ${tidy(name)}`);
}

/** @type {(game: Game<any, any>, joint: string) => string[]} the readings that are not the default ones */
export const departures = ({ name, readings }, joint) =>
  Object.entries(readings).flatMap(([id, it]) => (it === READINGS[name][id][0] ? [] : id + joint + it));

/**
 * Sets a game up. Throws InputError.
 * @template {string} Name
 * @param {Name} name
 * @param {Options} [options]
 * @returns {Name extends keyof typeof MODULES ? ReturnType<(typeof MODULES)[Name]["load"]> : Game<unknown, unknown>}
 */
export function load(name, options = {}) {
  // The checker cannot follow a name that is looked up at run time.
  return /** @type {any} */ (MODULES[oneOf(tidy(name), GAMES, "game", UnsupportedError)].load(options));
}
