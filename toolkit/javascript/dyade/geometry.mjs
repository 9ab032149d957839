// Squares and dyades (spec/dyade/README.md, "Geometry").

/** @typedef {"silver" | "black"} Side */
/** @typedef {string} Square a name such as "c10"; it may lie off the board */
/** @typedef {{ feet: readonly [Square, Square], gold: boolean }} Dyade */

export const FILES = 8;
export const RANKS = 11;

/** @type {readonly Side[]} */
export const SIDES = ["silver", "black"];
export const FAR_RANK = { silver: RANKS, black: 1 };

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "silver" ? "black" : "silver");

/** @type {(square: Square) => number} */
export const fileOf = (square) => square.charCodeAt(0) - 96;

/** @type {(square: Square) => number} */
export const rankOf = (square) => Number(square.slice(1));

/** @type {(file: number, rank: number) => Square} */
export const squareAt = (file, rank) => String.fromCharCode(96 + file) + rank;

/** @type {(square: Square) => Side} */
export const colourOf = (square) => ((fileOf(square) + rankOf(square)) % 2 === 0 ? "silver" : "black");

/** @type {Map<Square, Square[]>} each square of the board, with its diagonal neighbours on the board */
const NEIGHBOURS = new Map();
for (let rank = 1; rank <= RANKS; rank++) {
  for (let file = 1; file <= FILES; file++) {
    const files = [file - 1, file + 1].filter((f) => f >= 1 && f <= FILES);
    const ranks = [rank - 1, rank + 1].filter((r) => r >= 1 && r <= RANKS);
    NEIGHBOURS.set(
      squareAt(file, rank),
      ranks.flatMap((r) => files.map((f) => squareAt(f, r))),
    );
  }
}

/** @type {(square: Square) => boolean} */
export const onBoard = (square) => NEIGHBOURS.has(square);

/** @type {(square: Square) => readonly Square[]} */
export const neighbours = (square) => NEIGHBOURS.get(square) ?? [];

/** @type {(dyade: Dyade, foot: Square) => Square} */
export const otherFoot = ({ feet }, foot) => (feet[0] === foot ? feet[1] : feet[0]);

/**
 * Whether two chains have the same midpoint.
 * @type {(one: Dyade, other: Dyade) => boolean}
 */
export const cross = ({ feet: [a, b] }, { feet: [c, d] }) =>
  fileOf(a) + fileOf(b) === fileOf(c) + fileOf(d) && rankOf(a) + rankOf(b) === rankOf(c) + rankOf(d);
