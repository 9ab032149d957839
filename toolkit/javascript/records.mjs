// Reading and writing game records (spec/records.md).

import { fileText } from "./decode.mjs";
import { InputError, MalformedError, unlessBad } from "./errors.mjs";
import { parseReadings } from "./game.mjs";
import { GAMES, MODULES, boardFilesOf, departures, load } from "./games.mjs";
import { LIMITS, nearest, oneOf, quote, spaced, tidy, tidyActions } from "./text.mjs";
import { RESULT, coloursByName, isNote, maySet, numberNamed, statedResult } from "./titles.mjs";

/** @import { Board, BoardFiles, Game, Options } from "./game.mjs" */

/** @typedef {{ line: number, text: string }} Item a piece of a record, and where it stands */
/** @typedef {(path: string, game: string) => Board | undefined} FindBoard */

/**
 * @typedef {object} Replay
 * @property {Game<unknown, unknown>} game
 * @property {unknown[]} actions those that were played, with whole paths
 * @property {unknown[]} positions the one before each of them, and the one after the last
 * @property {Item[]} titles the lines that were taken as titles
 * @property {Item[]} doubts a stated result, or a player's colour, that the game does not bear out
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

const MOVE_NUMBER = /(?<![^ ])[0-9]+ ?(?:\.+|\))/g;
const PLAIN = /^(?:\p{L}+|[0-9]+)$/u;

/**
 * Whether a word is an action of the game, or looks like a mistyped move.
 * @type {(word: string, game: string) => boolean}
 */
const isAction = (word, game) =>
  /^(pass$|[a-z][0-9]+-[a-z][0-9])/.test(word) || Boolean(unlessBad(() => load(game).parseAction(word)));

/**
 * The actions in a line. Where one may look like a move number or a joint, as 1.2 and -3 do, spaces alone count.
 * @type {(text: string, game: string) => string[]}
 */
const wordsOf = (text, game) =>
  MODULES[game]?.records?.isStrict
    ? spaced(text).split(" ").filter((word) => word.replace(MOVE_NUMBER, "") || isAction(word, game))
    : tidyActions(text).replace(MOVE_NUMBER, " ").split(" ").filter(Boolean);

/**
 * A game may have an action like `place:a1`, and a slip in that makes no note.
 * @type {(text: string, game: string) => boolean}
 */
const hasActionLabel = (text, game) =>
  Boolean(MODULES[game]?.records?.labels.includes(/^\w+:(?=\S)/.exec(tidy(text))?.[0] ?? ""));

/** @type {(text: string, game: string) => boolean} */
const beginsWithAction = (text, game) => hasActionLabel(text, game) || isAction(wordsOf(text, game)[0] ?? "", game);

/**
 * Whether a line above the headers is more like actions, perhaps with slips, than like a title.
 * @type {(text: string, game: string) => boolean}
 */
function readsAsActions(text, game) {
  const words = wordsOf(text, game);
  const actions = words.filter((word) => isAction(word, game));
  if (hasActionLabel(text, game)) return true;
  if (text.search(MOVE_NUMBER) === 0 && (actions.length > 0 || words.some((word) => /^[a-z]+:\S+$/.test(word))))
    return true;
  const telling = actions.filter((word) => !PLAIN.test(word));
  return 2 * actions.length > words.length || (words.length > 0 && words.length <= 2 * telling.length);
}

/**
 * Whether a note that could name a player or a round has actions instead.
 * @type {(label: string, value: string, game: string) => boolean}
 */
const labelsActions = (label, value, game) =>
  (["round", "runde"].includes(label)
    ? wordsOf(value, game).length > 1
    : label === "white" || coloursByName(game).has(label)) && readsAsActions(value, game);

/**
 * The name and value of a header, or of a tag as in chess.
 * @param {string} text
 */
function labelled(text) {
  const [, label = "", value = ""] = /^(\p{L}+)\s*:(.*)/su.exec(text) ?? /^\[\s*(\p{L}+)\s*"([^"]*)"\s*\]$/u.exec(text) ?? [];
  return [tidy(label), value.trim()];
}

/**
 * Splits a record into its headers, the notes that change nothing, its titles, and the words that are its actions.
 * @param {string} content
 */
function split(content) {
  const lines = content
    .split("\n")
    .map((whole, index) => ({ line: index + 1, text: whole.split("#", 1)[0].trim() }))
    .filter(({ text }) => text);
  const [named, again] = lines.filter(({ text }) => /^game\s*:/i.test(text));
  if (again) {
    const cause = 'the header "game" is given twice; a file holds one game, so give each a file of its own';
    throw new MalformedError(`line ${again.line}: ${cause}`);
  }
  const game = named ? tidy(labelled(named.text)[1]) : "";
  const [headers, notes] = /** @type {Map<string, Item>[]} */ ([new Map(), new Map()]);
  const [titles, words] = /** @type {Item[][]} */ ([[], []]);
  let isBody = false;
  for (const item of lines) {
    const { line, text } = item;
    const [[label, value], isTag, head] = [labelled(text), text.startsWith("["), text.slice(0, LIMITS.action)];
    atLine(line, () => {
      if (HEADERS.includes(label) && !isTag) {
        if (isBody) throw new MalformedError(`the header "${label}" must come before the first action`);
        if (headers.has(label)) throw new MalformedError(`the header "${label}" is given twice`);
        return headers.set(label, { line, text: String((label === "players" && numberNamed(value, game)) || value) });
      }
      const isResult = isBody && item === lines.at(-1) && RESULT.includes(label) && !beginsWithAction(head, game);
      if (isResult && !RESULT.some((it) => notes.has(it)))
        return notes.set(label, { line, text: value });
      const beginsBody = () =>
        headers.has("game") ? !GAMES.includes(game) || beginsWithAction(head, game) : readsAsActions(head, game);
      if (!isBody && !beginsBody()) {
        if (isNote(label, value, game)) {
          if (!labelsActions(label, value.slice(0, LIMITS.action), game)) return notes.set(label, { line, text: value });
          throw new MalformedError(`this line reads as actions; leave out "${label}:", or put # in front`);
        }
        if (isTag && HEADERS.includes(label)) throw new MalformedError(`a tag sets nothing here; write "${label}: …"`);
        if (label && (isTag || headers.has("game") || nearest(label, HEADERS, 5))) oneOf(label, HEADERS, "header");
        if (!headers.has("game")) return titles.push(item);
      }
      isBody = true;
      const stop = item === lines.at(-1) && /\s([0-9]+)\.$/.exec(text.slice(-LIMITS.action));
      if (stop && isAction(stop[1], game)) throw new MalformedError(`${stop[1]}. may be a move number or an action`);
      for (const word of wordsOf(text, game)) {
        if (!word.replace(MOVE_NUMBER, "")) throw new MalformedError(`${word} may be a move number or an action`);
        words.push({ line, text: word });
      }
      return words;
    });
  }
  const values = Object.fromEntries([...headers].map(([name, { text }]) => [name, text]));
  for (const { line, text } of GAMES.includes(game) ? titles : []) {
    const meant = maySet(text.slice(0, LIMITS.action), game, values);
    const remedy = `write it as a header, "${meant}: …", or put # in front if it is a comment`;
    if (meant) throw new MalformedError(`line ${line}: ${quote(text)} may be meant to set the ${meant}; ${remedy}`);
  }
  return { headers, notes, titles, words };
}

/**
 * What the notes say, and the game does not bear out.
 * @type {(game: Game<unknown, unknown>, position: unknown, notes: Map<string, Item>) => Item[]}
 */
function doubts(game, position, notes) {
  const real = game.ending?.(position) ?? { winner: game.winner(position), draw: false };
  const names = coloursByName(game.name);
  // A position may seat more than the start does.
  const plays = (/** @type {string} */ it) =>
    game.colours?.includes(it) !== false || game.formatPosition(position).includes(`${it}=`);
  const colours = [...new Set(names.values())].filter(plays);
  return [...notes].flatMap(([label, note]) => {
    const stated = RESULT.includes(label) && statedResult(note.text, game.name, colours, notes);
    const isRight = stated && stated.draw === real.draw && (real.winners ?? [real.winner]).some((it) => it === stated.winner);
    const isAbsent = names.has(label) && !colours.includes(names.get(label) ?? "");
    return (stated !== false && !isRight) || isAbsent ? [note] : [];
  });
}

/**
 * Whether what follows a + is the next player's move, as when the + is a habit from chess.
 * @type {(game: Game<unknown, unknown>, position: unknown, text: string) => boolean}
 */
function joinsTwoTurns(game, position, text) {
  const [first, second] = text.split("+").map((part) => unlessBad(() => game.parseAction(part)));
  if (!first || !second || game.refusal(position, first)) return false;
  const after = game.apply(position, first);
  return game.turn(after) !== game.turn(position) && !/\.(turn|end)$/.test(game.refusal(after, second) ?? "");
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
    players: (text) =>
      text === "2" && !MODULES[tidy(name.text)].PLAYERS ? {} : { players: /^\d$/.test(text) ? Number(text) : NaN },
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
  const { headers, notes, titles, words } = split(fileText(content, "record"));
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
    if (rule && joinsTwoTurns(game, position, text)) {
      const cause = `a + joins two players' moves into ${text}; it marks no check, so leave it out`;
      throw new MalformedError(`line ${line}: ${cause}`);
    }
    const refused = rule && { number: actions.length + 1, line, action, rule };
    if (refused) return { game, actions, positions, titles, doubts: [], refused };
    position = game.apply(position, action);
    actions.push(action);
    positions.push(position);
  }
  return { game, actions, positions, titles, doubts: doubts(game, position, notes), refused: null };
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
    if (game.turn(position) !== mover) lines.push(MODULES[game.name]?.records?.isStrict ? "" : `${++turns}.`);
    mover = game.turn(position);
    lines[lines.length - 1] += ` ${game.formatAction(action)}`;
    position = game.apply(position, action);
  }
  return `${lines.join("\n")}\n`;
}
