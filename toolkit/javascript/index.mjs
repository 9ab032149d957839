// The public API, for Node and browsers alike. README.md describes it.

import { fileText } from "./decode.mjs";
import { makeBoard } from "./games.mjs";
import { parseToml } from "./toml.mjs";

export { IllegalActionError, InputError, InvalidError, MalformedError, UnsupportedError } from "./errors.mjs";
export { parseReadings } from "./game.mjs";
export { BOARDS, GAMES, READINGS, load, makeBoard } from "./games.mjs";
export { readRecord, writeRecord } from "./records.mjs";
export { LIMITS } from "./text.mjs";

/**
 * Reads a board file. Throws MalformedError or InvalidError.
 * @param {string | Uint8Array} content
 */
export const readBoard = (content) => makeBoard(parseToml(fileText(content, "board file")));
