// Reading and writing game records (spec/records.md).

import { fileText } from "./decode.mjs";
import { InputError, MalformedError, unlessBad } from "./errors.mjs";
import { parseReadings } from "./game.mjs";
import { boardFilesOf, departures, load } from "./games.mjs";
import { editDistance, oneOf, quote, tidy, tidyActions } from "./text.mjs";

/** @import { Board, BoardFiles, Game, Options } from "./game.mjs" */

/** @typedef {{ line: number, text: string }} Item a piece of a record, and where it stands */
/** @typedef {(path: string, game: string) => Board | undefined} FindBoard */

/**
 * @typedef {object} Replay
 * @property {Game<unknown, unknown>} game
 * @property {unknown[]} actions those that were played, with whole paths
 * @property {unknown[]} positions the one before each of them, and the one after the last
 * @property {{ number: number, line: number, action: unknown, rule: string } | null} refused
 *   the first illegal action, counted from 1; null if the record is legal
 */

const HEADERS = ["game", "format", "readings", "board", "players", "first", "position"];

/**
 * Does some work, and names the line if the input fails it.
 * @template Result
 * @param {number} line
 * @param {() => Result} work
 */
function atLine(line, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) error.message = `line ${line}: ${error.message}`;
    throw error;
  }
}

/**
 * Whether a line that looks like a header begins with an action of the record's game, as `roll:3` does.
 * @type {(headers: Map<string, Item>, text: string) => boolean}
 */
function isAction(headers, text) {
  const word = tidyActions(text).split(" ")[0];
  return Boolean(unlessBad(() => load(headers.get("game")?.text ?? "").parseAction(word)));
}

/**
 * Splits a record into its headers and the words that are its actions.
 * @param {string} content
 */
function split(content) {
  /** @type {Map<string, Item>} */
  const headers = new Map();
  /** @type {Item[]} */
  const words = [];
  let titleAllowed = true;
  for (const [index, whole] of content.split("\n").entries()) {
    const line = index + 1;
    const text = whole.split("#", 1)[0].trim();
    if (text === "") continue;
    const label = /^([a-z]+)\s*:/i.exec(text)?.[1].toLowerCase() ?? "";
    const isTitle = titleAllowed && !looksLikeHeader(label);
    titleAllowed = false;
    if (isTitle) continue;
    atLine(line, () => {
      if (label === "" || (!HEADERS.includes(label) && (words.length > 0 || isAction(headers, text)))) {
        for (const word of tidyActions(text).split(" ")) {
          const action = word.replace(/^\d+\./, "");
          if (action) words.push({ line, text: action });
        }
        return;
      }
      const name = oneOf(label, HEADERS, "header");
      if (words.length > 0)
        throw new MalformedError(`the header "${name}" must come before the first action`);
      if (headers.has(name)) throw new MalformedError(`the header "${name}" is given twice`);
      headers.set(name, { line, text: text.slice(text.indexOf(":") + 1).trim() });
    });
  }
  return { headers, words };
}

/**
 * A mistyped header that passed for a title would silently change the game. Only "game" is missed anyway.
 * @param {string} label
 */
function looksLikeHeader(label) {
  return HEADERS.some((name) => editDistance(label.slice(0, 20), name) <= (name === "game" ? 0 : 1));
}

/** @type {(game: string, text: string, findBoard?: FindBoard) => Board} */
function boardOf(game, text, findBoard) {
  const files = boardFilesOf(game);
  const board = Object.hasOwn(files.shipped, tidy(text)) ? undefined : findBoard?.(text, game);
  if (!board && /[./\\]/.test(text)) throw new InputError(`the board file ${quote(text)} is not at hand`);
  return board ?? files.named(text);
}

/** @type {(headers: Map<string, Item>, findBoard?: FindBoard) => Game<unknown, unknown>} */
function gameOf(headers, findBoard) {
  const format = headers.get("format");
  if (format && format.text !== "1") {
    throw new MalformedError(`line ${format.line}: unknown format ${quote(format.text)}; only 1 is known`);
  }
  const name = headers.get("game");
  if (!name) throw new MalformedError('the record lacks the header "game: NAME"');

  /** @type {Record<string, (text: string) => Options>} */
  const readers = {
    readings: (text) => ({ readings: parseReadings(text) }),
    board: (text) => ({ board: boardOf(name.text, text, findBoard) }),
    players: (text) => ({ players: /^\d$/.test(text) ? Number(text) : NaN }),
    first: (text) => ({ first: text }),
  };
  // Loading anew after each header pins a failure to its line.
  /** @type {Options} */
  const options = {};
  let game = atLine(name.line, () => load(name.text));
  for (const [key, read] of Object.entries(readers)) {
    const header = headers.get(key);
    if (header) game = atLine(header.line, () => load(name.text, Object.assign(options, read(header.text))));
  }
  return game;
}

/**
 * Reads a record, and plays it up to its end or its first illegal action. Throws InputError.
 * @param {string | Uint8Array} content
 * @param {{ findBoard?: FindBoard }} [options] findBoard supplies the board for a path in the header
 * @returns {Replay}
 */
export function readRecord(content, { findBoard } = {}) {
  const { headers, words } = split(fileText(content, "record"));
  const game = gameOf(headers, findBoard);
  const header = headers.get("position");
  let position = header ? atLine(header.line, () => game.parsePosition(header.text)) : game.start;
  // Malformed comes before illegal, wherever each stands.
  for (const { line, text } of words) atLine(line, () => game.parseAction(text));

  const positions = [position];
  const actions = [];
  for (const { line, text } of words) {
    const action = atLine(line, () => game.parseAction(text, position));
    const rule = game.refusal(position, action);
    if (rule)
      return { game, actions, positions, refused: { number: actions.length + 1, line, action, rule } };
    position = game.apply(position, action);
    actions.push(action);
    positions.push(position);
  }
  return { game, actions, positions, refused: null };
}

/** @type {(files: BoardFiles, board: Board, path?: string) => string} */
function boardHeader({ shipped }, board, path) {
  if (path === undefined) {
    if (shipped[board.name] === board) return board.name;
    throw new InputError(`a record on the board ${quote(board.name)} needs boardPath, the path of its file`);
  }
  if (path === "" || path !== path.trim() || /[#\x00-\x1f]/.test(path)) {
    throw new InputError(`the path ${quote(path)} cannot be written in a header`);
  }
  return Object.hasOwn(shipped, tidy(path)) ? `./${path}` : path;
}

/**
 * Writes a record, with a numbered line for each turn. Throws IllegalActionError.
 * @template Position, Action
 * @param {Game<Position, Action>} game
 * @param {readonly Action[]} actions
 * @param {{ position?: Position, boardPath?: string }} [options] the position before the first action, if
 *   it is not the start; and the path of the board's file, if it is not a shipped one
 */
export function writeRecord(game, actions, { position = game.start, boardPath } = {}) {
  const fromStart = game.formatPosition(position) === game.formatPosition(game.start);
  const headers = {
    game: game.name,
    format: 1,
    readings: departures(game, "=").join(", "),
    board: game.board && boardHeader(boardFilesOf(game.name), game.board, boardPath),
    ...(fromStart
      ? { players: game.players, first: game.first }
      : { position: game.formatPosition(position) }),
  };
  const lines = Object.entries(headers).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  if (actions.length > 0) lines.push("");

  let mover = "";
  let turns = 0;
  for (const action of actions) {
    if (game.turn(position) !== mover) lines.push(`${++turns}.`);
    mover = game.turn(position);
    lines[lines.length - 1] += ` ${game.formatAction(action)}`;
    position = game.apply(position, action);
  }
  return `${lines.join("\n")}\n`;
}
