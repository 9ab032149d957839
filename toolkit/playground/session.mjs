// What the visitor is doing: the match, the places picked, the position being set up, and the last message.
// The views read it, and call its methods. Nothing here touches the page.

import { InputError, unlessBad } from "../javascript/errors.mjs";
import { GAMES } from "../javascript/games.mjs";
import { tableOf } from "./games/index.mjs";
import { keep, kept } from "./kept.mjs";
import { backTo, begin, load, now, play, underReading } from "./match.mjs";
import { chooseAction } from "./opponent.mjs";
import { isWord, say } from "./words.mjs";

/** @import { Board } from "../javascript/game.mjs" */
/** @import { Look } from "./sheet.mjs" */
/** @import { Match } from "./match.mjs" */
/** @import { Word } from "./words.mjs" */

/** @typedef {Record<string, string>} Text by language */

/**
 * @typedef {object} GameData what regelwerk_tools.site.playground writes to data.json for a game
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
  /** @type {{ position: unknown, tool: string } | null} */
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

  /** Under this key the text of a position is kept, until it is played or cancelled. */
  get draftKey() {
    return `position ${this.game.name}`;
  }

  /** All that a visitor would miss of the game on the table. */
  get saved() {
    return { match: this.match, computer: this.computer, undone: this.undone, draft: this.draft };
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
   * @type {(match: Match, options?: { computer?: string[], undone?: unknown[], word?: Word, remarks?: string[] }) => void}
   */
  replace(match, { computer = this.computer, undone = [], word = "replaced", remarks = [] } = {}) {
    const before = this.saved;
    const begun =
      this.draft !== null ||
      this.match.actions.length + this.undone.length > 0 ||
      this.game.formatPosition(this.position) !== this.game.formatPosition(this.game.start);
    const colours = tableOf(match.game).colours(now(match), match.game);
    Object.assign(this, {
      match,
      undone,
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
    if (match.refused) this.update({ match, picked });
    else if (this.undone.length === 0) this.update({ match });
    else if (this.game.formatAction(action) === this.game.formatAction(this.undone[0])) this.travel(1);
    else this.replace(match, { word: "branched" });
  }

  /** A message stays while the computer plays, so that there is time to read it. */
  letComputerAct() {
    this.match = play(this.match, [chooseAction(this.game, this.position)]);
    this.tell("computer");
  }

  /** @param {string} place */
  pick(place) {
    const { draft, game, table } = this;
    if (draft) return this.resketch((position) => table.editor.pick(game, position, draft.tool, this.picked, place));
    if (this.isOver || this.isComputersTurn) return;
    const { picked, action } = table.pick(game, this.position, this.picked, place);
    if (action) return this.act(action, picked);
    if (picked.length + this.picked.length > 0) return this.putBack(picked);
    this.putBack([], { word: "notNow", remarks: [this.say(table.offer(game, this.position, []).prompt)] });
  }

  /** @type {(picked?: string[], notice?: Notice | null) => void} */
  putBack(picked = [], notice = null) {
    this.update({ match: { ...this.match, refused: null }, picked, notice });
  }

  /**
   * Shows a position that is being set up.
   * @type {(position: unknown, picked?: string[], text?: string | null) => void}
   */
  sketch(position, picked = [], text = null) {
    const tools = this.table.editor.tools(position);
    const tool = tools.find((name) => name === this.draft?.tool) ?? tools[0];
    keep(this.draftKey, text || this.game.formatPosition(position));
    this.update({ draft: { position, tool }, picked });
  }

  /** Begins to set up a position, with the text of one that was left unfinished. */
  edit() {
    const text = kept(this.draftKey);
    const unfinished = text ? unlessBad(() => this.game.parsePosition(text)) : undefined;
    this.sketch(this.table.editor.begin(unfinished ?? this.position), [], text);
  }

  /**
   * Changes the position that is being set up. Text that was typed for it counts first.
   * @param {(position: unknown) => { position: unknown, picked?: string[] }} change
   */
  resketch(change) {
    this.attempt("badPosition", () => {
      const [text, shown] = [kept(this.draftKey), this.draft?.position];
      const isTyped = text && text !== this.game.formatPosition(shown);
      const { position, picked } = change(isTyped ? this.game.parsePosition(text) : shown);
      this.sketch(position, picked);
    });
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
      if (undone.length < this.undone.length) this.replace(match, { undone, word: "branched" });
      else this.update({ match, undone });
    });
  }
}
