// What the visitor is doing: the match, the places picked, the position being set up, and the last message.
// The views read it, and call its methods. Nothing here touches the page.

import { InputError } from "../javascript/errors.mjs";
import { GAMES } from "../javascript/games.mjs";
import { tableOf } from "./games/index.mjs";
import { backTo, begin, load, now, play, underReading } from "./match.mjs";
import { chooseAction } from "./opponent.mjs";
import { isWord, say } from "./words.mjs";

/** @import { Board } from "../javascript/game.mjs" */
/** @import { Look } from "./sheet.mjs" */
/** @import { Match } from "./match.mjs" */
/** @import { Word } from "./words.mjs" */

/** @typedef {Record<string, string>} Text by language */

/**
 * @typedef {object} GameData what regelwerk_tools.playground writes to data.json for a game
 * @property {string} title
 * @property {Look} look
 * @property {Record<string, { title: Text, statement: Text, standings: Text[] }>} rules
 * @property {Record<string, { question: Text, meanings: Record<string, Text> }>} readings
 */

/** @typedef {"changed" | "replaced" | "computer"} Change */
/** @typedef {{ word: Word, cause?: string, remarks?: string[], restore?: () => void }} Notice */

export class Session {
  /** @type {Match} */
  match = begin(load(GAMES[0]));
  /** @type {string[]} the colours that the computer plays */
  computer = [];
  /** @type {string[]} */
  picked = [];
  /** @type {unknown[]} what Redo would play, in order */
  undone = [];
  /** @type {{ position: unknown, tool: string, text: string } | null} */
  draft = null;
  /** @type {Notice | null} */
  notice = null;
  /** @type {Map<string, Board>} the visitor's own boards, by the names of their files */
  boards = new Map();

  /**
   * @param {Record<string, GameData>} games
   * @param {string} lang
   * @param {(event: Change) => void} tell
   */
  constructor(games, lang, tell) {
    this.games = games;
    this.lang = lang;
    this.tell = tell;
  }

  get game() {
    return this.match.game;
  }

  get data() {
    return this.games[this.game.name];
  }

  get table() {
    return tableOf(this.game);
  }

  get position() {
    return now(this.match);
  }

  /** Under house rules a game may also be stuck, with no action and no result. */
  get isOver() {
    return this.game.legalActions(this.position).length === 0;
  }

  get isComputersTurn() {
    return !this.draft && !this.isOver && this.computer.includes(this.game.turn(this.position));
  }

  /** @type {(word: Word, values?: Record<string, string | number>) => string} */
  say = (word, values) => say(this.lang, word, values);

  /**
   * A colour, piece or place, in the visitor's language.
   * @type {(name: string) => string}
   */
  called = (name) => {
    const { words, plan } = this.data.look;
    return isWord(name) && !plan?.sides[name] ? this.say(name) : (words[name]?.[this.lang] ?? name);
  };

  /** @param {Partial<Pick<Session, "match" | "computer" | "picked" | "undone" | "draft" | "notice">>} changes */
  update(changes) {
    Object.assign(this, { notice: null, picked: [] }, changes);
    this.tell("changed");
  }

  /**
   * Does something that bad input may stop. Then the match stays as it was, and the visitor reads why.
   * @type {(word: Word, work: () => void) => void}
   */
  attempt(word, work) {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.update({ notice: { word, cause: error.message } });
    }
  }

  /**
   * Puts another match on the table, and offers the way back to one that has been begun.
   * @type {(match: Match, options?: { computer?: string[], word?: Word, remarks?: string[] }) => void}
   */
  replace(match, { computer = this.computer, word = "replaced", remarks = [] } = {}) {
    const before = { match: this.match, computer: this.computer, undone: this.undone, draft: null };
    const begun =
      this.match.actions.length + this.undone.length > 0 ||
      this.game.formatPosition(this.position) !== this.game.formatPosition(this.game.start);
    const colours = tableOf(match.game).colours(now(match), match.game);
    Object.assign(this, {
      match,
      undone: [],
      picked: [],
      draft: null,
      computer: computer.filter((colour) => colours.includes(colour)),
    });
    this.notice = begun ? { word, remarks, restore: () => this.update(before) } : null;
    if (remarks.length > 0) this.notice ??= { word: "opened", remarks };
    this.tell(begun ? "replaced" : "changed");
  }

  /** @type {(action: unknown, picked?: string[]) => void} */
  act(action, picked = []) {
    const match = play(this.match, [action]);
    this.update(match.refused ? { match, picked } : { match, undone: [] });
  }

  /** A message stays while the computer plays, so that there is time to read it. */
  letComputerAct() {
    this.match = play(this.match, [chooseAction(this.game, this.position)]);
    this.undone = [];
    this.tell("computer");
  }

  /** @param {string} place */
  pick(place) {
    if (this.draft) {
      const { position, picked } = this.table.editor.pick(
        this.game,
        this.draft.position,
        this.draft.tool,
        this.picked,
        place,
      );
      this.sketch(position, picked);
    } else if (!this.isOver && !this.isComputersTurn) {
      const { picked, action } = this.table.pick(this.game, this.position, this.picked, place);
      if (action) this.act(action, picked);
      else this.putBack(picked);
    }
  }

  /** @param {string[]} picked */
  putBack(picked = []) {
    this.update({ match: { ...this.match, refused: null }, picked });
  }

  /**
   * Shows a position that is being set up.
   * @type {(position: unknown, picked?: string[]) => void}
   */
  sketch(position, picked = []) {
    const tools = this.table.editor.tools(position);
    const tool = tools.find((name) => name === this.draft?.tool) ?? tools[0];
    this.update({ draft: { position, tool, text: this.game.formatPosition(position) }, picked });
  }

  /**
   * Goes back or forth in the match, and on past the computer's actions, which it would only make again.
   * @param {number} steps
   */
  travel(steps) {
    const whole = play(this.match, this.undone);
    const [last, way] = [whole.actions.length, Math.sign(steps)];
    let count = Math.min(Math.max(this.match.actions.length + steps, 0), last);
    while (count > 0 && count < last && this.computer.includes(this.game.turn(whole.positions[count])))
      count += way;
    this.update({ match: backTo(whole, count), undone: whole.actions.slice(count) });
  }

  /** @type {(name: string, value: string) => void} */
  switchReading(name, value) {
    this.attempt("badReading", () => {
      const match = underReading(this.match, name, value);
      if (match.actions.length < this.match.actions.length) return this.replace(match, { word: "fromHere" });
      const undone = play(
        match,
        match.actions.length > this.match.actions.length ? [] : this.undone,
      ).actions.slice(match.actions.length);
      this.update({ match, undone });
    });
  }
}
