// spec/diabolo/README.md, "Valid positions".

import { demand } from "../errors.mjs";
import { repeated } from "../text.mjs";
import { SEATINGS, isGreen, onBoard, onOuterRing } from "./geometry.mjs";
import { hasFigure, isBareGreen, moverSeat, outerRingClosed } from "./position.mjs";

/** @import { Position } from "./notation.mjs" */
/** @import { Rules } from "./position.mjs" */

/**
 * Throws InvalidError unless the position is valid.
 * @type {(rules: Rules, position: Position) => void}
 */
export function validate(rules, position) {
  const { players, bridges, barriers, crossed, turn } = position;
  const colours = players.map(({ colour }) => colour);
  demand(
    colours.join() === SEATINGS.get(colours.length)?.join(),
    "the colours in play must be red and orange; red, blue and orange; or all four",
  );
  demand(colours.includes(turn), `${turn} is on turn, but not in play`);
  for (const fields of [...players.map(({ figures }) => figures), bridges, barriers, crossed]) {
    for (const field of fields) demand(onBoard(rules.board, field), `the board has no field ${field}`);
  }
  checkFigures(rules, position);
  checkStones(rules, position);
  checkPhase(rules, position);
}

/** @type {(rules: Rules, position: Position) => void} */
function checkFigures({ board, readings }, position) {
  const owners = new Map();
  for (const { colour, figures } of position.players) {
    demand(
      figures.length >= 1 && figures.length <= board.figures,
      `${colour} has ${figures.length} figures, but must have 1 to ${board.figures}`,
    );
    for (const field of figures.filter((name) => name !== "start")) {
      demand(!position.barriers.includes(field), `a figure stands on the barrier on ${field}`);
      demand(!isBareGreen(board, position, field), `a figure stands on ${field}, which is bare green`);
      if (owners.has(field)) {
        demand(owners.get(field) === colour, `${field} holds figures of two colours`);
        demand(
          readings["own-figure"] === "stacks",
          `${field} holds two figures, which needs own-figure=stacks`,
        );
      }
      owners.set(field, colour);
    }
  }
}

/** @type {(rules: Rules, position: Position) => void} */
function checkStones(rules, position) {
  const { board } = rules;
  const { players, bridges, barriers, crossed } = position;
  for (const field of bridges)
    demand(isGreen(board, field), `the bridge on ${field} is not on a green field`);
  for (const field of barriers) {
    demand(board.fields.get(field)?.green === false, `the barrier on ${field} is not on a yellow field`);
  }
  const stones = [...bridges, ...barriers];
  const twice = repeated(stones) ?? repeated(crossed);
  demand(!twice, `${twice} is listed twice`);
  const outer = stones.find((field) => onOuterRing(board, field));
  demand(!outer || !outerRingClosed(rules, position), `the stone on ${outer} lies on the outer ring`);
  const total = players.reduce((sum, { hand }) => sum + hand, stones.length);
  const dealt = players.length * board.stones;
  demand(total <= dealt, `there are ${total} stones, but only ${dealt} are dealt`);
  for (const field of crossed) {
    demand(
      bridges.includes(field) && !hasFigure(position, field),
      `${field} is in crossed, but is not a bridge with no figure on it`,
    );
  }
}

/** @type {(rules: Rules, position: Position) => void} */
function checkPhase({ board }, position) {
  const { players, crossed, next } = position;
  const phase = `in the phase ${next}`;
  const fromMover = players.map((_, i) => players[(moverSeat(position) + i) % players.length]);
  const hands = fromMover.map(({ hand }) => hand);

  if (next === "setup") {
    demand(
      hands[0] >= 1 && hands[0] <= board.stones,
      `${phase}, the mover must hold 1 to ${board.stones} stones`,
    );
    demand(
      hands.every((hand, i) => i === 0 || (hand <= hands[i - 1] && hand >= hands[0] - 1)),
      `${phase}, the hands must be as putting stones in turn leaves them`,
    );
    demand(
      players.every(({ figures }) => figures.every((field) => field === "start")),
      `${phase}, all figures must be on start`,
    );
  } else if (next === "put") {
    demand(
      hands.every((hand, i) => hand === (i === 0 ? 1 : 0)),
      `${phase}, the mover must hold one stone, and the others none`,
    );
  } else {
    demand(Math.max(...hands) === 0, `${phase}, all hands must be empty`);
  }

  if (next === "shift") demand(crossed.length > 0, `${phase}, crossed must not be empty`);
  else if (next !== "put") demand(crossed.length === 0, `${phase}, crossed must be empty`);

  const home = fromMover.map(({ figures }) => figures.filter((field) => field === "centre").length);
  if (next === "over") demand(home[0] === 1, `${phase}, exactly one figure of the mover must be on centre`);
  else demand(Math.max(...home) === 0, `${phase}, no figure may be on centre`);
}
