// A match as the fragment of a URL. docs/manual/addresses.md gives the format.

import { InputError } from "../javascript/errors.mjs";
import { parseReadings } from "../javascript/game.mjs";
import { boardFilesOf, departures } from "../javascript/games.mjs";
import { oneOf, quote } from "../javascript/text.mjs";
import { isShipped } from "./boards.mjs";
import { tableOf } from "./games/index.mjs";
import { begin, load, play, triedIn } from "./match.mjs";

/** @import { Board } from "../javascript/game.mjs" */
/** @import { Match } from "./match.mjs" */

const VERSION = "1";
const KEYS = "v game board own-board readings position players first computer ahead actions".split(" ");

/** @type {(game: string, board: Board) => string} */
function packed(game, board) {
  const ascii = JSON.stringify(boardFilesOf(game).contentOf(board)).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return btoa(ascii).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
export function unpacked(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError("the board in it is damaged or cut short");
  }
}

/** @type {(match: Match, computer: readonly string[], undone?: readonly unknown[]) => string} */
export function writeAddress(match, computer, undone = []) {
  const { game } = match;
  const usualGame = load(game.name, { board: game.board });
  const [start, own, usual] = [match.positions[0], game.start, usualGame.start].map(game.formatPosition);
  // Most positions tell by themselves who plays.
  const [seated, told] = [game, usualGame].map((it) => tableOf(it).colours(match.positions[0], it).length);
  const values = {
    v: VERSION,
    game: game.name,
    ...(game.board &&
      (isShipped(game.name, game.board)
        ? { board: game.board.name }
        : { "own-board": packed(game.name, game.board) })),
    readings: departures(game, ":").join(","),
    ...(start !== own
      ? { position: start.replaceAll(" ", ";"), players: seated !== told && seated }
      : start !== usual && { players: game.players, first: game.first }),
    computer: computer.join(","),
    ahead: undone.map(game.formatAction).join(","),
    actions: triedIn(match).map(game.formatAction).join(","),
  };
  // No value holds a character that would need escaping.
  return `#${Object.entries(values)
    .filter(([, value]) => value)
    .map((pair) => pair.join("="))
    .join("&")}`;
}

/** @param {string} fragment a plus sign joins two steps here, and is no space */
const pairsIn = (fragment) => [...new URLSearchParams(fragment.replace(/^#/, "").replaceAll("+", "%2B"))];

/** @type {(fragment: string) => Record<string, string | undefined>} the values by their keys, unchecked */
export const valuesIn = (fragment) => Object.fromEntries(pairsIn(fragment));

/** @param {string} fragment */
function checkedValues(fragment) {
  const pairs = pairsIn(fragment);
  const version = pairs.find(([key]) => key === "v")?.[1];
  if (version === undefined) throw new InputError(`it lacks its version, v=${VERSION}`);
  if (version !== VERSION)
    throw new InputError(`this release reads version ${VERSION}, not ${quote(version)}`);
  /** @type {Record<string, string | undefined>} */
  const values = {};
  for (const [key, value] of pairs) {
    if (oneOf(key, KEYS, "key") in values) throw new InputError(`the key "${key}" is given twice`);
    values[key] = value;
  }
  return values;
}

/**
 * Throws InputError.
 * @type {(fragment: string) => { match: Match, computer: string[], undone: unknown[] }}
 */
export function readAddress(fragment) {
  const values = checkedValues(fragment);
  if (!values.game) throw new InputError("it names no game");
  if (values.board && values["own-board"]) throw new InputError("it names two boards");
  const game = load(values.game, {
    readings: parseReadings((values.readings ?? "").replaceAll(":", "=")),
    board: values["own-board"] ? boardFilesOf(values.game).make(unpacked(values["own-board"])) : values.board,
    players: values.players === undefined ? undefined : Number(values.players),
    first: values.first,
  });
  const start = values.position ? game.parsePosition(values.position.replaceAll(";", " ")) : game.start;
  const [actions, ahead, computer] = [values.actions, values.ahead, values.computer].map((list) =>
    list ? list.split(",") : [],
  );
  const match = play(
    begin(game, start),
    actions.map((text) => game.parseAction(text)),
  );
  const played = match.actions.length;
  if (match.refused && played + 1 < actions.length) {
    throw new InputError(
      `action ${played + 1}, ${quote(actions[played])}, is refused under ${match.refused.rule}, and more follow`,
    );
  }
  const undone = ahead.map((text) => game.parseAction(text));
  const whole = play(match, undone);
  if (whole.refused) {
    const action = quote(game.formatAction(whole.refused.action));
    throw new InputError(`the action ${action} ahead is refused under ${whole.refused.rule}`);
  }
  return {
    match,
    undone,
    computer: computer.map((colour) => oneOf(colour, tableOf(game).colours(start, game), "player")),
  };
}
