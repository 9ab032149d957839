// Seats, fields and steps (spec/diabolo/README.md, "Seats" and "Geometry").

/** @import { Board } from "./board.mjs" */

/** @typedef {"red" | "blue" | "orange" | "violet"} Colour */
/** @typedef {string} Field "start", "centre", or a name such as "b12"; the board may lack it */
/** @typedef {"entry" | "clockwise" | "anticlockwise" | "inward"} Direction */

/** @type {readonly Colour[]} */
export const COLOURS = ["red", "blue", "orange", "violet"];

/** @type {ReadonlyMap<number, readonly Colour[]>} */
export const SEATINGS = new Map([
  [2, ["red", "orange"]],
  [3, ["red", "blue", "orange"]],
  [4, COLOURS],
]);

/** @type {(board: Board, field: Field) => boolean} */
export const onBoard = (board, field) => field === "start" || field === "centre" || board.fields.has(field);

/** @type {(board: Board, field: Field) => boolean} */
export const isGreen = (board, field) => board.fields.get(field)?.green === true;

/** @type {(board: Board, field: Field) => boolean} */
export const onOuterRing = (board, field) => board.fields.get(field)?.ring === 0;

/**
 * The fields that one step can lead to.
 * @type {(board: Board, mover: Colour, from: Field) => readonly Field[]}
 */
export function stepsFrom(board, mover, from) {
  if (from === "start") return board.entries[mover];
  const field = board.fields.get(from);
  if (!field) return [];
  return [field.clockwise, field.anticlockwise, ...(field.inward ? [field.inward] : [])];
}

/**
 * The direction of a step, or null if there is no such step.
 * @type {(board: Board, mover: Colour, from: Field, to: Field) => Direction | null}
 */
export function directionOf(board, mover, from, to) {
  if (from === "start") return board.entries[mover].includes(to) ? "entry" : null;
  const field = board.fields.get(from);
  if (field?.clockwise === to) return "clockwise";
  if (field?.anticlockwise === to) return "anticlockwise";
  return field?.inward === to ? "inward" : null;
}

/**
 * Every path of so many steps from a field, whatever lies on the board.
 * @param {Board} board
 * @param {Colour} mover
 * @param {Field} from
 * @param {number} steps
 * @param {(path: readonly Field[], next: Field) => boolean} [mayEnter] cuts the search short
 */
export function pathsFrom(board, mover, from, steps, mayEnter = () => true) {
  let paths = [[from]];
  for (let done = 0; done < steps; done++) {
    const longer = [];
    for (const path of paths) {
      for (const next of stepsFrom(board, mover, path[done])) {
        if (mayEnter(path, next)) longer.push([...path, next]);
      }
    }
    paths = longer;
  }
  return paths;
}
