// Questions about a position that several rules ask.

import { isGreen } from "./geometry.mjs";

/** @import { Board } from "./board.mjs" */
/** @import { Field } from "./geometry.mjs" */
/** @import { Player, Position } from "./notation.mjs" */

/** @typedef {{ board: Board, readings: import("../game.mjs").Readings }} Rules what stays fixed in a game */

/** @type {(position: Position) => number} */
export const moverSeat = ({ players, turn }) => players.findIndex(({ colour }) => colour === turn);

/** @type {(position: Position) => Player} */
export const mover = (position) => position.players[moverSeat(position)];

/**
 * The throw that waits to be moved, or 0 outside the phases move1 to move6.
 * @type {(position: Position) => number}
 */
export const thrown = ({ next }) => (next.startsWith("move") ? Number(next[4]) : 0);

/** @type {(position: Position, field: Field) => boolean} */
export const hasFigure = ({ players }, field) => players.some(({ figures }) => figures.includes(field));

/** @type {(board: Board, position: Position, field: Field) => boolean} */
export const isBareGreen = (board, { bridges }, field) => isGreen(board, field) && !bridges.includes(field);

/** @type {(rules: Rules, position: Position) => boolean} */
export const outerRingClosed = ({ readings }, { next }) =>
  readings["outer-ring"] === "always" || next === "setup";
