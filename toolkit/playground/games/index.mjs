// What the playground needs to know of a game, beyond its engine. Only this module lists the games.

import { Sheet } from "../sheet.mjs";
import { diabolo } from "./diabolo/table.mjs";
import { CAUSES as DIABOLO_CAUSES, WORDS as DIABOLO_WORDS } from "./diabolo/words.mjs";
import { dyade } from "./dyade/table.mjs";
import { plain } from "./plain.mjs";
import { CAUSES as DYADE_CAUSES, WORDS as DYADE_WORDS } from "./dyade/words.mjs";

/** @import { Look, Point, Scene } from "../sheet.mjs" */
/** @import { Game } from "../match.mjs" */
/** @import { Word } from "../words.mjs" */

/** @typedef {{ name: string, middle: Point, size: number, holds: string[] }} Place `holds` are words */

/**
 * @template Action
 * @typedef {object} Choice a button
 * @property {Word | null} word none for a button that shows the action itself
 * @property {Action} action
 * @property {"main" | "small"} [look]
 * @property {number} [kind] the action's, if the button is to show it in the game's words
 * @property {string[]} [details] what tells it from others of its kind
 */

/**
 * @template Action
 * @typedef {object} Offer what the player can do, having picked some places
 * @property {Word} prompt
 * @property {number[]} [due] the kinds of action that are open, where the prompt does not name them
 * @property {readonly string[]} picked
 * @property {string[]} sources pieces that can be picked up
 * @property {string[]} targets places where a picked piece may go
 * @property {Choice<Action>[]} choices
 * @property {Action} [preview] the move so far
 */

/**
 * @template Position
 * @typedef {object} Switch a part of a position that is not on the board
 * @property {Word} word
 * @property {readonly string[]} values
 * @property {string} value
 * @property {(value: string) => Position} set
 */

/**
 * @template Played, Position, Action
 * @typedef {object} Table
 * @property {(sheet: Sheet, game: Played, scene: Scene<Position, Action>) => void} draw
 * @property {(look: Look, game: Played, position: Position, tool?: string) => Place[][]} rows for the arrow keys
 * @property {(position: Position, game: Played) => readonly string[]} colours
 * @property {(action: Action, game: Played) => readonly string[]} touched
 * @property {(game: Played, position: Position, picked: string[]) => Offer<Action>} offer
 * @property {(game: Played, position: Position, picked: string[], place: string) =>
 *   { picked: string[], action?: Action }} pick the action may be illegal; only then does `picked` outlast it
 * @property {(game: Played, position: Position, action: Action, rule: string) => string[]} faults
 * @property {(game: Played, position: Position, side: any) => number} worth of an unfinished position to a side, for the computer
 * @property {(position: Position, game: Played) => boolean} isChance
 * @property {Editor<Played, Position>} editor
 */

/**
 * @template Played, Position
 * @typedef {object} Editor sets up a position, which may be invalid on the way
 * @property {Word} prompt
 * @property {(position: Position) => Position} begin
 * @property {(position: Position, game: Played) => Position} clear
 * @property {(position: Position) => string[]} tools
 * @property {(position: Position, game: Played) => Switch<Position>[]} switches
 * @property {(game: Played, position: Position, tool: string, picked: string[], place: string) =>
 *   { position: Position, picked: string[] }} pick
 */

/** @type {Record<string, Table<any, any, any>>} */
const TABLES = { dyade, diabolo };

/** @type {(game: Game) => Table<any, any, any>} */
export const tableOf = ({ original }) => (Object.hasOwn(TABLES, original) ? TABLES[original] : plain);
export const GAME_WORDS = { ...DYADE_WORDS, ...DIABOLO_WORDS };
export const GAME_CAUSES = { ...DYADE_CAUSES, ...DIABOLO_CAUSES };

/** @type {(look: Look, lang: string, game: Game, scene: Scene<unknown, unknown>) => Sheet} */
export function drawn(look, lang, game, scene) {
  const sheet = new Sheet(look, lang);
  tableOf(game).draw(sheet, game, scene);
  if (scene.action) sheet.describe("action", { action: game.formatAction(scene.action) });
  return sheet;
}
