// Which actions are legal (spec/diabolo/README.md, "Refusal").

import { directionOf, onBoard, onOuterRing, pathsFrom } from "./geometry.mjs";
import { hasFigure, isBareGreen, mover, outerRingClosed, thrown } from "./position.mjs";

/** @import { Colour, Field } from "./geometry.mjs" */
/** @import { Action, Position } from "./notation.mjs" */
/** @import { Rules } from "./position.mjs" */

/** @type {(position: Position, action: Action) => boolean} */
function belongsToPhase(position, { kind }) {
  if (thrown(position)) return kind === "path" || kind === "pass";
  if (position.next === "shift") return kind === "shift" || kind === "pass";
  return kind === (position.next === "roll" ? "roll" : "put");
}

/**
 * The id of the first rule that refuses the action, or null if it is legal.
 * @type {(rules: Rules, position: Position, action: Action) => string | null}
 */
export function refusal(rules, position, action) {
  if (position.next === "over") return "diabolo.end";
  if (!belongsToPhase(position, action)) return "diabolo.turn";
  switch (action.kind) {
    case "roll":
      return [1, 2, 3, 4, 5, 6].includes(action.pips) ? null : "diabolo.die";
    case "pass": {
      const mustMove = thrown(position) > 0 && rules.readings["move-duty"] === "must";
      return mustMove && legalPaths(rules, position).length > 0 ? "diabolo.forfeit" : null;
    }
    case "path":
      return pathRefusal(rules, position, action.fields);
    case "put":
      return onBoard(rules.board, action.to) ? targetRefusal(rules, position, action.to) : "diabolo.board";
    case "shift":
      if (!onBoard(rules.board, action.from) || !onBoard(rules.board, action.to)) return "diabolo.board";
      return position.crossed.includes(action.from)
        ? targetRefusal(rules, position, action.to)
        : "diabolo.shift";
  }
}

/** @type {(rules: Rules, position: Position, path: readonly Field[]) => string | null} */
function pathRefusal({ board, readings }, position, path) {
  const { colour, figures } = mover(position);
  const entered = path.slice(1);
  if (!path.every((field) => onBoard(board, field))) return "diabolo.board";
  if (!figures.includes(path[0]) || entered.length !== thrown(position)) return "diabolo.distance";

  if (entered.some((field, i) => !directionOf(board, colour, path[i], field))) return "diabolo.steps";
  if (path.some((field, i) => path.indexOf(field) < i)) return "diabolo.no-return";
  if (turnsUnduly({ board, readings }, colour, path)) return "diabolo.turning";

  if (entered.some((field) => isBareGreen(board, position, field))) return "diabolo.green";
  if (entered.slice(0, -1).some((field) => position.barriers.includes(field))) return "diabolo.barrier";
  if (readings["own-figure"] === "blocks" && figures.includes(path[path.length - 1]))
    return "diabolo.own-figure";
  return null;
}

/**
 * Whether a path changes direction in a way that the reading forbids.
 * @type {(rules: Rules, colour: Colour, path: readonly Field[]) => boolean}
 */
export function turnsUnduly({ board, readings }, colour, path) {
  if (readings.turning === "free") return false;
  const directions = new Set(path.slice(1).map((field, i) => directionOf(board, colour, path[i], field)));
  directions.delete("entry");
  if (readings.turning === "one-sense") directions.delete("inward");
  return directions.size > 1;
}

/** @type {(rules: Rules, position: Position, target: Field) => string | null} */
function targetRefusal(rules, position, target) {
  const taken =
    position.bridges.includes(target) || position.barriers.includes(target) || hasFigure(position, target);
  if (taken || target === "start" || target === "centre") return "diabolo.free-field";
  if (onOuterRing(rules.board, target) && outerRingClosed(rules, position)) return "diabolo.outer-ring";
  return null;
}

/** @type {(rules: Rules, position: Position) => Field[][]} */
function legalPaths(rules, position) {
  const { colour, figures } = mover(position);
  // This only saves time: pathRefusal has the last word.
  /** @type {(path: readonly Field[], next: Field) => boolean} */
  const mayEnter = (path, next) => !path.includes(next) && !isBareGreen(rules.board, position, next);
  return [...new Set(figures)]
    .flatMap((from) => pathsFrom(rules.board, colour, from, thrown(position), mayEnter))
    .filter((path) => !pathRefusal(rules, position, path));
}

/** @type {(rules: Rules, position: Position) => Field[]} */
const legalTargets = (rules, position) =>
  [...rules.board.fields.keys()].filter((target) => !targetRefusal(rules, position, target));

/** @type {(rules: Rules, position: Position) => Action[]} */
export function legalActions(rules, position) {
  switch (position.next) {
    case "over":
      return [];
    case "roll":
      return [1, 2, 3, 4, 5, 6].map((pips) => ({ kind: "roll", pips }));
    case "setup":
    case "put":
      return legalTargets(rules, position).map((to) => ({ kind: "put", to }));
    case "shift": {
      const targets = legalTargets(rules, position);
      /** @type {Action[]} */
      const shifts = position.crossed.flatMap((from) => targets.map((to) => ({ kind: "shift", from, to })));
      return [...shifts, { kind: "pass" }];
    }
    default: {
      /** @type {Action[]} */
      const paths = legalPaths(rules, position).map((fields) => ({ kind: "path", fields }));
      return paths.length === 0 || rules.readings["move-duty"] === "may"
        ? [...paths, { kind: "pass" }]
        : paths;
    }
  }
}
