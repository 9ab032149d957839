// The public API, for Node and browsers alike. README.md describes it.

import { fileText } from "./decode.mjs";
import * as diabolo from "./diabolo/index.mjs";
import * as dyade from "./dyade/index.mjs";
import { load as loadAny, register } from "./games.mjs";
import { parseToml } from "./toml.mjs";

export { IllegalActionError, InputError, InvalidError, MalformedError, UnsupportedError } from "./errors.mjs";
export { parseReadings } from "./game.mjs";
export { GAMES, READINGS } from "./games.mjs";
export { readRecord, writeRecord } from "./records.mjs";
export { LIMITS } from "./text.mjs";

const OURS = { dyade, diabolo };
for (const [name, module] of Object.entries(OURS)) register(name, module);

export const { shipped: BOARDS, make: makeBoard } = diabolo.BOARD_FILES;

/**
 * Sets a game up. Throws InputError.
 * @type {<Name extends string>(name: Name, options?: import("./game.mjs").Options) =>
 *   Name extends keyof typeof OURS ? ReturnType<(typeof OURS)[Name]["load"]> : ReturnType<typeof loadAny>}
 */
export const load = /** @type {any} */ (loadAny);

/**
 * Reads a board file. Throws MalformedError or InvalidError.
 * @param {string | Uint8Array} content
 */
export const readBoard = (content) => makeBoard(parseToml(fileText(content, "board file")));
