// A game that has no table of its own: its places are picked in the order in which an action names them.
// The picture mirrors regelwerk_tools/diagrams/plain.py, but for the caption, which stands beside the board here.

import { distinct, line } from "../sheet.mjs";

/** @import { Point, Scene, Sheet } from "../sheet.mjs" */
/** @import { Choice, Table } from "./index.mjs" */

/**
 * @typedef {object} Plan what regelwerk_tools.diagrams.plain works out of a game's places
 * @property {[string, Point][]} points
 * @property {string[][]} lines
 * @property {number} width
 * @property {number} bottom
 * @property {Record<string, { paint: string, ink: string, initial: string }>} sides
 */
/**
 * @typedef {object} Plain
 * @property {(position: unknown) => [string, string][]} pieces each with its place first
 * @property {(action: unknown) => string[]} placesIn
 * @property {(action: unknown) => { kind: number, details: string[] }} partsOf
 * @property {(position: unknown) => boolean} isChance
 * @property {(position: unknown) => unknown[]} actionsToTry
 * @property {(position: unknown) => string[] | undefined} playing
 */
/** @typedef {import("../match.mjs").Game & Plain} Game */

const [ROW, SIZE] = [21, 44];

/** @type {(sheet: Sheet, plan: Plan, point: Point, pieces: string[]) => void} */
function stack(sheet, { sides }, point, pieces) {
  const kinds = distinct(pieces);
  const columns = Math.ceil(Math.sqrt(kinds.length));
  const [rows, r] = [Math.ceil(kinds.length / columns), columns === 1 ? 15 : 21 / columns];
  for (const [at, piece] of kinds.entries()) {
    /** @type {Point} */
    const middle = [
      point[0] + (2 * (at % columns) + 1 - columns) * r,
      point[1] + (2 * Math.floor(at / columns) + 1 - rows) * r,
    ];
    const { paint = "grey", ink = "on-light", initial = piece.slice(0, 3) } = sides[piece] ?? {};
    const [count, half] = [pieces.filter((it) => it === piece).length, `a${r} ${r} 0 1 0`];
    sheet.path(`piece-${paint}`, [`${line([middle])}m${-r} 0${half} ${2 * r} 0${half}${-2 * r} 0z`]);
    sheet.write(ink, [[middle, count === 1 ? initial : `${count}${/^\p{L}+$/u.test(initial) ? "" : "×"}${initial}`]]);
  }
}

/** @type {(sheet: Sheet, game: Game, scene: Scene<unknown, unknown>) => void} */
function draw(sheet, game, { position, action, faults, highlight, status: isTold }) {
  const plan = /** @type {Plan} */ (sheet.look.plan);
  const [{ width, bottom }, points] = [plan, Object.fromEntries(plan.points)];
  const status = sheet.result(game.ending(position)) || sheet.word("on turn", { who: sheet.word(game.turn(position)) });
  sheet.paper(0, 0, width, Math.ceil(bottom) + (isTold ? ROW : 0) + 8);
  sheet.title = `${sheet.word("title")}: ${status}`;
  sheet.path("way", plan.lines.map((way) => line(way.map((name) => points[name]))));
  sheet.stamp("place", plan.points.map(([, point]) => point));
  const isShort = plan.points.every(([name]) => name.length <= 3);
  const [style, dx, dy] = isShort ? ["place-name", -11, 19] : ["long-name", 0, 22];
  sheet.write(style, plan.points.map(([name, [x, y]]) => [[x + dx, y + dy], name]));
  for (const [name, point] of plan.points.toSorted(([, a], [, b]) => a[0] - b[0] || b[1] - a[1])) {
    const pieces = holds(game, position, name);
    if (pieces.length > 0) stack(sheet, plan, point, pieces);
  }
  const way = action ? game.placesIn(action) : [];
  for (const [i, there] of way.slice(1).entries()) sheet.arrow(points[way[i]], points[there], 18, 15);
  sheet.stamp("lit", [...highlight, ...(way.length === 1 && faults.length === 0 ? way : [])].map((it) => points[it]));
  sheet.stamp("fault", faults.map((it) => points[it]));
  sheet.describePlaces("faults", faults);
  sheet.write("words", isTold ? [[[14, bottom + 8], status]] : []);
}

/** @type {(game: Game, position: unknown, place: string) => string[]} */
const holds = (game, position, place) => game.pieces(position).flatMap(([at, piece]) => (at === place ? piece : [])).sort();

/** @type {(game: Game, actions: unknown[], picked: readonly string[]) => unknown[]} */
const beginningWith = (game, actions, picked) =>
  actions.filter((action) => picked.every((place, i) => game.placesIn(action)[i] === place));

/** @type {Table<Game, unknown, unknown>["offer"]} */
function offer(game, position, picked) {
  const [isChance, legal] = [game.isChance(position), game.legalActions(position)];
  const open = beginningWith(game, legal, picked);
  const whole = open.filter((action) => isChance || game.placesIn(action).length === picked.length);
  const next = isChance ? [] : distinct(open.flatMap((action) => game.placesIn(action)[picked.length] ?? []));
  /** @type {Choice<unknown>[]} */
  const choices = whole.map((action) => ({ word: null, action, ...game.partsOf(action) }));
  if (isChance) choices.unshift({ word: "byChance", action: legal[Math.floor(Math.random() * legal.length)], look: "main" });
  const goesOn = picked.length === 0 && open.some((action) => game.placesIn(action).length > 1);
  const onBoard = goesOn && next.every((place) => holds(game, position, place).length > 0) ? "pickPiece" : "pickPlace";
  const prompt = next.length > 0 ? onBoard : choices.length > 0 ? "pickAction" : "stuck";
  const due = distinct(open.map((action) => game.partsOf(action).kind)).sort((a, b) => a - b);
  return { prompt, due, picked, sources: goesOn ? next : [], targets: goesOn ? [] : next, choices };
}

/** @type {Table<Game, unknown, unknown>["pick"]} */
function pick(game, position, before, place) {
  if (place === before.at(-1) || game.isChance(position)) return { picked: before.slice(0, -1) };
  const [picked, legal] = [[...before, place], game.legalActions(position)];
  const open = beginningWith(game, legal, picked);
  if (open.length === 1 && game.placesIn(open[0]).length === picked.length) return { picked: [], action: open[0] };
  if (open.length > 0) return { picked };
  if (before.length > 0 && beginningWith(game, legal, [place]).length > 0 && holds(game, position, place).length > 0)
    return pick(game, position, [], place);
  // What the player meant is an action of a kind that is due, so that its refusal says something.
  const kinds = legal.map((action) => game.partsOf(action).kind);
  const meant = beginningWith(game, game.actionsToTry(position), picked).filter((it) => kinds.includes(game.partsOf(it).kind));
  const action = meant.find((it) => game.placesIn(it).length === picked.length);
  if (action) return { picked: before, action };
  // An illegal try begins with a piece, so that a slip of the finger puts no lights out.
  const isTry = meant.length > 0 && holds(game, position, picked[0]).length > 0;
  return { picked: isTry ? picked : before };
}

/** @type {Table<Game, unknown, unknown>} */
export const plain = {
  draw,
  rows({ plan }, game, position) {
    const places = (plan?.points ?? []).map(([name, middle]) => ({ name, middle, size: SIZE, holds: holds(game, position, name) }));
    const levels = distinct(places.map(({ middle }) => middle[1])).sort((a, b) => a - b);
    return levels.map((y) => places.filter(({ middle }) => middle[1] === y).sort((a, b) => a.middle[0] - b.middle[0]));
  },
  colours: (position, game) => game.playing(position) ?? game.colours,
  touched: (action, game) => game.placesIn(action),
  isChance: (position, game) => game.isChance(position),
  offer,
  pick,
  faults: (game, _position, action) => game.placesIn(action).slice(-1),
  worth: (game, position, side) =>
    game.pieces(position).reduce((sum, [, it]) => sum + (it === side ? 2 : game.colours.includes(it) ? -2 : 0), 0),
  editor: {
    prompt: "editText",
    begin: (position) => position,
    clear: (_position, game) => game.start,
    tools: () => [],
    switches: () => [],
    pick: (_game, position) => ({ position, picked: [] }),
  },
};
