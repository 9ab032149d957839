// Lays the playground out, and keeps it, the address and the computer in step with the session.

import { GAMES } from "../javascript/games.mjs";
import { writeAddress } from "./address.mjs";
import { BoardView } from "./board-view.mjs";
import { captions } from "./captions.mjs";
import { aside, button, element, fill } from "./dom.mjs";
import { begin } from "./match.mjs";
import { migrate } from "./migration.mjs";
import { editor } from "./panels/editor.mjs";
import { sharing } from "./panels/files.mjs";
import { recent } from "./panels/recent.mjs";
import { readings, seats } from "./panels/settings.mjs";
import { choices, history as historyButtons, message, moves, turnsOf } from "./panels/turn.mjs";
import { Session } from "./session.mjs";
import { Store } from "./store.mjs";

/** @import { Change, GameData } from "./session.mjs" */

const THINKING_MS = 550;
const DOUBLE_TAP = { ms: 500, pixels: 24 };
// Browsers drop addresses that are much longer.
const LONGEST_ADDRESS = 500_000;
const FOLDS = /** @type {const} */ ([
  ["seats", seats],
  ["recent", recent],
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
  /** @type {MouseEvent | null} the last click, if it was on one of the choices */
  #chosen = null;
  /** While the page follows the browser's history, it does not write to it. */
  #isFollowing = false;

  /**
   * @param {HTMLElement} root
   * @param {Record<string, GameData>} games
   * @param {AbortSignal} removed
   */
  constructor(root, games, removed) {
    this.root = root;
    this.session = new Session(games, root.lang, new Store(), (event) => this.#changed(event));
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
      body.hidden = word !== "seats" && word !== "recent";
      return { word, head, body, content };
    });
    const side = element(
      "div",
      { className: "pg-side" },
      this.#status,
      this.#choices,
      this.#message,
      this.#controls,
      element("div", {}, ...this.folds.flatMap(({ head, body }) => [head, body])),
    );
    fill(root, this.#games, this.board.element, side);

    root.addEventListener("keydown", ({ key }) => key === "Escape" && this.session.putBack(), {
      signal: removed,
    });
    root.addEventListener("click", (event) => this.#dropSecondTap(event), { capture: true, signal: removed });
    addEventListener("popstate", () => this.#follow(), { signal: removed });
    // The browser may bring a page back as it was left, while another has played on.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#follow(), { signal: removed });
    removed.onabort = () => clearTimeout(this.#timer);
    migrate(this.session.store, location.hash);
    this.#follow();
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

  /** Opens the entry that the history points to, or else the game in the address, or else the last one. */
  #follow() {
    const { session } = this;
    const [address, id] = [location.hash, history.state?.entry];
    this.#isFollowing = true;
    if (id) session.open(session.store.get(id) ?? { id, content: { address } });
    else if (address.length > 1 && !document.getElementById(address.slice(1))) session.openAddress(address);
    else if (session.id) session.update({});
    else session.resume();
    this.#isFollowing = false;
    this.#point(false);
  }

  /** @param {Change} event */
  #changed(event) {
    const { session } = this;
    if (!this.#isFollowing) this.#point(event === "left");
    if (event === "typed") return;
    this.#show(event === "computer");
    clearTimeout(this.#timer);
    if (session.isComputersTurn && session.undone.length === 0) {
      this.#timer = setTimeout(() => session.letComputerAct(), THINKING_MS);
    }
  }

  /** @param {boolean} isNewStep makes the address and the history point to the open entry */
  #point(isNewStep) {
    const { id, store, content, game, position, computer, notice } = this.session;
    const address = content.address.length > LONGEST_ADDRESS ? writeAddress(begin(game, position), computer) : content.address;
    for (const link of document.querySelectorAll("a[hreflang]")) {
      if (link instanceof HTMLAnchorElement) link.hash = address;
    }
    // If the browser has not kept the entry, the address knows more than the store does.
    const entry = store.isSafe(id) ? id : null;
    const isThere = !isNewStep && location.hash === address && history.state?.entry === entry;
    // A bad address stays in the bar, so that it can be mended.
    if (isThere || notice?.word === "badAddress") return;
    try {
      history[isNewStep ? "pushState" : "replaceState"]({ entry }, "", address);
    } catch {
      // Safari limits how often the address may change. The next change writes it again.
    }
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
    const due = offer?.due?.map((kind) => session.data.kinds[kind][session.lang]).join(" / ");
    const fields = captions(session.data, session.lang, game.formatPosition(draft?.position ?? session.position));

    fill(
      this.#games,
      ...GAMES.map((name) =>
        button(name, session.games[name].title, () => session.resume(name), {
          ariaPressed: String(name === game.name),
        }),
      ),
    );
    fill(
      this.#status,
      element("p", { className: "pg-turn" }, draft ? say("edit") : title.slice(title.lastIndexOf(": ") + 2)),
      prompt && element("p", {}, due && `${due}. `, say(prompt)),
      fields.length > 0 && element("p", { className: "pg-captions" }, fields.join(" · ")),
      last && aside(say("last", { who: session.called(last.who), actions: lastActions })),
    );
    fill(this.#choices, ...(draft ? [] : choices(session, offer, (action) => board.draw(offer, action))));
    fill(this.#message, ...message(session, this.root.dataset.site ?? ""));
    fill(this.#controls, ...(draft ? editor(session, draft) : historyButtons(session)));
    for (const { word, head, body, content } of this.folds) {
      head.hidden = draft !== null && word !== "recent";
      head.ariaExpanded = String(!body.hidden);
      // When the computer acts, a list that is open or text that is being typed must stay as it is.
      const inUse = byComputer && body.querySelector(":is(select, input, textarea):focus");
      if (!inUse) fill(body, ...(body.hidden || head.hidden ? [] : content(session)));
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
