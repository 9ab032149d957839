// Joins Dyade's compiled rules to the notation that is written by hand.

import { formatAction, formatPosition, parseAction, parsePosition } from "../javascript/dyade/notation.mjs";
import { opponent } from "../javascript/dyade/geometry.mjs";
import * as py from "./python.mjs";

export function notationFor({ Setting, types: { Dyade, Move, Pass, Square, Step } }) {
  const square = (name) => Square(Number(name.slice(1)), name.charCodeAt(0) - 96);
  const named = ({ rank, file }) => String.fromCharCode(96 + file) + rank;
  const army = (dyades) => [...py.sorted(dyades.map(({ feet, gold }) => Dyade(...py.sorted(feet.map(square)), gold)))];
  const shown = (dyades) => dyades.map(({ low, high, gold }) => ({ feet: [named(low), named(high)], gold }));

  function positionValue(position) {
    const sides = [position.turn, opponent(position.turn)];
    const spares = sides.map((side) => position.spare.includes(side));
    return [...sides.map((side) => army(position[side])), ...spares, position.turn];
  }

  const position = ({ own, enemy, own_spare, enemy_spare, turn }) => ({
    [turn]: shown(own),
    [opponent(turn)]: shown(enemy),
    spare: [own_spare && turn, enemy_spare && opponent(turn)].filter(Boolean),
    turn,
  });

  return {
    formatPosition,
    parseAction,
    formatAction,
    positionValue,
    actionValue: ({ steps = [], exchange = false }) =>
      steps.length === 0 ? Pass() : Move(steps.map(({ from, to }) => Step(square(from), square(to))), exchange),
    action: ({ steps, exchange }) =>
      steps.length === 0
        ? { kind: "pass" }
        : { kind: "move", steps: steps.map((it) => ({ from: named(it.lifted), to: named(it.landing) })), exchange },
    table: (values, readings) => ({
      setting: Setting(values),
      position,
      parsePosition: (text) => parsePosition(readings, text),
    }),
  };
}
