// A game's notation, as docs/manual/notation.md describes it: its own, compiled, or the one derived from its types.

import { InputError, InvalidError, MalformedError } from "../javascript/errors.mjs";
import { checkSize, oneOf, parsePairs, quote, spaced, tidy } from "../javascript/text.mjs";
import { typedBoards } from "./boards.mjs";
import { isOf, make, valuesOf } from "./domains.mjs";
import * as py from "./python.mjs";

const IN_POSITIONS = ",/|;";
const IN_ACTIONS = "/|;";

function depth({ kind, item, parts = [] }) {
  return item ? 1 + depth(item) : Math.max(0, ...parts.map(depth)) + (kind === "tuples");
}

/** None is written as an empty list is, unless it stands in place of one. */
const spellsNone = ({ parts }) => parts.some((it) => it.item && !it.least) && parts.some((it) => isOf(it, null));

function write(domain, value, joints) {
  if (domain.kind === "union" && value === null && spellsNone(domain)) return "none";
  if (domain.kind === "union") return write(domain.parts.find((part) => isOf(part, value)), value, joints);
  if (domain.kind === "booleans") return value ? "yes" : "no";
  if (depth(domain) === 0) return value === null ? "-" : String(value);
  const items = domain.kind === "sets" ? valuesOf(domain.item).filter((it) => py.isIn(it, value)) : py.tuple(value);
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
    const none = () => (tidy(text) === "none" && spellsNone(domain) ? null : undefined);
    return firstOf([...listsFirst.map((part) => () => read(part, text, what, joints)), none]);
  }
  if (kind === "integers") {
    if (/^-?\d{1,30}$/.test(text) && isOf(domain, Number(text))) return Number(text) + 0;
    throw new MalformedError(`${what} is a number from ${low} to ${high}, not ${quote(text)}`);
  }
  if (depth(domain) === 0) {
    // Case counts only where it tells one value from another.
    const written = valuesOf(domain).map((value) => write(domain, value, joints));
    const plain = written.map(tidy);
    const texts = written.map((it, i) => (plain.indexOf(plain[i]) === plain.lastIndexOf(plain[i]) ? plain[i] : it));
    return valuesOf(domain)[texts.indexOf(texts.includes(text) ? text : oneOf(tidy(text), texts, `value of ${what}`))];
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
  return kind === "sets" ? py.frozenset(items) : [...py.sorted(items)];
}

export function notationFor(rules) {
  const { positions, keys, defaults, kinds, templates, places } = rules;
  const BOARD_FILES = rules.boardForm && typedBoards(rules);
  const kindOf = (action) => kinds.find(({ domain }) => action instanceof domain.type);
  const domainOf = (type) => kinds.find(({ domain }) => domain.type === type).domain;
  const nameOf = (place) => places.find(([it]) => py.equal(it, place))?.[1];
  const namesOf = (value) => nameOf(value) ?? (Array.isArray(value) ? value.flatMap(namesOf) : []);

  function parsePosition(setting, text) {
    if (rules.read_position) {
      const position = rules.read_position(setting, py.dict(Object.entries(parsePairs(text, keys))));
      if (!isOf(positions, position)) throw new InvalidError("the position is outside the bounds of its type");
      return position;
    }
    const given = parsePairs(text, keys, spaced);
    const fields = keys.map((key, i) => {
      if (key in given) return read(positions.parts[i], given[key], key, IN_POSITIONS);
      if (!(key in defaults)) throw new MalformedError(`the position lacks the key "${key}"`);
      return defaults[key];
    });
    return make(positions, fields);
  }

  function formatPosition(setting, position) {
    const pairs = rules.write_position
      ? py.items(rules.write_position(setting, position))
      : keys.map((key, i) => [key, write(positions.parts[i], py.at(position, i), IN_POSITIONS)]);
    return pairs.map(([key, value]) => `${key}=${py.str(value)}`).join(" ");
  }

  function parseAction(text) {
    checkSize(text, "action");
    if (rules.read_action) return rules.read_action(tidy(text));
    const typed = spaced(text).replace(/center/gi, "centre");
    const by = (form) => ({ type, ...patterns }) => () => {
      const found = new RegExp(`^(?:${patterns[form]})$`, "i").exec(typed);
      const field = (name, i) => read(domainOf(type).parts[i], found.groups[name], name, IN_ACTIONS);
      return found ? type(...type.fields.map(field)) : undefined;
    };
    const forms = templates.map((it) => it.text.replace(/\{(\w+)\}/g, (_, name) => name.toUpperCase()));
    const none = () => {
      throw new MalformedError(`${quote(text)} is not an action like ${forms.join(" or ")}`);
    };
    return firstOf([...templates.map(by("exact")), ...templates.map(by("loose")), none]);
  }

  function formatAction(action) {
    if (rules.write_action) return rules.write_action(action);
    const { text, type } = templates.find((it) => action instanceof it.type);
    return text.replace(/\{(\w+)\}/g, (_, it) => write(domainOf(type).parts[type.fields.indexOf(it)], action[it], IN_ACTIONS));
  }

  /** The number of an action's kind, and the texts of those of its fields that name no place. */
  function partsOf(action) {
    const kind = kindOf(action);
    const { parts, type } = kind.domain;
    const details = type.fields.flatMap((it, i) => (kind.places.includes(it) ? [] : write(parts[i], action[it], IN_ACTIONS)));
    return { kind: kinds.indexOf(kind), details };
  }

  function table(readings, _, chosen = rules.boards?.[0].name) {
    const board = typeof chosen === "string" ? BOARD_FILES.named(chosen) : chosen;
    if (BOARD_FILES && !board?.value) throw new InputError("board must be a name, or come from BOARD_FILES.make");
    const setting = rules.Setting(readings, ...(board ? [board.value] : []));
    const more = {
      ...(board && { board }),
      actionsToTry: (position) => py.tuple(rules.actionsToTry(setting, position)),
      isChance: (position) => rules.isChance(setting, position),
      pieces: (position) => rules.pieces(position).map(([place, it]) => [nameOf(place), String(it)]),
      placesIn: (action) => kindOf(action).places.flatMap((field) => namesOf(action[field])),
      partsOf,
      playing: (position) => rules.playing && py.tuple(rules.playing(setting, position)),
    };
    const [parse, format] = [parsePosition, formatPosition].map((it) => it.bind(null, setting));
    return { setting, position: (value) => value, parsePosition: parse, formatPosition: format, more };
  }

  const same = (value) => value;
  return { BOARD_FILES, parseAction, formatAction, positionValue: same, actionValue: same, action: same, table };
}
