// Mirrors regelwerk_tools/games/diabolo/diagram.py, without the empty board and what only dropped rules allow.

import { COLOURS, directionOf, isGreen, onBoard } from "../../../javascript/diabolo/geometry.mjs";
import { thrown } from "../../../javascript/diabolo/position.mjs";
import { Layout, polar, sorted } from "./layout.mjs";
import { distinct, line, tip, toward } from "../../sheet.mjs";

/** @import { Board } from "../../../javascript/diabolo/board.mjs" */
/** @import { Colour, Field } from "../../../javascript/diabolo/geometry.mjs" */
/** @import { Action, Position } from "../../../javascript/diabolo/notation.mjs" */
/** @import { Point, Scene, Sheet } from "../../sheet.mjs" */
/** @import { Compiled } from "../../match.mjs" */
/** @typedef {{ board: Board, dealt: { figures: number, stones: number }, faces: number[] }} Material */
/** @typedef {import("../../../javascript/game.mjs").Game<Position, Action> & Material & Compiled} Game */

const [LONGEST_NAME, MOST_STRAYS] = [24, 3];
const SEATS_ON_START = [
  [-16, -16],
  [16, -16],
  [-16, 16],
  [16, 16],
];

/** @type {(radius: number) => string} */
const ring = (radius) =>
  `M0 0m-${radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0-${2 * radius} 0z`;

/** @type {(way: Point[], back: number) => Point} */
const beforeEnd = (way, back) => toward(way[way.length - 1], way[way.length - 2], back);

/** @type {(way: Point[], size: number, beyond?: number) => string} */
const tipOf = (way, size, beyond = 0) => tip(beforeEnd(way, -beyond), way[way.length - 2], size);

/**
 * The fields that an action names.
 * @type {(action: Action | null) => readonly Field[]}
 */
export function named(action) {
  if (action?.kind === "path") return action.fields;
  if (action?.kind === "shift") return [action.from, action.to];
  return action?.kind === "put" ? [action.to] : [];
}

/** @type {(sheet: Sheet, game: Game, scene: Scene<Position, Action>) => void} */
export function draw(sheet, game, { position, action, faults, highlight, status }) {
  const { board } = game;
  const { measures } = sheet.look;
  const layout = new Layout(sheet.look, board);
  const fields = named(action);
  const strays = distinct([...fields, ...faults]).filter((field) => !onBoard(board, field));
  sheet.paper(
    -layout.half,
    -layout.half,
    2 * layout.half,
    2 * layout.half + (status || strays.length > 0 ? measures.strip : 0),
  );

  /** @type {(some: readonly Field[]) => Point[]} */
  const middles = (some) =>
    distinct(some)
      .filter((field) => onBoard(board, field))
      .map((field) => (field === "start" ? layout.start(position.turn) : layout.middle(field)));

  ground(
    sheet,
    layout,
    position.players.map(({ colour }) => colour),
  );
  const steps = fields
    .slice(1)
    .map((there, i) => [fields[i], there])
    .filter((step) => step.every((field) => onBoard(board, field)));
  const ways = steps.map(([here, there]) =>
    action?.kind === "path" ? wayOf(layout, position.turn, here, there) : null,
  );
  const routes = ways.filter((way) => way !== null);
  sheet.path("route", routes.map(line));
  sheet.stamp("visited", middles(fields.filter((field) => field !== "start")));
  paintFields(sheet, layout);
  caption(sheet, layout, position, sheet.result(game.ending(position)), status, strays.slice(0, MOST_STRAYS));
  pieces(sheet, layout, position);
  sheet.path(
    "tip",
    routes.map((way) => tipOf(way, measures.tip + 2, 3)),
  );
  for (const [here, there] of steps.filter((_, index) => !ways[index]).map(middles)) {
    if (there) sheet.arrow(here, there, 34, measures.field);
  }
  sheet.stamp("lit", middles(sorted(highlight)));
  sheet.describePlaces("highlight", sorted(highlight));
  sheet.stamp("fault", middles(faults));
  sheet.describePlaces("faults", faults);
}

/** @type {(layout: Layout, colour: Colour, here: Field, there: Field) => Point[] | null} */
function wayOf(layout, colour, here, there) {
  const direction = directionOf(layout.board, colour, here, there);
  if (direction === "entry") return layout.entry(colour, there);
  if (direction === "inward") return layout.link(here, there);
  return direction && layout.along(here, there);
}

/** @type {(sheet: Sheet, layout: Layout, playing: Colour[]) => void} */
function ground(sheet, layout, playing) {
  const rim = layout.radii[0] + sheet.look.measures.field;
  const links = layout.links.map(([here, there]) => layout.link(here, there));
  sheet.path("ground", [ring(rim + 10)]);
  sheet.path("track", layout.radii.map(ring));
  sheet.path(
    "link",
    links.map((way) => line(way.with(-1, beforeEnd(way, 6)))),
  );
  sheet.path(
    "link-tip",
    links.map((way) => tipOf(way, 9)),
  );
  sheet.stamp(
    "unused",
    COLOURS.filter((colour) => !playing.includes(colour)).map((colour) => layout.start(colour)),
  );
  for (const colour of playing) {
    /** @type {Point[]} */
    const tags = [];
    const ways = sorted(layout.board.entries[colour]).map((field) => {
      const [place, angle] = [layout.tags.get(field)?.indexOf(colour) ?? -1, layout.angle(field)];
      if (place < 0) return layout.entry(colour, field);
      tags.push(polar(rim + 20 + 18 * place, angle));
      return [polar(rim + 12, angle), polar(rim + 3, angle)];
    });
    sheet.stamp(`${colour}-start`, [layout.start(colour)]);
    sheet.path(
      `${colour}-entry`,
      ways.flatMap((way) => [line(way), tipOf(way, 7)]),
    );
    sheet.stamp(`${colour}-entry`, tags);
    sheet.write(
      "entry-initial",
      tags.map((tag) => [tag, colour[0].toUpperCase()]),
    );
  }
}

/** @type {(sheet: Sheet, layout: Layout) => void} */
function paintFields(sheet, layout) {
  for (const paint of ["yellow", "green"]) {
    const some = layout.board.rings
      .flat()
      .filter((field) => isGreen(layout.board, field) === (paint === "green"));
    const labels = some.map((field) => /** @type {const} */ ([layout.middle(field), field]));
    sheet.stamp(
      paint,
      labels.map(([point]) => point),
    );
    sheet.write(
      `on-${paint}`,
      labels.filter(([, name]) => name.length <= 3),
    );
    sheet.write(
      `small-on-${paint}`,
      labels.filter(([, name]) => name.length > 3),
    );
  }
  sheet.stamp("centre", [[0, 0]]);
}

/** @type {(sheet: Sheet, layout: Layout, position: Position, result: string, shown: boolean, strays: Field[]) => void} */
function caption(sheet, { board, half }, position, result, shown, strays) {
  const [letters, y] = [[...board.name], half + sheet.look.measures.strip / 2 - 4];
  const name =
    letters.length <= LONGEST_NAME ? board.name : `${letters.slice(0, LONGEST_NAME - 1).join("")}…`;
  const status = result || sheet.word(position.next.replace(/\d/, ""), {
    who: sheet.word(position.turn),
    throw: thrown(position),
  });
  sheet.title = sheet.word("title", { board: name, status });
  if (shown) {
    figures(sheet, position.turn, [[28 - half, y]]);
    sheet.write("words", [[[50 - half, y], status]]);
    sheet.write("aside", strays.length > 0 ? [] : [[[half - 16, y], name]]);
  }
  const spots = strays.map((_, index) => /** @type {const} */ ([half - 34 - 50 * index, y]));
  sheet.stamp("nowhere", spots);
  sheet.write(
    "nowhere-name",
    spots.map((spot, index) => [spot, strays[index]]),
  );
  sheet.stamp("fault", spots);
}

/** @type {(sheet: Sheet, layout: Layout, position: Position) => void} */
function pieces(sheet, layout, position) {
  for (const [symbol, key] of /** @type {const} */ ([
    ["bridge", "bridges"],
    ["barrier", "barriers"],
    ["crossed", "crossed"],
  ])) {
    sheet.stamp(
      symbol,
      sorted(position[key]).map((field) => layout.middle(field)),
    );
    sheet.describePlaces(key, sorted(position[key]));
  }
  /** @type {Field[]} */
  const earlier = [];
  for (const { colour, figures: unsorted, hand } of position.players) {
    const [places, [x, y]] = [sorted(unsorted), layout.start(colour)];
    /** @type {(field: Field) => number} */
    const count = (field) => places.filter((place) => place === field).length;
    const out = distinct(places).filter((field) => field !== "start");
    const waiting = SEATS_ON_START.slice(0, count("start")).map(
      ([dx, dy]) => /** @type {const} */ ([x + dx, y + dy]),
    );
    const stacks = out
      .filter((field) => count(field) > 1)
      .map((field) => {
        const [fx, fy] = layout.middle(field);
        return /** @type {const} */ ([[fx + 13, fy + 12], String(count(field))]);
      });
    if (count("start") > SEATS_ON_START.length) stacks.unshift([[x + 29, y + 28], String(count("start"))]);
    // Colours share a field only under changed rules; then each stays in sight.
    const standing = out.map((field) => {
      const [[fx, fy], others] = [layout.middle(field), earlier.filter((it) => it === field).length];
      return /** @type {const} */ ([fx + 9 * others, fy + 5 * others]);
    });
    earlier.push(...out);
    figures(sheet, colour, [...waiting, ...standing]);
    sheet.stamp(
      "count",
      stacks.map(([point]) => point),
    );
    sheet.write("count", stacks);
    sheet.stamp(
      "held",
      Array.from({ length: hand }, (_, i) => [x - Math.sign(x) * (54 + 19 * i), y + Math.sign(y) * 32]),
    );
    sheet.describe("figures", { who: sheet.word(colour), places: sheet.listed(places), held: hand });
  }
  const [x, y] = layout.start(position.turn);
  sheet.stamp(`${position.turn}-turn`, [[x, y]]);
  if (thrown(position))
    sheet.stamp(`die${thrown(position)}`, [[x + Math.sign(x) * 26, y - Math.sign(y) * 62]]);
}

/** @type {(sheet: Sheet, colour: Colour, points: Point[]) => void} */
function figures(sheet, colour, points) {
  sheet.stamp(colour, points);
  sheet.write(
    "initial",
    points.map((point) => [point, colour[0].toUpperCase()]),
  );
}
