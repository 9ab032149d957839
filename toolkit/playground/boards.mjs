// A visitor's own board, as a file.

import { boardFilesOf } from "../javascript/games.mjs";

/** @import { Board } from "../javascript/game.mjs" */

/** @type {(game: string, board: Board) => boolean} */
export const isShipped = (game, board) => Object.values(boardFilesOf(game).shipped).includes(board);

/** @type {(game: string, board: Board) => string} */
export function boardFile(game, board) {
  // JSON's numbers, strings and lists are TOML's too, but for one control character.
  /** @type {(table: object) => string} */
  const lines = (table) =>
    Object.entries(table)
      .map(([key, value]) =>
        value.constructor === Object
          ? `\n[${key}]\n${lines(value)}`
          : `${key} = ${JSON.stringify(value).replaceAll("\x7f", "\\u007f")}\n`,
      )
      .join("");
  return lines(boardFilesOf(game).contentOf(board));
}

/** @param {Board} board */
export function boardFileName({ name }) {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ["board"];
  return `${words.join("-").slice(0, 40)}.toml`;
}
