// Mirrors regelwerk_tools/games/dyade/diagram.py, without cropping and the empty board.

import {
  FILES,
  RANKS,
  SIDES,
  colourOf,
  fileOf,
  opponent,
  otherFoot,
  rankOf,
  squareAt,
} from "../../../javascript/dyade/geometry.mjs";
import { bySquare, formatDyade } from "../../../javascript/dyade/notation.mjs";
import { distinct, line, toward } from "../../sheet.mjs";

/** @import { Dyade, Side, Square } from "../../../javascript/dyade/geometry.mjs" */
/** @import { Action, Position, Step } from "../../../javascript/dyade/notation.mjs" */
/** @import { Look, Point, Scene, Sheet } from "../../sheet.mjs" */
/** @typedef {import("../../../javascript/game.mjs").Game<Position, Action> & import("../../match.mjs").Compiled} Game */

/** @type {(feet: readonly [Square, Square], gold: boolean) => Dyade} */
const dyadeOn = ([a, b], gold) => ({ feet: bySquare(a, b) < 0 ? [a, b] : [b, a], gold });

/** @type {(some: readonly Dyade[]) => Dyade[]} */
const sorted = (some) =>
  some
    .map(({ feet, gold }) => dyadeOn(feet, gold))
    .sort((one, other) => bySquare(one.feet[0], other.feet[0]));

/** @type {(look: Look, square: Square) => Point} */
export const middleOf = ({ measures }, square) => [
  (Math.min(fileOf(square), FILES + 1) - 0.5) * measures.square,
  (RANKS - Math.min(rankOf(square), RANKS + 1) + 0.5) * measures.square,
];

/** The squares by rank, from the top. */
export const ROWS = Array.from({ length: RANKS }, (_, row) =>
  Array.from({ length: FILES }, (_, column) => squareAt(column + 1, RANKS - row)),
);

/** @type {(sheet: Sheet, game: Game, scene: Scene<Position, Action>) => void} */
export function draw(sheet, game, scene) {
  const position = {
    ...scene.position,
    silver: sorted(scene.position.silver),
    black: sorted(scene.position.black),
  };
  const steps = scene.action?.kind === "move" ? scene.action.steps : [];
  const highlight = scene.highlight.toSorted(bySquare);
  const marked = [...steps.flatMap(({ from, to }) => [from, to]), ...scene.faults, ...highlight];
  const heights = board(sheet, marked, scene.status ? sheet.look.measures.strip : 0);
  sides(sheet, game, position, scene.status ? heights : []);
  pieces(sheet, game, { ...scene, position }, steps);
  sheet.stamp("lit", middles(sheet, highlight));
  sheet.describePlaces("highlight", highlight);
  sheet.stamp("fault", middles(sheet, scene.faults));
  sheet.describePlaces("faults", scene.faults);
}

/** @type {(sheet: Sheet, squares: readonly Square[]) => Point[]} */
const middles = (sheet, squares) => squares.map((square) => middleOf(sheet.look, square));

/** @type {(sheet: Sheet, shown: Square[], strip: number) => number[]} */
function board(sheet, shown, strip) {
  const { square, margin } = sheet.look.measures;
  const [width, bottom, room] = [FILES * square, RANKS * square, square / 2 + 6];
  const points = middles(sheet, shown);
  const right = Math.max(width + margin / 2, ...points.map(([x]) => x + room));
  const above = Math.min(strip ? -6 : -margin / 2, ...points.map(([, y]) => y - room)) - strip;
  const below = bottom + margin + (strip ? 4 : 0) + strip;
  sheet.paper(-margin, above, right + margin, below - above);
  const upward = ROWS.toReversed();
  const black = middles(
    sheet,
    upward.flat().filter((name) => colourOf(name) === "black"),
  );
  sheet.path("silver-squares", [`M0 0H${width}V${bottom}H0z`]);
  sheet.path(
    "black-squares",
    black.map(([x, y]) => `M${x - square / 2} ${y - square / 2}h${square}V${y + square / 2}h-${square}`),
  );
  sheet.path("rim", [`M0 0V${bottom}M${width} 0V${bottom}M0 0H${width}M0 ${bottom}H${width}`]);
  sheet.write("coordinate", [
    ...upward[0].map(
      (name) => /** @type {const} */ ([[middleOf(sheet.look, name)[0], bottom + 14], name[0]]),
    ),
    ...upward.map(([name]) => /** @type {const} */ ([[-14, middleOf(sheet.look, name)[1]], name.slice(1)])),
  ]);
  return [below - strip / 2 - 4, above + strip / 2 + 2];
}

/** @type {(sheet: Sheet, game: Game, position: Position, heights: number[]) => void} */
function sides(sheet, game, position, heights) {
  const width = FILES * sheet.look.measures.square;
  const isEmpty = position.silver.length + position.black.length === 0;
  const ending = isEmpty ? { winner: null, draw: false } : game.ending(position);
  const { winner } = ending;
  const status = sheet.result(ending) || sheet.word("turn", { who: sheet.word(position.turn) });
  sheet.title = sheet.word("title", { status });
  for (const side of SIDES)
    sheet.describe("side", { who: sheet.word(side), dyades: sheet.listed(told(sheet, position[side])) });
  const spares = SIDES.filter((side) => position.spare.includes(side));
  sheet.describe("spares", { sides: sheet.listed(spares.map((side) => sheet.word(side))) });
  for (const [index, y] of heights.entries()) {
    const side = SIDES[index];
    sheet.stamp(side, [[14, y]]);
    sheet.write("words", [[[35, y], side === (winner ?? position.turn) ? status : sheet.word(side)]]);
    if (!spares.includes(side)) continue;
    chains(sheet, side, true, [
      [
        [width - 64, y],
        [width - 14, y],
      ],
    ]);
    sheet.write("aside", [[[width - 85, y], sheet.word("spare")]]);
  }
}

/** @type {(sheet: Sheet, some: readonly Dyade[]) => string[]} */
const told = (sheet, some) =>
  some.map(({ feet: [low, high], gold }) => sheet.word(gold ? "gold" : "dyade", { low, high }));

/** @type {(sheet: Sheet, game: Game, scene: Scene<Position, Action>, steps: readonly Step[]) => void} */
function pieces(sheet, game, { position, action, landed: wanted }, steps) {
  const [side, enemy] = [position.turn, opponent(position.turn)];
  const stands = position[side].filter(({ feet }) => feet.includes(steps[0]?.from));
  for (const [index, { from, to }] of steps.entries()) {
    if (!stands[index]?.feet.includes(from)) break;
    stands.push(dyadeOn([otherFoot(stands[index], from), to], stands[index].gold));
  }
  const after = action && !game.refusal(position, action) ? game.apply(position, action) : position;
  const taken = position[enemy].filter(({ feet }) => !after[enemy].some((it) => it.feet.includes(feet[0])));
  const landed = wanted && stands.length > 1;
  const solid = stands[landed ? stands.length - 1 : 0];
  const ghosts = stands.filter((dyade) => formatDyade(dyade) !== formatDyade(solid));
  const exchange = action?.kind === "move" && action.exchange;

  dyades(
    sheet,
    side,
    position[side].filter((dyade) => !(landed && dyade === stands[0])),
  );
  dyades(sheet, enemy, after[enemy]);
  const places = ghosts.flatMap(({ feet }) => feet).filter((foot) => !solid.feet.includes(foot));
  sheet.stamp("ghost", middles(sheet, distinct(places)));
  for (const [index, { from, to }] of steps.entries()) {
    arrow(
      sheet,
      middles(sheet, [from, to, index + 1 < stands.length ? otherFoot(stands[index], from) : from]),
    );
  }
  dyades(sheet, enemy, taken);
  sheet.stamp(
    "taken",
    middles(
      sheet,
      taken.flatMap(({ feet }) => feet),
    ),
  );
  sheet.describePlaces("taken", told(sheet, taken));
  const dotted = ghosts.filter(({ feet }) => feet[0] !== feet[1]).map((dyade) => betweenFeet(sheet, dyade));
  sheet.path("ghost-casing", dotted);
  sheet.path("ghost-chain", dotted);
  if (landed) {
    sheet.path("over", taken.length > 0 ? [betweenFeet(sheet, solid)] : []);
    dyades(sheet, side, [{ ...solid, gold: solid.gold || exchange }]);
  } else if (exchange) {
    sheet.stamp(`${side}-gold`, middles(sheet, [steps[steps.length - 1].to]));
  }
}

/** @type {(sheet: Sheet, dyade: Dyade) => string} */
function betweenFeet(sheet, { feet }) {
  const [low, high] = middles(sheet, feet);
  return line([toward(low, high, 16), toward(high, low, 16)]);
}

/** @type {(sheet: Sheet, points: Point[]) => void} */
function arrow(sheet, [here, there, pivot]) {
  const side = (there[0] - here[0]) * (pivot[1] - here[1]) - (there[1] - here[1]) * (pivot[0] - here[0]);
  const inward = there[1] < here[1] === pivot[0] < (FILES * sheet.look.measures.square) / 2 ? 1 : -1;
  sheet.arrow(here, there, side === 0 ? 46 * inward : -16 * Math.sign(side), 15);
}

/** @type {(sheet: Sheet, side: Side, some: readonly Dyade[]) => void} */
function dyades(sheet, side, some) {
  for (const gold of [false, true]) {
    chains(
      sheet,
      side,
      gold,
      some.filter((dyade) => dyade.gold === gold).map(({ feet }) => middles(sheet, feet)),
    );
  }
}

/** @type {(sheet: Sheet, side: Side, gold: boolean, ends: Point[][]) => void} */
function chains(sheet, side, gold, ends) {
  sheet.path(gold ? "silver-cord" : `${side}-cord`, ends.map(line));
  sheet.path(gold ? "gold-beads" : `${side}-beads`, ends.map(line));
  sheet.stamp(gold ? `${side}-gold` : side, ends.flat());
}
