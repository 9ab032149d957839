// Dyade at the table: from picked squares to moves. Whether a move is legal is for the engine to say.

import {
  FAR_RANK,
  SIDES,
  colourOf,
  fileOf,
  neighbours,
  opponent,
  otherFoot,
  rankOf,
} from "../../../javascript/dyade/geometry.mjs";
import { ROWS, draw, middleOf } from "./drawing.mjs";
import { distinct } from "../../sheet.mjs";

/** @import { Dyade, Side, Square } from "../../../javascript/dyade/geometry.mjs" */
/** @import { Action, Move, Position, Step } from "../../../javascript/dyade/notation.mjs" */
/** @import { Game } from "./drawing.mjs" */
/** @import { Choice, Editor, Table } from "../index.mjs" */

/** @type {(...steps: Step[]) => Move} */
const move = (...steps) => ({ kind: "move", steps, exchange: false });

/** @type {(position: Position, square: Square) => Dyade | undefined} */
const dyadeOn = (position, square) => position[colourOf(square)].find(({ feet }) => feet.includes(square));

/**
 * The legal moves whose first step begins with the picked squares.
 * @type {(game: Game, position: Position, picked: Square[]) => Move[]}
 */
const movesFrom = (game, position, [from, to]) =>
  game
    .legalActions(position)
    .filter((action) => action.kind === "move")
    .filter(({ steps: [first] }) => first.from === (from ?? first.from) && first.to === (to ?? first.to));

/** @type {Table<Game, Position, Action>["offer"]} */
function offer(game, position, picked) {
  const moves = movesFrom(game, position, picked);
  const nothing = { picked, sources: [], targets: [], choices: [] };
  if (picked.length === 0) {
    if (moves.length === 0)
      return {
        ...nothing,
        prompt: "noMove",
        choices: [{ word: "pass", action: { kind: "pass" }, look: "main" }],
      };
    return { ...nothing, prompt: "pickFoot", sources: distinct(moves.map(({ steps }) => steps[0].from)) };
  }
  if (picked.length === 1) {
    return {
      ...nothing,
      prompt: moves.length > 0 ? "pickSquare" : "stuck",
      targets: distinct(moves.map(({ steps }) => steps[0].to)),
    };
  }
  const preview = move({ from: picked[0], to: picked[1] });
  const exchange = moves.find((action) => action.exchange);
  if (exchange) {
    /** @type {Choice<Action>[]} */
    const choices = [
      { word: "exchange", action: exchange, look: "main" },
      { word: "stayPlain", action: preview },
    ];
    return { ...nothing, prompt: "mayExchange", preview, choices };
  }
  const targets = moves.flatMap(({ steps }) => steps.slice(1).map(({ to }) => to));
  return {
    ...nothing,
    prompt: "secondStep",
    preview,
    targets,
    choices: [{ word: "stopHere", action: preview }],
  };
}

/** @type {Table<Game, Position, Action>["pick"]} */
function pick(game, position, picked, square) {
  const [from, to] = picked;
  const dyade = from ? dyadeOn(position, from) : undefined;
  if (!dyade) return { picked: dyadeOn(position, square) ? [square] : [] };
  const standing = otherFoot(dyade, from);
  if (to) {
    if (!dyade.gold) return { picked: [] };
    if (square === standing) return { picked };
    if (square === to) return { picked, action: move({ from, to }) };
    // The two feet have no neighbour in common, so the landing square tells which one steps.
    return {
      picked,
      action: move({ from, to }, { from: neighbours(standing).includes(square) ? to : standing, to: square }),
    };
  }
  if (square === from) return { picked: [] };
  const action = move({ from, to: square });
  if (colourOf(square) === position.turn && dyadeOn(position, square)) {
    return game.refusal(position, action) === "dyade.free-square"
      ? { picked: [square], action }
      : { picked: [square] };
  }
  const goesOn = movesFrom(game, position, [from, square]).some(
    ({ steps, exchange }) => exchange || steps.length > 1,
  );
  return goesOn ? { picked: [from, square] } : { picked: [], action };
}

/** @type {Table<Game, Position, Action>["faults"]} */
function faults(game, position, action, rule) {
  if (action.kind === "pass" || rule === "dyade.end") return [];
  const [first, second, third] = action.steps;
  if (rule === "dyade.turn") return [first.from];
  if (rule === "dyade.one-foot") return [second.to];
  if (!second || ![null, "dyade.gold-move"].includes(game.refusal(position, move(first)))) return [first.to];
  if (rule !== "dyade.gold-move") return [second.to];
  if (game.refusal(position, move(first, second)) !== rule) return [third.to];
  const dyade = dyadeOn(position, first.from);
  const mayLift = [
    dyade && otherFoot(dyade, first.from),
    game.readings["gold-steps"] === "any-two" && first.to,
  ];
  return [mayLift.includes(second.from) ? second.to : second.from];
}

/**
 * Material counts most. Plain dyades head for gold while there is some, and else all close in.
 * @type {(position: Position, side: Side) => number}
 */
function strength(position, side) {
  const enemies = position[opponent(side)].map(({ feet }) => feet[0]);
  let total = enemies.length === 0 ? 10_000 : 0;
  for (const { feet, gold } of position[side]) {
    const gaps = enemies.map((foot) =>
      Math.hypot(fileOf(foot) - fileOf(feet[0]), rankOf(foot) - rankOf(feet[0])),
    );
    const toGold = Math.abs(2 * FAR_RANK[side] - rankOf(feet[0]) - rankOf(feet[1]));
    total += gold
      ? 250 - 2 * Math.min(20, ...gaps)
      : 120 - (position.spare.includes(side) ? toGold : Math.min(20, ...gaps));
  }
  return total;
}

/** @type {Table<Game, Position, Action>["worth"]} */
function worth(game, position, side) {
  const replies = game.legalActions(position).map((action) => game.apply(position, action));
  const balances = (replies.length > 0 ? replies : [position]).map(
    (after) => strength(after, side) - 0.9 * strength(after, opponent(side)),
  );
  return Math.min(...balances);
}

/** @type {Record<string, readonly Side[]>} */
const SPARES = { both: SIDES, silver: ["silver"], black: ["black"], nobody: [] };

/** @type {Editor<Game, Position>} */
const editor = {
  prompt: "editDyade",
  begin: (position) => position,
  clear: (position) => ({ ...position, silver: [], black: [], spare: SIDES }),
  tools: () => ["plain", "gold"],
  switches: (position) => [
    {
      word: "onTurn",
      values: SIDES,
      value: position.turn,
      set: (turn) => ({ ...position, turn: /** @type {Side} */ (turn) }),
    },
    {
      word: "spareGold",
      values: Object.keys(SPARES),
      value: position.spare.length > 1 ? "both" : (position.spare[0] ?? "nobody"),
      set: (value) => ({ ...position, spare: SPARES[value] }),
    },
  ],
  pick(game, position, tool, [first], square) {
    const [side, there, gold] = [colourOf(square), dyadeOn(position, square), tool === "gold"];
    if (there)
      return {
        position: { ...position, [side]: position[side].filter((dyade) => dyade !== there) },
        picked: [],
      };
    if (!neighbours(square).includes(first)) return { position, picked: square === first ? [] : [square] };
    const usesSpare = gold && game.readings["gold-supply"] !== "unlimited";
    const spare = position.spare.filter((owner) => !usesSpare || owner !== side);
    return {
      position: { ...position, spare, [side]: [...position[side], { feet: [first, square], gold }] },
      picked: [],
    };
  },
};

/** @type {Table<Game, Position, Action>} */
export const dyade = {
  draw,
  rows: (look, _game, position) =>
    ROWS.map((row) =>
      row.map((name) => {
        const there = dyadeOn(position, name);
        const holds = there ? [colourOf(name), ...(there.gold ? ["gold"] : []), there.feet.toSorted().join("–")] : [];
        return { name, middle: middleOf(look, name), size: look.measures.square, holds };
      }),
    ),
  colours: () => SIDES,
  touched: (action) => (action.kind === "move" ? action.steps.flatMap(({ from, to }) => [from, to]) : []),
  isChance: () => false,
  offer,
  pick,
  faults,
  worth,
  editor,
};
