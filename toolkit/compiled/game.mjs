// Makes a game, as toolkit/javascript/game.mjs describes one, from compiled rules and a notation.

import { IllegalActionError, InputError, MalformedError, demand } from "../javascript/errors.mjs";
import { chooseReadings } from "../javascript/game.mjs";
import { checkSize, oneOf, spaced, tidy } from "../javascript/text.mjs";
import * as py from "./python.mjs";

// Where a position keeps the house rules' state. It is copied along with the other properties.
const STATE = Symbol("state");

/** Converts each object only once. */
function remembered(convert) {
  const known = new WeakMap();
  return (value) => known.get(value) ?? known.set(value, convert(value)).get(value);
}

/** Takes the words of the house rules' state out of a position's text. */
function readState(states, text) {
  checkSize(text, "position");
  let rest = spaced(text);
  const values = states.map(({ key, texts, values }) => {
    const word = new RegExp(`(?:^| )${key} ?= ?([^ ]*)`, "gi");
    const given = [...rest.matchAll(word)];
    if (given.length > 1) throw new MalformedError(`the key "${key}" is given twice`);
    rest = rest.replace(word, "");
    return values[given.length > 0 ? texts.indexOf(oneOf(tidy(given[0][1]), texts.map(tidy), `value of ${key}`)) : 0];
  });
  return [rest, values];
}

function seating({ name, seatings, anyoneBegins }, { players, first }) {
  const colours = players === undefined ? seatings[0] : seatings.find((seats) => seats.length === players);
  const counts = seatings.map((seats) => seats.length).join(", ");
  if (!colours) throw new InputError(`${name} is for ${counts.replace(/, (\d+)$/, " or $1")} players`);
  const begins = first === undefined ? colours[0] : tidy(first);
  if (!colours.includes(begins) || (begins !== colours[0] && !anyoneBegins))
    throw new InputError(`${JSON.stringify(begins.slice(0, 60))} cannot begin here`);
  return [colours, begins];
}

/**
 * `rules` has the compiled functions and the game's facts. `notation` reads and writes, and may keep positions
 * and actions in a shape of its own, which it converts to and from the rules' values.
 */
export function gameOf(rules, notation) {
  const { name, states, readings: READINGS } = rules;
  const own = rules.Position.fields.length - states.length;
  const value = remembered((position) =>
    rules.Position(...py.tuple(notation.positionValue(position)).slice(0, own), ...(position[STATE] ?? [])),
  );
  const actionValue = remembered(notation.actionValue);
  const isOpen = rules.seatings.length > 1 || rules.anyoneBegins;

  function load(options = {}) {
    const readings = chooseReadings(READINGS, options.readings);
    const [colours, first] = seating(rules, options);
    if (options.board !== undefined && !notation.BOARD_FILES)
      throw new InputError(`"board" does not apply to ${name}`);
    const table = notation.table(rules.Readings(...Object.values(readings)), readings, options.board);
    const { setting } = table;
    const shown = (position) => Object.assign(table.position(position), { [STATE]: py.tuple(position).slice(own) });
    function refusal(position, action) {
      const rule = rules.refusal(setting, value(position), actionValue(action));
      if (rule === null && rules.isAction?.(action) === false) throw new TypeError("an action outside its type breaks no rule");
      return rule;
    }
    const formatState = (position) =>
      states.map(({ key, texts, values }, i) => ` ${key}=${texts[py.index(values, py.at(value(position), own + i))]}`);
    const formatPosition = (position) => (table.formatPosition ?? notation.formatPosition)(position) + formatState(position).join("");

    const ending = remembered((position) => {
      const [winner, draw, partners] = rules.ending(setting, value(position));
      return { winner, draw, ...(partners.length > 0 && { winners: [winner, ...partners] }) };
    });

    const listed = remembered((position) => {
      const at = value(position);
      if (rules.isOver(setting, at)) return [];
      const tried = new Map(py.tuple(rules.actionsToTry(setting, at)).map((it) => [py.key(it), it]));
      return [...tried.values()].filter((action) => rules.judge(setting, at, action) === null).map(notation.action);
    });

    function apply(position, action) {
      const rule = refusal(position, action);
      if (rule) throw new IllegalActionError(notation.formatAction(action), rule);
      return shown(rules.successor(setting, value(position), actionValue(action)));
    }

    function readPosition(text) {
      const [rest, state] = readState(states, text);
      return Object.assign(table.parsePosition(rest), { [STATE]: state });
    }

    function parsePosition(text) {
      const position = value(readPosition(text));
      for (const [statement, holds] of rules.conditions) demand(holds(setting, position), statement);
      return shown(position);
    }

    function parseAction(text, position) {
      const typed = notation.parseAction(text);
      if (!position || !rules.meanings) return typed;
      const meant = py.tuple(rules.meanings(setting, value(position), actionValue(typed))).map(notation.action);
      if (meant.length === 0) return typed;
      const outcomes = meant.filter((it) => !refusal(position, it)).map((it) => formatPosition(apply(position, it)));
      if (new Set(outcomes).size < 2) return meant[0];
      const all = meant.map(notation.formatAction).join(", ");
      throw new InputError(`${notation.formatAction(typed)} is ambiguous; write one of ${all}`);
    }

    const start = rules.start(setting, ...(isOpen ? [colours, first] : []));
    return {
      ...table.more,
      ...(isOpen && { players: colours.length, first }),
      name,
      original: rules.original,
      readings,
      colours,
      start: shown(start),
      legalActions: (position) => [...listed(position)],
      refusal,
      apply,
      ending,
      winner: (position) => ending(position).winner,
      turn: ({ turn }) => (typeof turn === "string" ? turn : Object.keys(rules.colourNames)[turn]),
      readPosition,
      parsePosition,
      formatPosition,
      parseAction,
      formatAction: notation.formatAction,
    };
  }

  const PLAYERS = rules.seatings.map((seats) => seats.length);
  const { colourNames: COLOUR_WORDS, anyoneBegins, records } = rules;
  return { name, READINGS, COLOUR_WORDS, PLAYERS, BOARD_FILES: notation.BOARD_FILES, anyoneBegins, records, load };
}
