// The diagram, with a button over each place, for the mouse, a finger and the keyboard.

import { button, element, row } from "./dom.mjs";
import { drawn } from "./games/index.mjs";

/** @import { Offer, Place } from "./games/index.mjs" */
/** @import { Session } from "./session.mjs" */

// With more lit places than this, Tab would take too long to leave the board.
const MOST_TAB_STOPS = 20;
const [ZOOM_STEP, MOST_ZOOM] = [2.5, 32];
// A board with no more places than this across needs no zoom, even on a phone.
const ROOMY = 11;
// In pixels: places narrower than the first are hard to tap, and those as wide as the second are easy.
const [CRAMPED, EASY] = [28, 44];

export class BoardView {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Place[][]} */
  #rows = [];
  /** @type {string[]} */
  #lit = [];
  #cursor = "";
  #dragged = "";
  #zoom = 1;
  /** Whether the zoom is the visitor's choice. Otherwise it follows the picked piece. */
  #isZoomChosen = false;
  /** @type {string[]} the picked piece, and where it may go */
  #matter = [];
  #picture = element("div");
  #places = element("div", { className: "pg-places", role: "group" });
  #sheet = element("div", { className: "pg-sheet" }, this.#picture, this.#places);
  #window = element("div", { className: "pg-window" }, this.#sheet);

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#places.ariaLabel = `${session.say("board")}. ${session.say("keys")}`;
    this.#places.onkeydown = (event) => this.#key(event);
    this.#places.onclick = (event) => this.#at(event, (place) => session.pick(place));
    this.#places.addEventListener("focusin", (event) => this.#at(event, (place) => this.#moveCursor(place)));
    this.#places.onmousedown = (event) =>
      this.#at(event, (place) => (this.#dragged = event.button === 0 ? place : ""));
    this.#places.onmouseup = (event) => this.#at(event, (place) => this.#drop(place));
    this.zoomButtons = row(
      button("zoom-out", "−", () => this.#zoomBy(1 / ZOOM_STEP), { ariaLabel: session.say("zoomOut") }),
      button("zoom-in", "+", () => this.#zoomBy(ZOOM_STEP), { ariaLabel: session.say("zoomIn") }),
    );
    this.zoomButtons.classList.add("pg-zoom");
    this.element = element("div", { className: "pg-board" }, this.#window, this.zoomButtons);
  }

  /**
   * @param {Offer<unknown> | null} offer
   * @param {unknown} [shown] an action that the visitor is thinking of
   */
  draw(offer, shown) {
    const { game, data, lang, table, draft, match, position } = this.session;
    const refused = draft || shown ? null : match.refused;
    const sheet = drawn(data.look, lang, game, {
      position: draft?.position ?? position,
      action: shown ?? refused?.action ?? offer?.preview ?? null,
      faults: refused ? table.faults(game, position, refused.action, refused.rule) : [],
      highlight: offer?.targets ?? [],
      landed: !refused && Boolean(offer?.preview),
      status: !draft,
    });
    this.#picture.innerHTML = sheet.finished();
    return sheet;
  }

  /**
   * Gives the diagram's title.
   * @param {Offer<unknown> | null} offer
   * @param {readonly string[]} touched the places of the last turn
   */
  show(offer, touched) {
    const { game, data, table, draft, position, picked, called, say } = this.session;
    const {
      view: [left, top, width, height],
      title,
    } = this.draw(offer);
    this.#window.style.setProperty("--shape", String(width / height));
    this.#rows = table.rows(data.look, game, draft?.position ?? position, this.session.tool);
    const places = this.#rows.flat();
    if (places.length !== this.#buttons.size || !places.every(({ name }) => this.#buttons.has(name)))
      this.#build(places);
    this.zoomButtons.hidden = places.every(({ size }) => width / size <= ROOMY);
    const [sources, targets] = [new Set(offer?.sources), new Set(offer?.targets)];
    for (const { name, middle, size, holds } of places) {
      const place = /** @type {HTMLButtonElement} */ (this.#buttons.get(name));
      const lit = targets.has(name) ? "target" : sources.has(name) ? "source" : null;
      const [x, y, across] = [(middle[0] - left) / width, (middle[1] - top) / height, size / width].map(
        (share) => `${100 * share}%`,
      );
      Object.assign(place.style, { left: x, top: y, width: across });
      place.className = [lit && `pg-${lit}`, touched.includes(name) && "pg-last"].filter(Boolean).join(" ");
      place.ariaPressed = String((offer?.picked ?? picked).includes(name));
      place.ariaLabel = [...[name, ...holds].map(called), ...(lit ? [say(lit)] : [])].join(", ");
    }
    this.#lit = [...targets, ...sources];
    this.#follow(offer && offer.picked.length > 0 ? [...offer.picked, ...targets] : []);
    this.#moveCursor(this.#buttons.has(this.#cursor) ? this.#cursor : (this.#lit[0] ?? places[0]?.name));
    return title;
  }

  focus() {
    this.#buttons.get(this.#lit[0] ?? this.#cursor)?.focus({ preventScroll: true });
  }

  /** @param {Place[]} places */
  #build(places) {
    this.#buttons = new Map(places.map(({ name }) => [name, element("button", { type: "button" })]));
    for (const [name, place] of this.#buttons) place.dataset.place = name;
    this.#places.replaceChildren(...this.#buttons.values());
    this.#matter = [];
    this.#zoomBy(0);
  }

  /** @type {(event: Event, handle: (place: string) => void) => void} */
  #at({ target }, handle) {
    if (target instanceof HTMLElement && target.dataset.place) handle(target.dataset.place);
  }

  /** @param {string} place where the mouse lets go of what it has dragged */
  #drop(place) {
    const [from, { session }] = [this.#dragged, this];
    this.#dragged = "";
    if (!from || from === place) return;
    if (session.picked.at(-1) !== from) session.pick(from);
    if (session.picked.includes(from) || session.picked.length > 1) session.pick(place);
  }

  /** @param {string} place */
  #moveCursor(place) {
    this.#cursor = place;
    const stops = this.#lit.length <= MOST_TAB_STOPS ? this.#lit : [];
    for (const [name, each] of this.#buttons) each.tabIndex = name === place || stops.includes(name) ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const level = this.#rows.findIndex((places) => places.some(({ name }) => name === this.#cursor));
    const places = this.#rows[level];
    const index = places.findIndex(({ name }) => name === this.#cursor);
    const [x, y] = places[index].middle;
    /** @type {(place: Place) => number} */
    const gap = ({ middle }) => Math.hypot(middle[0] - x, middle[1] - y);
    const next = way[0]
      ? places.at((index + way[0]) % places.length)
      : this.#rows[level + way[1]]?.reduce((best, place) => (gap(place) < gap(best) ? place : best));
    if (next) this.#buttons.get(next.name)?.focus();
  }

  /** @param {string[]} matter where fingers are too broad for the places, it zooms in on these */
  #follow(matter) {
    if (matter.join() === this.#matter.join()) return;
    this.#matter = matter;
    if (this.#isZoomChosen) return matter.length > 0 ? this.#zoomTo(this.#zoom) : undefined;
    const width = Math.min(...matter.map((name) => (this.#buttons.get(name)?.offsetWidth ?? 0) / this.#zoom));
    if (width >= CRAMPED || this.zoomButtons.hidden || !matchMedia("(pointer: coarse)").matches) return this.#zoomTo(1);
    const [[left, right], [top, bottom]] = this.#spans();
    this.#zoomTo(Math.min(EASY / width, 1 / (right - left), 1 / (bottom - top)));
  }

  /** How far the places that matter reach, across and down, in shares of the picture. With none, what is in view. */
  #spans() {
    const sheet = this.#sheet.getBoundingClientRect();
    const shown = this.#matter.flatMap((name) => this.#buttons.get(name) ?? []);
    const boxes = (shown.length > 0 ? shown : [this.#window]).map((one) => one.getBoundingClientRect());
    return /** @type {const} */ ([["left", "right", "width"], ["top", "bottom", "height"]]).map(([low, high, size]) =>
      [Math.min(...boxes.map((box) => box[low])), Math.max(...boxes.map((box) => box[high]))].map(
        (edge) => (edge - sheet[low]) / sheet[size],
      ),
    );
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.#zoomTo(this.#zoom * factor);
    this.#isZoomChosen = this.#zoom > 1;
  }

  /** @param {number} zoom */
  #zoomTo(zoom) {
    const [view, sheet] = [this.#window, this.#sheet];
    const [x, y] = this.#spans().map(([low, high]) => (low + high) / 2);
    this.#zoom = Math.min(Math.max(zoom, 1), MOST_ZOOM);
    sheet.style.setProperty("--zoom", String(this.#zoom));
    view.scrollTo(x * sheet.offsetWidth - view.clientWidth / 2, y * sheet.offsetHeight - view.clientHeight / 2);
  }
}
