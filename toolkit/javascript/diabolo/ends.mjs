// spec/records.md, "A Diabolo move by its ends". The protocol does not need this.

import { InputError } from "../errors.mjs";
import { play } from "./effects.mjs";
import { pathsFrom } from "./geometry.mjs";
import { formatAction, formatPosition } from "./notation.mjs";
import { thrown } from "./position.mjs";
import { refusal } from "./rules.mjs";

/** @import { Action, Position } from "./notation.mjs" */
/** @import { Rules } from "./position.mjs" */

/** What can become of a path of the thrown length, in the order of refusals. */
const OUTCOMES = [
  "diabolo.no-return",
  "diabolo.turning",
  "diabolo.green",
  "diabolo.barrier",
  "diabolo.own-figure",
];

/**
 * The whole path that a move by its ends stands for. Any other action comes back as it is.
 * If no path is legal, the result is the one that gets furthest down the table of refusals.
 * @type {(rules: Rules, position: Position, action: Action) => Action}
 */
export function completePath(rules, position, action) {
  if (action.kind !== "path" || action.fields.length !== 2 || thrown(position) < 2) return action;
  const [first, last] = action.fields;
  /** @type {Action[]} */
  const paths = pathsFrom(rules.board, position.turn, first, thrown(position))
    .filter((fields) => fields.at(-1) === last)
    .map((fields) => ({ kind: "path", fields }));

  const legal = paths.filter((path) => !refusal(rules, position, path));
  if (new Set(legal.map((path) => formatPosition(play(rules, position, path)))).size > 1) {
    throw new InputError(
      `${formatAction(action)} is ambiguous; write one of ${legal.map(formatAction).join(", ")}`,
    );
  }
  if (legal.length > 0) return legal[0];

  const progress = paths.map((path) => OUTCOMES.indexOf(refusal(rules, position, path) ?? ""));
  return paths[progress.indexOf(Math.max(...progress))] ?? action;
}
