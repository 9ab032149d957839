// A match: a game under its readings, and what has been played. No function changes one.

import { unlessBad } from "../javascript/errors.mjs";
import { READINGS, load as loadAny } from "../javascript/games.mjs";

/** @import { Options } from "../javascript/game.mjs" */
/**
 * @typedef {object} Compiled what a game from toolkit/compiled has besides
 * @property {string} original the game that an edition is of; else its own name
 * @property {readonly string[]} colours at the start
 * @property {(position: any) => import("../javascript/game.mjs").Ending} ending
 * @property {(text: string) => unknown} readPosition reads a position, valid or not
 */
/** @typedef {import("../javascript/game.mjs").Game<unknown, unknown> & Compiled} Game */

export const load = /** @type {(name: string, options?: Options) => Game} */ (loadAny);

/**
 * @typedef {object} Match
 * @property {Game} game
 * @property {unknown[]} actions
 * @property {unknown[]} positions the one before each action, and the one after the last
 * @property {{ action: unknown, rule: string } | null} refused what was tried last, if it was illegal
 */

/** @type {(match: Match) => unknown} */
export const now = ({ positions }) => positions.at(-1);

/** @type {(game: Game, position?: unknown) => Match} */
export const begin = (game, position = game.start) => ({
  game,
  actions: [],
  positions: [position],
  refused: null,
});

/**
 * Plays on, up to the first illegal action.
 * @type {(match: Match, tried: readonly unknown[]) => Match}
 */
export function play({ game, ...before }, tried) {
  const [actions, positions] = [[...before.actions], [...before.positions]];
  for (const action of tried) {
    const rule = game.refusal(positions.at(-1), action);
    if (rule) return { game, actions, positions, refused: { action, rule } };
    positions.push(game.apply(positions.at(-1), action));
    actions.push(action);
  }
  return { game, actions, positions, refused: null };
}

/** @type {(match: Match, count: number) => Match} */
export const backTo = ({ game, actions, positions }, count) => ({
  game,
  actions: actions.slice(0, count),
  positions: positions.slice(0, count + 1),
  refused: null,
});

/** @type {(match: Match) => unknown[]} */
export const triedIn = ({ actions, refused }) => (refused ? [...actions, refused.action] : actions);

/** @type {(game: Game, changes: Options) => Game} */
export const changed = ({ name, readings, board, players, first }, changes) =>
  load(name, { board, players, first, ...changes, readings: { ...readings, ...changes.readings } });

/**
 * The match under another reading: replayed if it stays legal, and else begun anew where it stands.
 * Throws InputError if that position is invalid there.
 * @type {(match: Match, name: string, value: string) => Match}
 */
export function underReading(match, name, value) {
  const game = changed(match.game, { readings: { [name]: value } });
  /** @type {(position: unknown) => Match} */
  const from = (position) => begin(game, game.parsePosition(game.formatPosition(position)));
  const replayed = unlessBad(() => play(from(match.positions[0]), triedIn(match)));
  if (replayed && replayed.actions.length >= match.actions.length) return replayed;
  return play(from(now(match)), match.refused ? [match.refused.action] : []);
}

/**
 * The single changes of a reading under which the whole match is legal, with its refused action.
 * @type {(match: Match) => [string, string][]}
 */
export function legalUnder(match) {
  return Object.entries(READINGS[match.game.name])
    .flatMap(([name, values]) => values.map((value) => /** @type {[string, string]} */ ([name, value])))
    .filter(([name, value]) => value !== match.game.readings[name])
    .filter((it) => unlessBad(() => underReading(match, ...it).actions.length > match.actions.length));
}
