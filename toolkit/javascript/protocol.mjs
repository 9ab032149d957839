// One line in, one line out (spec/protocol.md).

import { MalformedError, UnsupportedError } from "./errors.mjs";
import { GAMES, boardFilesOf, load } from "./games.mjs";
import { oneOf } from "./text.mjs";

/** @typedef {Record<string, unknown>} Message */

/** @type {Map<string, import("./game.mjs").Board>} */
const boards = new Map();
const MOST_BOARDS = 64;

/**
 * Every request repeats its board, and checking one costs more than answering.
 * @param {string} game
 * @param {unknown} content
 */
function boardOf(game, content) {
  if (content === undefined || typeof content === "string") return content;
  const key = game + JSON.stringify(content);
  let board = boards.get(key);
  if (!board) {
    if (boards.size >= MOST_BOARDS) boards.clear();
    board = boardFilesOf(game).make(content);
    boards.set(key, board);
  }
  return board;
}

/**
 * @param {unknown} value
 * @returns {value is Message}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(request: Message, key: string) => string} */
function text(request, key) {
  const value = request[key];
  if (typeof value !== "string") throw new MalformedError(`the request needs "${key}", as a string`);
  return value;
}

/** @param {Message} request */
function gameOf(request) {
  const { readings = {}, players } = request;
  if (!isObject(readings)) throw new MalformedError('"readings" must be an object');
  if (players !== undefined && typeof players !== "number")
    throw new MalformedError('"players" must be a number');
  return load(text(request, "game"), {
    readings: /** @type {import("./game.mjs").Readings} */ (readings),
    board: boardOf(text(request, "game"), request.board),
    players,
    first: request.first === undefined ? undefined : text(request, "first"),
  });
}

/** @type {(request: Message) => Message} */
function answer(request) {
  const op = oneOf(text(request, "op"), ["hello", "start", "legal", "apply"], "op");
  if (op === "hello") return { protocol: 1, name: "regelwerk in JavaScript", games: GAMES };

  const game = gameOf(request);
  if (op === "start") return { position: game.formatPosition(game.start) };

  const position = game.parsePosition(text(request, "position"));
  if (op === "legal") {
    const actions = game.legalActions(position).map(game.formatAction);
    return { actions, ...(game.ending?.(position) ?? { winner: game.winner(position), draw: false }) };
  }

  const action = game.parseAction(text(request, "action"));
  const illegal = game.refusal(position, action);
  return illegal ? { illegal } : { position: game.formatPosition(game.apply(position, action)) };
}

/**
 * The answer to a request that went wrong.
 * @param {unknown} error
 * @param {unknown} [id]
 */
export function failure(error, id = null) {
  const key = error instanceof UnsupportedError ? "unsupported" : "error";
  return JSON.stringify({ id, [key]: error instanceof Error ? error.message : String(error) });
}

/**
 * Answers one line, whatever it holds. Neither line has a line end.
 * @param {string} line
 */
export function respond(line) {
  let request;
  try {
    request = JSON.parse(line);
  } catch {
    return failure("the line is not JSON");
  }
  if (!isObject(request)) return failure("the line is not a JSON object");
  const { id } = request;
  if (typeof id !== "number" && typeof id !== "string") return failure('the request needs an "id"');
  try {
    return JSON.stringify({ id, ...answer(request) });
  } catch (error) {
    return failure(error, id);
  }
}
