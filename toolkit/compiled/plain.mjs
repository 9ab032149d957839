// The notation that follows from a game's types, as docs/manual/games.md describes it.
// A domain is plain data: its `kind`, and what a Domain of regelwerk/language/domains.py has.

import { InputError, MalformedError } from "../javascript/errors.mjs";
import { checkSize, oneOf, parsePairs, quote, tidy } from "../javascript/text.mjs";
import * as py from "./python.mjs";

const IN_POSITIONS = ",/|;";
const IN_ACTIONS = "/|;";

const make = ({ type }, items) => (type ? type(...items) : items);

/** All values of a domain. */
export function valuesOf(domain) {
  const grown = (sofar, choices, join) => sofar.flatMap((some) => choices.map((it) => join(some, it)));
  switch (domain.kind) {
    case "integers":
      return py.range(domain.low, domain.high + 1);
    case "booleans":
      return [false, true];
    case "literals":
      return domain.options;
    case "union":
      return domain.parts.flatMap(valuesOf);
    case "tuples": {
      const rows = domain.parts.reduce((all, part) => grown(all, valuesOf(part), (row, it) => [...row, it]), [[]]);
      return rows.map((row) => make(domain, row));
    }
    case "paths": {
      const lengths = py.range(domain.least, domain.most + 1);
      return lengths.flatMap((length) => valuesOf({ kind: "tuples", parts: Array(length).fill(domain.item) }));
    }
    default: {
      const items = valuesOf(domain.item);
      const steps = domain.kind === "sets" ? items.map((it) => [[], [it]]) : Array(domain.most).fill([[], ...items.map((it) => [it])]);
      const some = steps.reduce((all, choices) => grown(all, choices, py.plus), [[]]);
      return py.list(py.set(some.map(domain.kind === "sets" ? py.set : py.sorted)));
    }
  }
}

function depth({ kind, item, parts = [] }) {
  return item ? 1 + depth(item) : Math.max(0, ...parts.map(depth)) + (kind === "tuples");
}

/** Whether a value is of this part of a union. At most one part holds lists. */
function isOf(domain, value) {
  if (domain.kind === "union") return domain.parts.some((part) => isOf(part, value));
  if (domain.kind === "integers") return typeof value === "number" && domain.low <= value && value <= domain.high;
  return depth(domain) > 0 ? typeof value === "object" && value !== null : valuesOf(domain).includes(value);
}

/** None is written as an empty list is, unless it stands in place of one. */
const spellsNone = ({ parts }) => parts.some((it) => it.item && !it.least) && parts.some((it) => isOf(it, null));

function write(domain, value, joints) {
  if (domain.kind === "union" && value === null && spellsNone(domain)) return "none";
  if (domain.kind === "union") return write(domain.parts.find((part) => isOf(part, value)), value, joints);
  if (domain.kind === "booleans") return value ? "yes" : "no";
  if (depth(domain) === 0) return value === null ? "-" : String(value);
  const items = domain.kind === "sets" ? valuesOf(domain.item).filter((it) => py.contains(value, it)) : py.list(value);
  return items.map((it, i) => write(domain.item ?? domain.parts[i], it, joints)).join(joints[depth(domain) - 1]) || "-";
}

/** Gives the result of the first attempt that has one, or else the first failure. */
function firstOf(attempts) {
  let failure;
  for (const attempt of attempts) {
    try {
      const result = attempt();
      if (result !== undefined) return result;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure ??= error;
    }
  }
  throw failure;
}

function read(domain, text, what, joints) {
  const { kind, low, high, parts } = domain;
  if (kind === "union") {
    const listsFirst = parts.toSorted((one, other) => !one.item - !other.item);
    const none = () => (text === "none" && spellsNone(domain) ? null : undefined);
    return firstOf([...listsFirst.map((part) => () => read(part, text, what, joints)), none]);
  }
  if (kind === "integers") {
    if (/^-?\d{1,30}$/.test(text) && isOf(domain, Number(text))) return Number(text) + 0;
    throw new MalformedError(`${what} is a number from ${low} to ${high}, not ${quote(text)}`);
  }
  if (depth(domain) === 0) {
    const texts = valuesOf(domain).map((value) => tidy(write(domain, value, joints)));
    return valuesOf(domain)[texts.indexOf(oneOf(text, texts, `value of ${what}`))];
  }
  const texts = text.split(joints[depth(domain) - 1]);
  if (kind === "tuples") {
    if (texts.length !== parts.length) throw new MalformedError(`${what} has ${parts.length} items`);
    return make(domain, parts.map((part, i) => read(part, texts[i], what, joints)));
  }
  const items = text === "-" ? [] : texts.map((it) => read(domain.item, it, what, joints));
  if (items.length > domain.most) throw new MalformedError(`${what} has ${domain.most} items at most`);
  if (items.length < domain.least) throw new MalformedError(`${what} has ${domain.least} items at least`);
  if (kind === "paths") return items;
  if (kind === "sets" && !py.are_distinct(items)) throw new MalformedError(`${what} lists an item twice`);
  return kind === "sets" ? py.set(items) : py.sorted(items);
}

export function notationFor(rules) {
  const { positions, keys, defaults, templates, places, types } = rules;
  const templateOf = (action) => templates.find(({ domain }) => action instanceof domain.type);
  const nameOf = (place) => places.find(([it]) => py.equal(it, place))?.[1];
  const namesOf = (value) => nameOf(value) ?? (Array.isArray(value) ? value.flatMap(namesOf) : []);

  function parsePosition(text) {
    const given = parsePairs(text, keys);
    const fields = keys.map((key, i) => {
      if (key in given) return read(positions.parts[i], given[key], key, IN_POSITIONS);
      if (!(key in defaults)) throw new MalformedError(`the position lacks the key "${key}"`);
      return defaults[key];
    });
    return make(positions, fields);
  }

  function parseAction(text) {
    checkSize(text, "action");
    const typed = tidy(text);
    const by = (form) => ({ domain, ...patterns }) => () => {
      const found = new RegExp(`^(?:${patterns[form]})$`).exec(typed);
      const field = (name, i) => read(domain.parts[i], found.groups[name], name, IN_ACTIONS);
      return found ? make(domain, domain.type.fields.map(field)) : undefined;
    };
    const forms = templates.map((it) => it.text.replace(/\{(\w+)\}/g, (_, name) => name.toUpperCase()));
    const none = () => {
      throw new MalformedError(`${quote(text)} is not an action like ${forms.join(" or ")}`);
    };
    return firstOf([...templates.map(by("exact")), ...templates.map(by("loose")), none]);
  }

  function formatAction(action) {
    const { text, domain } = templateOf(action);
    const { fields } = domain.type;
    return text.replace(/\{(\w+)\}/g, (_, it) => write(domain.parts[fields.indexOf(it)], action[it], IN_ACTIONS));
  }

  const table = (readings) => {
    const setting = types.Setting(readings);
    const more = {
      actionsToTry: (position) => py.list(rules.actionsToTry(setting, position)),
      isChance: (position) => rules.isChance(setting, position),
      pieces: (position) => py.list(rules.pieces?.(position)).map(([place, it]) => [nameOf(place), String(it)]),
      placesIn: (action) => templateOf(action).places.flatMap((field) => namesOf(action[field])),
      playing: (position) => rules.playing && py.list(rules.playing(setting, position)),
    };
    return { setting, position: (value) => value, parsePosition, more };
  };

  const formatPosition = (position) =>
    keys.map((key, i) => `${key}=${write(positions.parts[i], py.at(position, i), IN_POSITIONS)}`).join(" ");
  const same = (value) => value;
  const seats = (colours, first) => [colours, first];
  return { formatPosition, parseAction, formatAction, positionValue: same, actionValue: same, action: same, seats, table };
}
