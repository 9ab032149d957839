// The public API, for Node and browsers alike. README.md describes it.

import { fileText } from "./decode.mjs";
import { makeBoard } from "./diabolo/board.mjs";
import { parseToml } from "./toml.mjs";

export { BOARDS } from "./diabolo/boards.mjs";
export { IllegalActionError, InputError, InvalidError, MalformedError, UnsupportedError } from "./errors.mjs";
export { parseReadings } from "./game.mjs";
export { GAMES, READINGS, load } from "./games.mjs";
export { readRecord, writeRecord } from "./records.mjs";
export { LIMITS } from "./text.mjs";
export { makeBoard };

/**
 * Reads a Diabolo board file. Throws MalformedError or InvalidError.
 * @param {string | Uint8Array} content
 */
export const readBoard = (content) => makeBoard(parseToml(fileText(content, "board file")));
