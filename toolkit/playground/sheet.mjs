// Mirrors regelwerk_tools/diagrams/sheet.py. Symbols, measures, words and styles come from there as data,
// and a test holds the pictures of the two equal.

/** @typedef {readonly [number, number]} Point */

/**
 * @typedef {object} Look
 * @property {Record<string, [string, string][]>} symbols layers of a class and a relative path
 * @property {Record<string, number>} measures
 * @property {Record<string, Record<string, string>>} words each in every language
 * @property {import("./games/plain.mjs").Plan} [plan] for a game without a look of its own
 */

/**
 * @template Position, Action
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Action | null} action
 * @property {readonly string[]} faults
 * @property {readonly string[]} highlight
 * @property {boolean} landed whether the piece stands at the end of the action
 * @property {boolean} status
 */

const UNFIT = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]/gu;
const WIDEST = 900;

/** @type {(value: number) => number} */
export const whole = (value) => Math.floor(value + 0.500001);

/** @type {(point: Point) => string} */
export const xy = ([x, y]) => `${whole(x)} ${whole(y)}`;

/** @type {(points: readonly Point[]) => string} */
export const line = (points) => `M${points.map(xy).join(" ")}`;

/** @type {<Item>(items: readonly Item[]) => Item[]} */
export const distinct = (items) => [...new Set(items)];

/** @type {(here: Point, there: Point, ahead: number, aside?: number) => Point} */
export function toward(here, there, ahead, aside = 0) {
  const length = Math.hypot(there[0] - here[0], there[1] - here[1]) || 1;
  const [x, y] = [(there[0] - here[0]) / length, (there[1] - here[1]) / length];
  return [here[0] + x * ahead - y * aside, here[1] + y * ahead + x * aside];
}

/** @type {(point: Point, behind: Point, size: number) => string} */
export const tip = (point, behind, size) =>
  `${line([toward(point, behind, size, size * 0.6), point, toward(point, behind, size, -size * 0.6)])}z`;

/** @type {(template: string, values: Record<string, string | number>) => string} */
export const filledIn = (template, values) =>
  template.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(values, name) ? String(values[name]) : whole));

/** @type {(text: string) => string} */
const asText = (text) =>
  text.replace(UNFIT, "\ufffd").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export class Sheet {
  title = "";
  view = [0, 0, 0, 0];
  #body = "";
  /** @type {string[]} */
  #description = [];

  /**
   * @param {Look} look
   * @param {string} lang
   */
  constructor(look, lang) {
    this.look = look;
    this.lang = lang;
  }

  /** @type {(key: string, values?: Record<string, string | number>) => string} */
  word(key, values = {}) {
    return filledIn(this.look.words[key][this.lang], values);
  }

  /**
   * Says how the game has ended, if it has.
   * @param {import("../javascript/game.mjs").Ending} ending
   */
  result({ winner, draw, winners }) {
    if (!winner) return draw ? this.word("drawn") : "";
    const who = (winners ?? [winner]).map((colour) => this.word(colour)).join(" & ");
    return this.word(winners ? "won together" : "won", { who });
  }

  /** @param {readonly string[]} names */
  listed(names) {
    return names.join(", ") || this.word("none");
  }

  /** @type {(key: string, values: Record<string, string | number>) => void} */
  describe(key, values) {
    this.#description.push(this.word(key, values));
  }

  /** @type {(key: string, names: readonly string[]) => void} */
  describePlaces(key, names) {
    if (names.length > 0) this.describe(key, { places: this.listed(names) });
  }

  /** @type {(left: number, top: number, width: number, height: number) => void} */
  paper(left, top, width, height) {
    this.view = [left, top, width, height];
    const size = `width="${width}" height="${height}" rx="${this.look.measures.corner}"`;
    this.#body += `<rect class="paper" x="${left}" y="${top}" ${size}/>`;
  }

  /** @type {(style: string, parts: readonly string[]) => void} */
  path(style, parts) {
    if (parts.length > 0) this.#body += `<path class="${style}" d="${parts.join("")}"/>`;
  }

  /** @type {(symbol: string, points: readonly Point[]) => void} */
  stamp(symbol, points) {
    for (const [style, outline] of this.look.symbols[symbol]) {
      this.path(
        style,
        points.map((point) => `M${xy(point)}${outline}`),
      );
    }
  }

  /** @type {(style: string, labels: readonly (readonly [Point, string])[]) => void} */
  write(style, labels) {
    const texts = labels.map(
      ([[x, y], text]) => `<text x="${whole(x)}" y="${whole(y)}">${asText(text)}</text>`,
    );
    if (texts.length > 0) this.#body += `<g class="${style}">${texts.join("")}</g>`;
  }

  /** @type {(here: Point, there: Point, bow: number, clear: number) => void} */
  arrow(here, there, bow, clear) {
    const [length, size] = [Math.hypot(there[0] - here[0], there[1] - here[1]), this.look.measures.tip];
    if (length < 1) return;
    const bend = toward(here, there, length / 2, bow);
    const [start, end] = [toward(here, bend, clear), toward(there, bend, clear)];
    const curve = `M${xy(start)}Q${xy(bend)} ${xy(toward(end, bend, size - 2))}`;
    this.path("casing", [curve]);
    this.path("tip", [tip(end, bend, size)]);
    this.path("shaft", [curve]);
  }

  finished() {
    const width = Math.min(this.view[2], WIDEST);
    const size = `viewBox="${this.view.join(" ")}" width="${width}" height="${whole((width * this.view[3]) / this.view[2])}"`;
    const head = `<title>${asText(this.title)}</title><desc>${asText(this.#description.join(" "))}</desc>`;
    return `<svg xmlns="http://www.w3.org/2000/svg" class="rw" role="img" ${size}>${head}${this.#body}</svg>`;
  }
}
