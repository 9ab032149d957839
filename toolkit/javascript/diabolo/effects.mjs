// spec/diabolo/README.md, "Phases, and what a legal action does".

import { isGreen } from "./geometry.mjs";
import { MOVE_PHASES } from "./notation.mjs";
import { hasFigure, moverSeat } from "./position.mjs";

/** @import { Colour, Field } from "./geometry.mjs" */
/** @import { Action, Position } from "./notation.mjs" */
/** @import { Rules } from "./position.mjs" */

/** @type {(fields: readonly Field[], field: Field) => Field[]} */
const without = (fields, field) => fields.filter((other) => other !== field);

/** @type {(position: Position) => Colour} */
const nextSeat = (position) => position.players[(moverSeat(position) + 1) % position.players.length].colour;

/** @type {(position: Position) => Position} */
const endTurn = (position) => ({ ...position, crossed: [], turn: nextSeat(position), next: "roll" });

/** @type {(position: Position) => Position} */
const goOn = (position) => (position.crossed.length > 0 ? { ...position, next: "shift" } : endTurn(position));

/** @type {(position: Position, change: number) => Position} */
function changeHand(position, change) {
  const players = position.players.map((player) =>
    player.colour === position.turn ? { ...player, hand: player.hand + change } : player,
  );
  return { ...position, players };
}

/** @type {(rules: Rules, position: Position, target: Field) => Position} */
function setStone({ board }, position, target) {
  return isGreen(board, target)
    ? { ...position, bridges: [...position.bridges, target] }
    : { ...position, barriers: [...position.barriers, target] };
}

/** @type {(rules: Rules, position: Position, path: readonly Field[]) => Position} */
function move({ readings }, position, path) {
  const last = path[path.length - 1];
  const players = position.players.map((player) => ({
    ...player,
    figures:
      player.colour === position.turn
        ? player.figures.with(player.figures.indexOf(path[0]), last)
        : player.figures.map((field) => (field === last ? "start" : field)),
  }));
  const moved = { ...position, players };
  if (last === "centre") return { ...moved, next: "over" };

  const touched = readings["bridge-crossed"] === "passed" ? path.slice(1) : path;
  const crossed = touched.filter((field) => moved.bridges.includes(field) && !hasFigure(moved, field));
  if (!moved.barriers.includes(last)) return goOn({ ...moved, crossed });
  return changeHand({ ...moved, crossed, barriers: without(moved.barriers, last), next: "put" }, +1);
}

/**
 * The position after an action, which must be legal.
 * @type {(rules: Rules, position: Position, action: Action) => Position}
 */
export function play(rules, position, action) {
  switch (action.kind) {
    case "pass":
      return endTurn(position);
    case "roll":
      return { ...position, next: MOVE_PHASES[action.pips - 1] };
    case "path":
      return move(rules, position, action.fields);
    case "put": {
      const after = setStone(rules, changeHand(position, -1), action.to);
      if (position.next === "put") return goOn(after);
      return {
        ...after,
        turn: nextSeat(after),
        next: after.players.some(({ hand }) => hand > 0) ? "setup" : "roll",
      };
    }
    case "shift": {
      const bridges = without(position.bridges, action.from);
      const crossed =
        rules.readings["bridges-per-move"] === "one" ? [] : without(position.crossed, action.from);
      return goOn(setStone(rules, { ...position, bridges, crossed }, action.to));
    }
  }
}
