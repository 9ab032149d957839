// Lays the playground out, and keeps it, the address and the computer in step with the session.

import { GAMES } from "../javascript/games.mjs";
import { readAddress, writeAddress } from "./address.mjs";
import { BoardView } from "./board-view.mjs";
import { aside, button, element, fill } from "./dom.mjs";
import { begin, load } from "./match.mjs";
import { editor } from "./panels/editor.mjs";
import { sharing } from "./panels/files.mjs";
import { readings, seats } from "./panels/settings.mjs";
import { choices, history as historyButtons, message, moves, turnsOf } from "./panels/turn.mjs";
import { Session } from "./session.mjs";

/** @import { Change, GameData } from "./session.mjs" */

const THINKING_MS = 550;
const DOUBLE_TAP = { ms: 500, pixels: 24 };
// Browsers drop addresses that are much longer.
const LONGEST_ADDRESS = 500_000;
const FOLDS = /** @type {const} */ ([
  ["seats", seats],
  ["readings", readings],
  ["moves", moves],
  ["share", sharing],
]);

export class Page {
  #games = element("div", { className: "pg-games", role: "group" });
  #status = element("div", { className: "pg-status", role: "status" });
  #choices = element("div", { className: "pg-row pg-choices" });
  #message = element("div", { className: "pg-message", role: "alert" });
  #controls = element("div", { className: "pg-controls" });
  #timer = 0;
  #address = "";
  /** @type {MouseEvent | null} the last click, if it was on one of the choices */
  #chosen = null;
  /** @type {Map<string, Session["saved"]>} the match of each game that waits */
  #waiting = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Record<string, GameData>} games
   * @param {AbortSignal} removed
   */
  constructor(root, games, removed) {
    this.root = root;
    this.session = new Session(games, root.lang, (event) => this.#changed(event));
    this.board = new BoardView(this.session);
    this.#games.hidden = GAMES.length < 2;
    this.#games.ariaLabel = this.session.say("game");
    const hasReadings = Object.values(games).some(({ readings }) => Object.keys(readings).length > 0);
    this.folds = FOLDS.filter(([word]) => word !== "readings" || hasReadings).map(([word, content]) => {
      const body = element("div", { className: "pg-fold-body" });
      const head = button(
        word,
        this.session.say(word),
        () => {
          body.hidden = !body.hidden;
          this.#show();
        },
        { className: "pg-fold" },
      );
      body.hidden = word !== "seats";
      return { head, body, content };
    });
    this.more = element("div", {}, ...this.folds.flatMap(({ head, body }) => [head, body]));
    const side = element(
      "div",
      { className: "pg-side" },
      this.#status,
      this.#choices,
      this.#message,
      this.#controls,
      this.more,
    );
    fill(root, this.#games, this.board.element, side);

    root.addEventListener("keydown", ({ key }) => key === "Escape" && this.session.putBack(), {
      signal: removed,
    });
    root.addEventListener("click", (event) => this.#dropSecondTap(event), { capture: true, signal: removed });
    addEventListener("hashchange", () => this.#open(), { signal: removed });
    removed.onabort = () => clearTimeout(this.#timer);
    this.#open();
  }

  /** @param {MouseEvent} event a choice gives way to another button, which the second tap must not press */
  #dropSecondTap(event) {
    const [first, target] = [this.#chosen, /** @type {Element} */ (event.target)];
    // Not every browser counts taps. A key's click has the count 0.
    const isQuick = first && event.detail > 0 && event.timeStamp - first.timeStamp < DOUBLE_TAP.ms;
    const isSecond =
      first &&
      (event.detail > 1 || (isQuick && this.#choices.contains(target))) &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP.pixels;
    if (isSecond && target.matches(".pg-button")) event.stopPropagation();
    else this.#chosen = this.#choices.contains(target) ? event : null;
  }

  /** Opens the game in the address. One that leads to a heading of the page leaves the game alone. */
  #open() {
    const { session } = this;
    const fragment = location.hash;
    if (fragment.length < 2 || fragment === this.#address || document.getElementById(fragment.slice(1)))
      return this.#changed("changed");
    session.attempt("badAddress", () => {
      const { match, ...more } = readAddress(fragment);
      this.#address = ""; // the browser has made an entry in its history already
      session.replace(match, more);
    });
  }

  /** @param {Change} event */
  #changed(event) {
    const { session } = this;
    this.#show(event === "computer");
    // A bad address stays in the bar until there is a game to put there, so that it can be mended.
    if (this.#address || session.notice?.word !== "badAddress")
      this.#writeAddress(event === "replaced" && this.#address !== "");
    clearTimeout(this.#timer);
    if (session.isComputersTurn && session.undone.length === 0) {
      this.#timer = setTimeout(() => session.letComputerAct(), THINKING_MS);
    }
  }

  /** @param {boolean} keepOld whether the browser's Back leads to the game before */
  #writeAddress(keepOld) {
    const { match, computer, undone, game, position } = this.session;
    this.#address = writeAddress(match, computer, undone);
    if (this.#address.length > LONGEST_ADDRESS) this.#address = writeAddress(begin(game, position), computer);
    for (const link of document.querySelectorAll("a[hreflang]")) {
      if (link instanceof HTMLAnchorElement) link.hash = this.#address;
    }
    if (!keepOld && location.hash === this.#address) return;
    try {
      history[keepOld ? "pushState" : "replaceState"](history.state, "", this.#address);
    } catch {
      // Safari limits how often the address may change. The next action writes it again.
    }
  }

  /** @param {string} name */
  #switchGame(name) {
    const { session } = this;
    this.#waiting.set(session.game.name, session.saved);
    const waiting = this.#waiting.get(name) ?? { match: begin(load(name)), computer: [], undone: [], draft: null };
    if (name === session.game.name) return;
    if (session.match.actions.length > 0) this.#writeAddress(true);
    session.update(waiting);
  }

  #show(byComputer = false) {
    const { session, board } = this;
    const { game, table, draft, say } = session;
    const restore = this.#keepingFocus();
    const waits = draft || session.isOver || session.isComputersTurn;
    const offer = waits ? null : table.offer(game, session.position, session.picked);
    const last = draft
      ? undefined
      : turnsOf(session).findLast(({ who }) => session.isOver || who !== game.turn(session.position));
    const title = board.show(offer, last?.actions.flatMap((action) => table.touched(action, game)) ?? []);
    const lastActions = last?.actions.map(game.formatAction).join(" ") ?? "";
    const { winner, draw } = game.ending(session.position);
    const computers = session.undone.length > 0 ? "lookingBack" : "thinking";
    const idle = session.isComputersTurn ? computers : winner || draw ? undefined : "noResult";
    const prompt = draft ? table.editor.prompt : (offer?.prompt ?? idle);
    const state = !draft && game.formatState(session.position);

    fill(
      this.#games,
      ...GAMES.map((name) =>
        button(name, session.games[name].title, () => this.#switchGame(name), {
          ariaPressed: String(name === game.name),
        }),
      ),
    );
    fill(
      this.#status,
      element("p", { className: "pg-turn" }, draft ? say("edit") : title.slice(title.lastIndexOf(": ") + 2)),
      prompt && element("p", {}, say(prompt)),
      state && aside(state),
      last && aside(say("last", { who: session.called(last.who), actions: lastActions })),
    );
    fill(this.#choices, ...(draft ? [] : choices(session, offer, (action) => board.draw(offer, action))));
    fill(this.#message, ...message(session, this.root.dataset.site ?? ""));
    fill(this.#controls, ...(draft ? editor(session, draft) : historyButtons(session)));
    this.more.hidden = draft !== null;
    for (const { head, body, content } of this.folds) {
      head.ariaExpanded = String(!body.hidden);
      // When the computer acts, a list that is open or text that is being typed must stay as it is.
      const inUse = byComputer && body.querySelector(":is(select, input, textarea):focus");
      if (!inUse) fill(body, ...(body.hidden ? [] : content(session)));
    }
    restore();
    if (!byComputer && this.#message.childElementCount > 0)
      this.#message.scrollIntoView({ block: "nearest" });
  }

  /** Controls are built anew after each change. Gives a function that brings back the focus. */
  #keepingFocus() {
    const { root } = this;
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    return () => {
      if (!focused || focused.isConnected) return;
      const again =
        root.querySelector(`[name="${CSS.escape(focused.getAttribute("name") ?? "")}"]:enabled`) ??
        this.#choices.querySelector(".pg-main");
      if (again instanceof HTMLElement) again.focus({ preventScroll: true });
      else this.board.focus();
    };
  }
}
