// Diabolo at the table: from picked fields to actions. Whether an action is legal is for the engine to say.

import { directionOf, isGreen, stepsFrom } from "../../../javascript/diabolo/geometry.mjs";
import { hasFigure, isBareGreen, mover, thrown } from "../../../javascript/diabolo/position.mjs";
import { turnsUnduly } from "../../../javascript/diabolo/rules.mjs";
import { draw, named } from "./drawing.mjs";
import { Layout } from "./layout.mjs";
import { distinct } from "../../sheet.mjs";
import { colours, editor } from "./editor.mjs";

/** @import { Colour, Field } from "../../../javascript/diabolo/geometry.mjs" */
/** @import { Action, Position } from "../../../javascript/diabolo/notation.mjs" */
/** @import { Game } from "./drawing.mjs" */
/** @import { Choice, Place, Table } from "../index.mjs" */

/** @type {Action} */
const PASS = { kind: "pass" };

/** @type {(action: Action) => Field} */
const endOf = (action) => named(action)[named(action).length - 1];

/**
 * The legal moves or shifts, and the field that they leave: the picked one, or else the only one there is.
 * @param {Game} game
 * @param {Position} position
 * @param {Field[]} picked
 */
function carrying(game, position, picked) {
  const all = game.legalActions(position).filter(({ kind }) => kind !== "pass");
  const sources = distinct(all.map((action) => named(action)[0]));
  const from = picked.at(0) ?? (sources.length === 1 ? sources[0] : undefined);
  return { sources, from, actions: all.filter((action) => named(action)[0] === from) };
}

/**
 * One of the actions that end on a field for each position that they lead to.
 * @type {(game: Game, position: Position, actions: Action[], end: Field) => Action[]}
 */
function outcomes(game, position, actions, end) {
  const there = actions.filter((action) => endOf(action) === end);
  return [
    ...new Map(there.map((action) => [game.formatPosition(game.apply(position, action)), action])).values(),
  ];
}

/** @type {Table<Game, Position, Action>["offer"]} */
function offer(game, position, picked) {
  const nothing = { picked, sources: [], targets: [], choices: [] };
  if (position.next === "roll") {
    const rolls = game.legalActions(position);
    /** @type {Choice<Action>[]} */
    const choices = rolls.map((action) => ({ word: null, action, look: "small" }));
    choices.unshift({ word: "roll", action: rolls[Math.floor(Math.random() * rolls.length)], look: "main" });
    return { ...nothing, prompt: "throwDie", choices };
  }
  if (position.next === "setup" || position.next === "put") {
    return { ...nothing, prompt: "putStone", targets: game.legalActions(position).map(endOf) };
  }
  const { sources, from, actions } = carrying(game, position, picked);
  if (picked.length === 2) {
    const choices = outcomes(game, position, actions, picked[1]).map((action) => ({ word: null, action }));
    return { ...nothing, prompt: "pickPath", choices };
  }
  if (sources.length === 0)
    return { ...nothing, prompt: "noMove", choices: [{ word: "pass", action: PASS, look: "main" }] };
  const moving = thrown(position) > 0;
  /** @type {Choice<Action>[]} */
  const choices = [{ word: moving ? "pass" : "endTurn", action: PASS }];
  if (!from) return { ...nothing, prompt: moving ? "pickFigure" : "pickBridge", sources, choices };
  const targets = distinct(actions.map(endOf));
  return {
    ...nothing,
    prompt: targets.length === 0 ? "stuck" : moving ? "pickField" : "shiftTo",
    picked: [from],
    targets,
    choices,
  };
}

/** @type {Table<Game, Position, Action>["pick"]} */
function pick(game, position, picked, field) {
  if (position.next === "roll") return { picked: [] };
  if (position.next === "setup" || position.next === "put")
    return { picked: [], action: { kind: "put", to: field } };
  const { from, actions } = carrying(game, position, picked);
  const moving = thrown(position) > 0;
  const isOwn = (moving ? mover(position).figures : position.crossed).includes(field);
  if (field === from) return { picked: picked.length === 1 ? [] : [field] };
  if (!from)
    return {
      picked:
        isOwn || (moving ? hasFigure(position, field) : position.bridges.includes(field)) ? [field] : [],
    };

  const ways = outcomes(game, position, actions, field);
  if (ways.length > 0) return ways.length > 1 ? { picked: [from, field] } : { picked: [], action: ways[0] };
  const action = moving
    ? byEnds(game, position, from, field)
    : /** @type {const} */ ({ kind: "shift", from, to: field });
  if (!isOwn) return { picked: [from], action };
  return game.refusal(position, action) === "diabolo.own-figure"
    ? { picked: [field], action }
    : { picked: [field] };
}

/**
 * The illegal path that comes nearest to what the player meant. One who has counted right, but against an arrow,
 * is to be told that.
 * @type {(game: Game, position: Position, from: Field, to: Field) => Action}
 */
function byEnds(game, position, from, to) {
  const nearest = game.parseAction(`${from}-${to}`, position);
  if (named(nearest).length === thrown(position) + 1) return nearest;
  const outward = (/** @type {Field} */ field) =>
    [...game.board.fields].flatMap(([name, { inward }]) => (inward === field ? [name] : []));
  let paths = [[from]];
  for (let step = 0; step < thrown(position); step++) {
    paths = paths.flatMap((path) =>
      [...stepsFrom(game.board, position.turn, path[step]), ...outward(path[step])]
        .filter((next) => !path.includes(next))
        .map((next) => [...path, next]),
    );
  }
  const counted = paths.find((path) => path.at(-1) === to);
  return counted ? game.parseAction(counted.join("-")) : nearest;
}

/** @type {Table<Game, Position, Action>["faults"]} */
function faults({ board, readings }, position, action, rule) {
  const path = named(action);
  const ways = path.slice(1).map((field, i) => directionOf(board, position.turn, path[i], field));
  /** @type {Record<string, Field | undefined>} */
  const places = {
    "diabolo.end": "centre",
    "diabolo.distance": mover(position).figures.includes(path[0]) ? path.at(-1) : path[0],
    "diabolo.steps": path[ways.indexOf(null) + 1],
    "diabolo.no-return": path.find((field, i) => path.indexOf(field) < i),
    "diabolo.turning": path.find((_, i) =>
      turnsUnduly({ board, readings }, position.turn, path.slice(0, i + 2)),
    ),
    "diabolo.green": path.slice(1).find((field) => isBareGreen(board, position, field)),
    "diabolo.barrier": path.slice(1).find((field) => position.barriers.includes(field)),
    "diabolo.own-figure": path.at(-1),
    "diabolo.shift": path[0],
    "diabolo.free-field": path.at(-1),
    "diabolo.outer-ring": path.at(-1),
  };
  return places[rule] ? [places[rule]] : [];
}

/**
 * How far each field is from the centre, where a barrier counts as a detour and bare green as a long one.
 * @type {(game: Game, position: Position) => (colour: Colour, field: Field) => number}
 */
function distances({ board }, position) {
  const far = new Map([["centre", 0]]);
  /** @type {(field: Field | null | undefined) => number} */
  const through = (field) =>
    field
      ? (far.get(field) ?? 9999) +
        (isBareGreen(board, position, field) ? 25 : position.barriers.includes(field) ? 7 : 1)
      : 9999;
  for (const ring of board.rings.toReversed()) {
    for (const name of [...ring, ...ring, ...ring.toReversed(), ...ring.toReversed()]) {
      const field = board.fields.get(name);
      far.set(
        name,
        Math.min(through(field?.inward), through(field?.clockwise), through(field?.anticlockwise)),
      );
    }
  }
  return (colour, field) =>
    field === "start" ? Math.min(...board.entries[colour].map(through)) : (far.get(field) ?? 0);
}

/** @type {Table<Game, Position, Action>["worth"]} */
function worth(game, position, side) {
  const distance = distances(game, position);
  let total = 0;
  for (const { colour, figures } of position.players) {
    const each = figures.map((field) => distance(colour, field));
    const behind = Math.min(...each) + each.reduce((sum, steps) => sum + steps) / 5;
    total += colour === side ? -behind : (0.8 * behind) / (position.players.length - 1);
  }
  return total;
}

/** @type {Table<Game, Position, Action>["rows"]} */
function rows(look, { board }, position, tool) {
  const layout = new Layout(look, board);
  const waiting = position.players.find(({ colour }) => colour === tool) ?? mover(position);
  /** @type {(name: Field) => Place} */
  const place = (name) => ({
    name,
    middle: name === "start" ? layout.start(waiting.colour) : layout.middle(name),
    size:
      name === "start"
        ? 2 * look.measures.start + 14
        : name === "centre"
          ? 2 * look.measures.goal + 14
          : look.measures.pitch,
    holds: [
      ...(position.bridges.includes(name)
        ? ["bridge"]
        : position.barriers.includes(name)
          ? ["barrier"]
          : isGreen(board, name)
            ? ["green"]
            : []),
      ...(name === "start" ? [waiting] : position.players).flatMap(({ colour, figures }) =>
        figures.filter((field) => field === name).map(() => colour),
      ),
    ],
  });
  return [["start"], ...board.rings, ["centre"]].map((row) => row.map(place));
}

/** @type {Table<Game, Position, Action>} */
export const diabolo = {
  draw,
  rows,
  colours,
  touched: (action) => named(action).filter((field) => field !== "start"),
  isChance: ({ next }) => next === "roll",
  offer,
  pick,
  faults,
  worth,
  editor,
};
