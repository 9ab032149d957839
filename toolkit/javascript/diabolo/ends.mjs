// spec/records.md, "A Diabolo move by its ends". The protocol does not need this.

import { InputError } from "../errors.mjs";
import { play } from "./effects.mjs";
import { pathsFrom } from "./geometry.mjs";
import { byField, formatAction, formatPosition } from "./notation.mjs";
import { isBareGreen, thrown } from "./position.mjs";
import { refusal, turnsUnduly } from "./rules.mjs";

/** @import { Field } from "./geometry.mjs" */
/** @import { Action, Position } from "./notation.mjs" */
/** @import { Rules } from "./position.mjs" */

/**
 * How many steps a figure makes before a turn, a bare green field or a barrier stops it.
 * @type {(rules: Rules, position: Position, path: readonly Field[]) => number}
 */
function stepsMade(rules, position, path) {
  const stopped = path.findIndex(
    (field, i) =>
      (i > 0 && isBareGreen(rules.board, position, field)) ||
      position.barriers.includes(path[i - 1]) ||
      turnsUnduly(rules, position.turn, path.slice(0, i + 1)),
  );
  return (stopped < 0 ? path.length : stopped) - 1;
}

/** @type {(one: readonly Field[], other: readonly Field[]) => number} */
const byFields = (one, other) => one.map((field, i) => byField(field, other[i])).find(Boolean) ?? 0;

/**
 * The whole path that a move by its ends stands for. Any other action comes back as it is.
 * If no path is legal, the result is the one that gets furthest.
 * @type {(rules: Rules, position: Position, action: Action) => Action}
 */
export function completePath(rules, position, action) {
  if (action.kind !== "path" || action.fields.length !== 2 || thrown(position) < 2) return action;
  const [first, last] = action.fields;
  /** @type {(path: readonly Field[], next: Field) => boolean} */
  const isNew = (path, next) => !path.includes(next);
  const paths = pathsFrom(rules.board, position.turn, first, thrown(position), isNew)
    .filter((fields) => fields.at(-1) === last)
    .sort(byFields)
    .map((fields) => /** @type {const} */ ({ kind: "path", fields }));

  const legal = paths.filter((path) => !refusal(rules, position, path));
  if (new Set(legal.map((path) => formatPosition(play(rules, position, path)))).size > 1) {
    throw new InputError(
      `${formatAction(action)} is ambiguous; write one of ${legal.map(formatAction).join(", ")}`,
    );
  }
  if (legal.length > 0) return legal[0];

  const progress = paths.map(({ fields }) => stepsMade(rules, position, fields));
  return paths[progress.indexOf(Math.max(...progress))] ?? action;
}
