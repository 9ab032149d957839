// spec/dyade/README.md, "Refusal" and "What a legal action does".

import { FAR_RANK, colourOf, cross, neighbours, onBoard, opponent, otherFoot, rankOf } from "./geometry.mjs";

/** @import { Readings } from "../game.mjs" */
/** @import { Dyade, Side, Square } from "./geometry.mjs" */
/** @import { Action, Move, Position, Step } from "./notation.mjs" */

/** @type {(position: Position) => Side | null} */
export function winner({ silver, black }) {
  if (black.length === 0) return "silver";
  return silver.length === 0 ? "black" : null;
}

/**
 * The position after an action, or the id of the rule that refuses it. The two are worked out together
 * because a second step sees the board as the first one left it.
 * @type {(readings: Readings, position: Position, action: Action) => Position | string}
 */
export function attempt(readings, position, action) {
  if (winner(position)) return "dyade.end";
  if (action.kind === "move") return attemptMove(readings, position, action);
  if (legalMoves(readings, position).length > 0) return "dyade.pass";
  return { ...position, turn: opponent(position.turn) };
}

/** @type {(readings: Readings, position: Position, move: Move) => Position | string} */
function attemptMove(readings, position, { steps, exchange }) {
  const mover = position.turn;
  const other = opponent(mover);

  // Stage 1: the action as a whole.
  const before = position[mover].find(({ feet }) => feet.includes(steps[0].from));
  if (!before) return "dyade.turn";
  if (!before.gold && steps.length > 1) return "dyade.one-foot";

  // Stage 2: each step in turn.
  const friends = position[mover].filter((friend) => friend !== before);
  let dyade = before;
  let enemies = position[other];
  let ended = false;
  for (const [index, step] of steps.entries()) {
    if (index > 1) return "dyade.gold-move";
    if (index === 1 && (ended || !secondFeet(readings, before, steps[0]).includes(step.from))) {
      return "dyade.gold-move";
    }
    const standing = otherFoot(dyade, step.from);
    const rule = stepRefusal(readings, mover, friends, step, standing);
    if (rule) return rule;
    dyade = { feet: [standing, step.to], gold: before.gold };
    if (readings["gold-capture"] !== "final-only") {
      const left = capture(dyade, enemies);
      ended = readings["gold-capture"] === "ends-move" ? left.length < enemies.length : left.length === 0;
      enemies = left;
    }
  }
  if (readings["gold-capture"] === "final-only") enemies = capture(dyade, enemies);

  // Stage 3: after the last step.
  const supply = readings["gold-supply"];
  if (readings["gold-steps"] === "both" && dyade.gold && steps.length === 1 && !ended)
    return "dyade.gold-move";
  if (exchange && (dyade.gold || !arrives(readings, mover, before, steps[0]))) return "dyade.exchange";
  if (exchange && (supply === "none" || !position.spare.includes(mover))) return "dyade.gold-supply";

  let spare = position.spare;
  const tookGold = position[other].some((enemy) => enemy.gold && !enemies.includes(enemy));
  if (tookGold && supply === "reusable") spare = [...spare, other];
  if (exchange && supply !== "unlimited") spare = spare.filter((side) => side !== mover);
  const own = [...friends, exchange ? { ...dyade, gold: true } : dyade];
  const [silver, black] = mover === "silver" ? [own, enemies] : [enemies, own];
  return { silver, black, spare, turn: other };
}

/**
 * @param {Readings} readings
 * @param {Side} mover
 * @param {readonly Dyade[]} friends the mover's other dyades; no opposing foot is ever on its colour
 * @param {Step} step
 * @param {Square} standing
 */
function stepRefusal(readings, mover, friends, { from, to }, standing) {
  if (!onBoard(to)) return "dyade.board";
  if (colourOf(to) !== mover) return "dyade.own-colour";
  if (to === from || !neighbours(standing).includes(to)) return "dyade.chain";
  if (friends.some(({ feet }) => feet.includes(to))) return "dyade.free-square";
  if (readings.direction === "no-retreat") {
    const retreats = mover === "silver" ? rankOf(to) < rankOf(from) : rankOf(to) > rankOf(from);
    if (retreats) return "dyade.direction";
  }
  return null;
}

/**
 * The squares from which a second step is permitted to lift a foot.
 * @type {(readings: Readings, dyade: Dyade, first: Step) => Square[]}
 */
function secondFeet(readings, dyade, first) {
  const stood = otherFoot(dyade, first.from);
  return readings["gold-steps"] === "any-two" ? [stood, first.to] : [stood];
}

/** @type {(dyade: Dyade, enemies: readonly Dyade[]) => Dyade[]} */
const capture = (dyade, enemies) => enemies.filter((enemy) => !cross(dyade, enemy));

/** @type {(readings: Readings, mover: Side, dyade: Dyade, step: Step) => boolean} */
function arrives(readings, mover, dyade, step) {
  if (rankOf(step.to) !== FAR_RANK[mover]) return false;
  return readings.arrival === "foot" || dyade.feet.every((foot) => rankOf(foot) !== FAR_RANK[mover]);
}

/**
 * The steps that a chain allows, whatever else is on the board.
 * @param {Dyade} dyade
 */
function swings(dyade) {
  /** @type {Step[]} */
  const steps = [];
  for (const from of dyade.feet) {
    for (const to of neighbours(otherFoot(dyade, from))) if (to !== from) steps.push({ from, to });
  }
  return steps;
}

/**
 * Proposes every move that could be legal, and lets the refusals decide, so that each rule exists once.
 * @type {(readings: Readings, position: Position) => Move[]}
 */
function legalMoves(readings, position) {
  /** @type {Move[]} */
  const moves = [];
  for (const dyade of position[position.turn]) {
    for (const first of swings(dyade)) {
      moves.push({ kind: "move", steps: [first], exchange: false });
      if (dyade.gold) {
        for (const second of swings({ feet: [otherFoot(dyade, first.from), first.to], gold: true })) {
          moves.push({ kind: "move", steps: [first, second], exchange: false });
        }
      } else if (rankOf(first.to) === FAR_RANK[position.turn]) {
        moves.push({ kind: "move", steps: [first], exchange: true });
      }
    }
  }
  return moves.filter((move) => typeof attemptMove(readings, position, move) !== "string");
}

/** @type {(readings: Readings, position: Position) => Action[]} */
export function legalActions(readings, position) {
  if (winner(position)) return [];
  const moves = legalMoves(readings, position);
  return moves.length > 0 ? moves : [{ kind: "pass" }];
}
