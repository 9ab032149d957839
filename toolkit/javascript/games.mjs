// The games that can be loaded, by name. index.mjs enters those of this folder, and compiled ones enter here too.

import { InputError, UnsupportedError } from "./errors.mjs";
import { oneOf, tidy } from "./text.mjs";

/** @import { BoardFiles, Choices, Game, Options } from "./game.mjs" */

/**
 * @typedef {object} Module
 * @property {Choices} READINGS
 * @property {Readonly<Record<string, string[]>>} COLOUR_WORDS each colour, with its names in other words
 * @property {readonly number[]} [PLAYERS] how many may play
 * @property {BoardFiles} [BOARD_FILES]
 * @property {boolean} [anyoneBegins]
 * @property {{isStrict: boolean, labels: readonly string[]}} [records] where its actions look like other parts of a record
 * @property {(options: Options) => Game<any, any>} load
 */

/** @type {Record<string, Module>} */
export const MODULES = {};
/** @type {string[]} */
export const GAMES = [];
/** @type {Record<string, Choices>} for each game, each reading's values, the default first */
export const READINGS = {};

/** @type {(name: string, module: Module) => void} */
export function register(name, module) {
  if (!GAMES.includes(name)) GAMES.push(name);
  [MODULES[name], READINGS[name]] = [module, module.READINGS];
}

/** @param {string} name */
const moduleOf = (name) => MODULES[oneOf(tidy(name), GAMES, "game", UnsupportedError)];

/** @type {(name: string) => BoardFiles} */
export function boardFilesOf(name) {
  const { BOARD_FILES } = moduleOf(name);
  if (!BOARD_FILES) throw new InputError(`"board" does not apply to ${tidy(name)}`);
  return BOARD_FILES;
}

/** @type {(game: Game<any, any>, joint: string) => string[]} the readings that are not the default ones */
export const departures = ({ name, readings }, joint) =>
  Object.entries(readings).flatMap(([id, it]) => (it === READINGS[name][id][0] ? [] : id + joint + it));

/**
 * Sets a game up. Throws InputError.
 * @type {(name: string, options?: Options) => Game<unknown, unknown>}
 */
export const load = (name, options = {}) => moduleOf(name).load(options);
