// What the visitor is doing: the open entry of the store, the places picked, and the last message.
// The views read it, and call its methods. Each change is written to the store. Nothing here touches the page.

import { InputError, unlessBad } from "../javascript/errors.mjs";
import { GAMES, MODULES } from "../javascript/games.mjs";
import { readAddress, valuesIn, writeAddress } from "./address.mjs";
import { boardFileName, isShipped } from "./boards.mjs";
import { tableOf } from "./games/index.mjs";
import { backTo, begin, changed, load, now, play, underReading } from "./match.mjs";
import { chooseAction } from "./opponent.mjs";
import { isBlank } from "./store.mjs";
import { isWord, say } from "./words.mjs";

/** @import { Content, Entry, Store } from "./store.mjs" */
/** @import { Look } from "./sheet.mjs" */
/** @import { Match } from "./match.mjs" */
/** @import { Word } from "./words.mjs" */

/** @typedef {Record<string, string>} Text by language */

/**
 * @typedef {object} GameData what regelwerk_tools.site.playground writes to data.json for a game
 * @property {string} title
 * @property {Look} look
 * @property {Record<string, Text>} colours
 * @property {Record<string, Text>} fields the words for the keys of a position that the board does not show
 * @property {Text[]} kinds the words for each kind of action
 * @property {Record<string, { title: Text, statement: Text, standings: Text[] }>} rules
 * @property {Record<string, { question: Text, meanings: Record<string, Text> }>} readings
 */

/** @typedef {"changed" | "left" | "typed" | "computer"} Change "left": another entry is open now, and Back leads to the one before */
/** @typedef {{ word: Word, cause?: string, remarks?: string[], restore?: () => void }} Notice */
/** @typedef {{ source?: string, record?: string, action?: string, boardFile?: string }} Texts see Content in store.mjs */

/** @type {(match: Match) => Match} with as many players as its first position has, and begun by who is on turn there */
function seated(match) {
  const { game, positions: [start] } = match;
  if (game.players === undefined) return match;
  const players = tableOf(game).colours(start, game).length;
  const first = MODULES[game.name].anyoneBegins ? game.turn(start) : undefined;
  return { ...match, game: unlessBad(() => changed(game, { players, first })) ?? game };
}

export class Session {
  /** The open entry's. */
  id = "";
  /** @type {Match} */
  match = begin(load(GAMES[0]));
  /** @type {string[]} the colours that the computer plays */
  computer = [];
  /** @type {unknown[]} what Redo would play, in order */
  undone = [];
  /** @type {{ position: unknown, text: string } | null} */
  draft = null;
  /** @type {Texts} */
  texts = {};
  /** @type {Content} the open entry as it was last read or written */
  content = { address: "" };

  /** @type {string[]} */
  picked = [];
  chosenTool = "";
  listsAll = false;
  /** @type {Notice | null} */
  notice = null;

  /**
   * @param {Record<string, GameData>} games
   * @param {string} lang
   * @param {Store} store
   * @param {(event: Change) => void} tell
   */
  constructor(games, lang, store, tell) {
    this.games = games;
    this.lang = lang;
    this.store = store;
    this.tell = tell;
  }

  /** Those of this site's games. Other sites at the same host share the store. */
  get entries() {
    return this.store.all().filter(({ content }) => GAMES.includes(valuesIn(content.address).game ?? ""));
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

  /** What a pick puts on the board while a position is being set up. */
  get tool() {
    const tools = this.draft ? this.table.editor.tools(this.draft.position) : [];
    return tools.includes(this.chosenTool) ? this.chosenTool : tools[0];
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

  /** @returns {Content} */
  #written() {
    const { game, draft, store } = this;
    const { source, record, action, boardFile } = this.texts;
    const address = writeAddress(this.match, this.computer, this.undone);
    const own = game.board && !isShipped(game.name, game.board) ? game.board : undefined;
    return {
      address,
      draft: draft ? { shown: game.formatPosition(draft.position), text: draft.text } : undefined,
      source,
      record,
      action: action || undefined,
      boardFile: own && (boardFile ?? store.boardFileFor(address) ?? boardFileName(own)),
    };
  }

  /** @param {Change} event */
  #save(event) {
    const content = this.#written();
    this.id = this.store.put(this.id || this.store.idFor(content), content, this.content);
    this.content = content;
    this.tell(event);
  }

  /** @param {Partial<Pick<Session, "match" | "computer" | "undone" | "draft" | "texts" | "picked" | "chosenTool" | "listsAll" | "notice">>} changes */
  update(changes) {
    Object.assign(this, { notice: null, picked: [] }, changes);
    this.#save("changed");
  }

  /** @param {Partial<Pick<Session, "draft" | "texts">>} changes keeps what is being typed, and leaves the page as it is */
  type(changes) {
    Object.assign(this, changes);
    this.#save("typed");
  }

  /** @param {Partial<Pick<Session, "draft" | "texts">>} changes throw something away, which a button can bring back */
  discard(changes) {
    const { draft, texts } = this;
    const restore = () => this.update({ draft, texts: { ...this.texts, record: texts.record ?? this.texts.record } });
    this.update({ ...changes, notice: { word: "discarded", restore } });
  }

  /** @param {Entry} entry another than the open one */
  remove({ id, content }) {
    this.store.remove(id);
    const restore = () => {
      this.store.put(id, content);
      this.update({});
    };
    this.update({ notice: { word: "removed", restore } });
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
      if (!this.id) this.resume();
      this.update({ notice: { word, cause: error.message } });
    }
  }

  /**
   * Opens an entry. One that is not in the store yet enters it.
   * @param {{ id: string, content: Content }} entry
   * @param {Word} failure what the visitor reads if it does not fit this site's rules
   */
  open({ id, content }, failure = "badEntry") {
    this.attempt(failure, () => {
      const { address, draft, ...texts } = content;
      const { match, computer, undone } = readAddress(address);
      const position = draft && (unlessBad(() => match.game.readPosition(draft.shown)) ?? now(match));
      this.#turnTo(id, { match, computer, undone, draft: draft ? { position, text: draft.text } : null, texts, content });
    });
  }

  /** @param {string} address opens the last used entry with this address, or else a new one */
  openAddress(address) {
    const entry = this.entries.find(({ content }) => content.address === address);
    this.open(entry ?? { id: "", content: { address } }, "badAddress");
  }

  /** @param {string} [name] opens the last used entry that can be opened, of that game or of any; or else a new one */
  resume(name) {
    const entry = this.entries.find(({ content: { address } }) => {
      return (!name || valuesIn(address).game === name) && unlessBad(() => readAddress(address));
    });
    if (entry) this.open(entry);
    else this.start(begin(load(name ?? GAMES[0])), { computer: [] });
  }

  /**
   * Opens a match as an entry of its own. The one before stays in the store.
   * @type {(match: Match, more?: Partial<Pick<Session, "computer" | "undone" | "texts" | "notice">>) => void}
   */
  start(match, { computer = this.computer, undone = [], texts = {}, notice = null } = {}) {
    const colours = tableOf(match.game).colours(match.positions[0], match.game);
    this.#turnTo("", { match, computer: computer.filter((it) => colours.includes(it)), undone, draft: null, texts, notice });
  }

  /** @type {(id: string, state: Pick<Session, "match"> & Partial<Session>) => void} */
  #turnTo(id, state) {
    const isLeft = this.id !== "" && id !== this.id && (!isBlank(this.content) || state.match.game.name !== this.game.name);
    Object.assign(this, { picked: [], notice: null }, state, { id, match: seated(state.match) });
    this.#save(isLeft ? "left" : "changed");
  }

  /** @type {(match?: Match, undone?: unknown[]) => void} goes on differently, and leaves the game so far in the store */
  branch(match = this.match, undone = []) {
    this.start(match, { undone, texts: { source: this.texts.source }, notice: { word: "branched" } });
  }

  /** @type {(action: unknown, picked?: string[]) => void} */
  act(action, picked = []) {
    const match = play(this.match, [action]);
    if (match.refused) this.update({ match, picked });
    else if (this.undone.length === 0) this.update({ match });
    else if (this.game.formatAction(action) === this.game.formatAction(this.undone[0])) this.travel(1);
    else this.branch(match);
  }

  /** A message stays while the computer plays, so that there is time to read it. */
  letComputerAct() {
    this.match = play(this.match, [chooseAction(this.game, this.position)]);
    this.#save("computer");
  }

  /** @param {string} place */
  pick(place) {
    const { draft, game, table } = this;
    if (draft) return this.resketch((position) => table.editor.pick(game, position, this.tool, this.picked, place));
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
   * @type {(position: unknown, picked?: string[]) => void}
   */
  sketch(position, picked = []) {
    this.update({ draft: { position, text: this.game.formatPosition(position) }, picked });
  }

  /**
   * Changes the position that is being set up. Text that was typed for it counts first.
   * @param {(position: unknown) => { position: unknown, picked?: string[] }} change
   */
  resketch(change) {
    this.attempt("badPosition", () => {
      const [text, shown] = [this.draft?.text, this.draft?.position];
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
      if (match.actions.length < this.match.actions.length) return this.start(match, { notice: { word: "fromHere" } });
      const undone = play(
        match,
        match.actions.length > this.match.actions.length ? [] : this.undone,
      ).actions.slice(match.actions.length);
      if (undone.length < this.undone.length) this.branch(match, undone);
      else this.update({ match, undone });
    });
  }
}
