// Diabolo as a Game.

import { IllegalActionError, InputError } from "../errors.mjs";
import { chooseReadings } from "../game.mjs";
import { oneOf, tidy } from "../text.mjs";
import { makeBoard } from "./board.mjs";
import { BOARDS, contentOf, shippedBoard } from "./boards.mjs";
import { play } from "./effects.mjs";
import { completePath } from "./ends.mjs";
import { COLOURS, SEATINGS } from "./geometry.mjs";
import { formatAction, formatPosition, parseAction, parsePosition } from "./notation.mjs";
import { legalActions, refusal } from "./rules.mjs";
import { validate } from "./validity.mjs";

/** @import { Choices, Game, Options } from "../game.mjs" */
/** @import { Board } from "./board.mjs" */
/** @import { Action, Position } from "./notation.mjs" */

/** @type {Choices} */
export const READINGS = {
  turning: ["free", "one-sense", "straight"],
  "own-figure": ["blocks", "stacks"],
  "bridge-crossed": ["passed-or-left", "passed"],
  "bridges-per-move": ["all", "one"],
  "outer-ring": ["always", "setup-only"],
  "move-duty": ["must", "may"],
};

export const COLOUR_WORDS = { red: ["Rot"], blue: ["Blau"], orange: [], violet: ["Violett"] };
export const PLAYERS = [...SEATINGS.keys()];
export const BOARD_FILES = { shipped: BOARDS, named: shippedBoard, make: makeBoard, contentOf };

/** @type {(board: Board, count: number, first: string) => Position} */
function startOf(board, count, first) {
  const colours = SEATINGS.get(count);
  if (!colours) throw new InputError("players must be 2, 3 or 4");
  const turn = oneOf(tidy(first), COLOURS, "colour");
  if (!colours.includes(turn)) {
    throw new InputError(`${turn} cannot begin: ${count} players use ${colours.join(", ")}`);
  }
  const figures = Array(board.figures).fill("start");
  const players = colours.map((colour) => ({ colour, figures, hand: board.stones }));
  return { players, bridges: [], barriers: [], crossed: [], turn, next: "setup" };
}

/**
 * @param {Options} options
 * @returns {Game<Position, Action> & { board: Board }}
 */
export function load({ readings, board = "labyrinth", players = 2, first = "red" }) {
  const rules = {
    readings: chooseReadings(READINGS, readings),
    board: typeof board === "string" ? shippedBoard(board) : /** @type {Board} */ (board),
  };
  if (!(rules.board?.fields instanceof Map)) {
    throw new InputError("board must be a name, or come from readBoard or makeBoard");
  }
  const start = startOf(rules.board, players, first);
  return {
    name: "diabolo",
    ...rules,
    players,
    first: start.turn,
    colours: SEATINGS.get(players),
    start,
    legalActions: (position) => legalActions(rules, position),
    refusal: (position, action) => refusal(rules, position, action),
    apply(position, action) {
      const rule = refusal(rules, position, action);
      if (rule) throw new IllegalActionError(formatAction(action), rule);
      return play(rules, position, action);
    },
    winner: ({ next, turn }) => (next === "over" ? turn : null),
    turn: (position) => position.turn,
    parsePosition(text) {
      const position = parsePosition(rules.board, text);
      validate(rules, position);
      return position;
    },
    formatPosition,
    parseAction: (text, position) =>
      position ? completePath(rules, position, parseAction(text)) : parseAction(text),
    formatAction,
  };
}
