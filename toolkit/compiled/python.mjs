// Python's meaning of what the subset has, where JavaScript's differs.
// A tuple is an array, a named tuple a Record, a set a FrozenSet, a dictionary a Dict, and None is null.

const ITEMS = Symbol("items");
const KEY = Symbol("key");
const TYPE = Symbol("type");

class Record {
  [Symbol.iterator]() {
    return this[ITEMS][Symbol.iterator]();
  }
}

/** Makes a named tuple's constructor. Values of a `distinct` one equal no other tuples. */
export function record(name, fields, { defaults = [], distinct = false } = {}) {
  class Named extends Record {}
  const first = fields.length - defaults.length;
  function make(...given) {
    if (given.length > fields.length) throw new TypeError(`${name} has only ${fields.length} fields`);
    const made = new Named();
    for (let i = 0; i < fields.length; i++) {
      if (given[i] === undefined && (given[i] = defaults[i - first]) === undefined)
        throw new TypeError(`${name} needs ${fields[i]}`);
      made[fields[i]] = given[i];
    }
    made[ITEMS] = given;
    return made;
  }
  Object.assign(make, { prototype: Named.prototype, fields, kind: distinct ? name : "" });
  Named.prototype[TYPE] = make;
  return make;
}

export const replace = (named, changes) =>
  named[TYPE](...named[TYPE].fields.map((field) => (field in changes ? changes[field] : named[field])));

const isTuple = (value) => Array.isArray(value) || value instanceof Record;
const isNumber = (value) => typeof value === "number" || typeof value === "boolean";
const kindOf = (tuple) => tuple[TYPE]?.kind ?? "";

/** A text that two values share exactly if they are equal. */
export function key(value) {
  if (isNumber(value)) return String(+value);
  if (value instanceof Record) return (value[KEY] ??= `${kindOf(value)}(${value[ITEMS].map(key)})`);
  if (Array.isArray(value)) return `(${value.map(key)})`;
  return value instanceof FrozenSet ? `{${[...value.byKey.keys()].sort()}}` : JSON.stringify(value);
}

class FrozenSet {
  constructor(items) {
    this.byKey = new Map();
    for (const item of items) if (!this.byKey.has(key(item))) this.byKey.set(key(item), item);
  }

  [Symbol.iterator]() {
    return this.byKey.values();
  }
}

class Dict extends FrozenSet {
  constructor(pairs) {
    super(pairs.map(([name]) => name));
    this.values = new Map(pairs.map(([name, value]) => [key(name), value]));
  }
}

export const set = (items = []) => new FrozenSet(list(items));
export const dict = (pairs) => new Dict(pairs);

/** The items of anything that a loop can go through. */
export const list = (items = []) => (Array.isArray(items) ? items : (items[ITEMS] ?? [...items]));
export const len = (items) => (items instanceof FrozenSet ? items.byKey.size : list(items).length);

export function truthy(value) {
  return isTuple(value) || value instanceof FrozenSet ? len(value) > 0 : Boolean(value);
}

export const and = (value, next) => (truthy(value) ? next() : value);
export const or = (value, next) => (truthy(value) ? value : next());

export function equal(a, b) {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object") return isNumber(a) && isNumber(b) && +a === +b;
  if (a instanceof FrozenSet && b instanceof FrozenSet) return key(a) === key(b);
  if (!isTuple(a) || !isTuple(b) || kindOf(a) !== kindOf(b)) return false;
  const [these, those] = [list(a), list(b)];
  return these.length === those.length && these.every((item, i) => equal(item, those[i]));
}

/** Tuples are ordered by the first items that differ, and then by length. */
function compare(a, b) {
  if (isTuple(a) && isTuple(b)) {
    const [these, those] = [list(a), list(b)];
    const at = these.findIndex((item, i) => i >= those.length || !equal(item, those[i]));
    return at < 0 || at >= those.length ? these.length - those.length : compare(these[at], those[at]);
  }
  if (isNumber(a) && isNumber(b)) return a - b;
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : +(a > b);
  // Sets have no total order. NaN is neither less nor greater.
  if (a instanceof FrozenSet && b instanceof FrozenSet) {
    const [isWithin, holds] = [len(minus(a, b)) === 0, len(minus(b, a)) === 0];
    return isWithin || holds ? holds - isWithin : NaN;
  }
  throw new TypeError("these values have no order");
}

export const less = (a, b) => compare(a, b) < 0;
export const atMost = (a, b) => compare(a, b) <= 0;

export function contains(items, item) {
  if (items instanceof FrozenSet) return items.byKey.has(key(item));
  return typeof items === "string" ? items.includes(item) : list(items).some((other) => equal(other, item));
}

function exact(number) {
  if (!Number.isSafeInteger(number)) throw new RangeError("a number is too large, or is divided by zero");
  return number + 0;
}

export const plus = (a, b) => (isTuple(a) ? [...a, ...b] : isNumber(a) ? exact(a + b) : a + b);
export const minus = (a, b) => (isNumber(a) ? exact(a - b) : set(list(a).filter((it) => !contains(b, it))));

export function times(a, b) {
  if (isNumber(a) && isNumber(b)) return exact(a * b);
  const [items, count] = isNumber(a) ? [b, Math.max(a, 0)] : [a, Math.max(b, 0)];
  return typeof items === "string" ? items.repeat(count) : range(count).flatMap(() => list(items));
}

/** The rest has the sign of the divisor, and the quotient is rounded down. */
export const mod = (a, b) => exact(a % b) + (a % b !== 0 && a < 0 !== b < 0 ? b : 0);
export const div = (a, b) => exact((a - mod(a, b)) / b);

function bitwise(a, b, operate) {
  const result = Number(operate(BigInt(a), BigInt(b)));
  return typeof a === "boolean" && typeof b === "boolean" ? result === 1 : result;
}

export const union = (a, b) => (isNumber(a) ? bitwise(a, b, (x, y) => x | y) : set([...a, ...b]));
export const common = (a, b) => (isNumber(a) ? bitwise(a, b, (x, y) => x & y) : minus(a, minus(a, b)));

export function at(items, index) {
  const item = items instanceof Dict ? items.values.get(key(index)) : list(items).at(+index);
  if (item === undefined) throw new RangeError(`there is no item at ${key(index)}`);
  return item;
}

export function slice(items, from, to, step) {
  const [all, way] = [list(items), +(step ?? 1)];
  const [lowest, highest] = way > 0 ? [0, all.length] : [-1, all.length - 1];
  const within = (end, otherwise) =>
    end === null ? otherwise : Math.min(Math.max(end < 0 ? end + all.length : end, lowest), highest);
  const ends = way > 0 ? [within(from, 0), within(to, highest)] : [within(from, highest), within(to, -1)];
  const part = range(...ends, way).map((i) => all[i]);
  return typeof items === "string" ? part.join("") : part;
}

export const count = (items, item) => list(items).filter((other) => equal(other, item)).length;

export function index(items, item) {
  const found = list(items).findIndex((other) => equal(other, item));
  if (found < 0) throw new RangeError(`${key(item)} is not among the items`);
  return found;
}

export function range(...ends) {
  const [from, to, step = 1] = ends.length === 1 ? [0, ...ends] : ends;
  return Array.from({ length: Math.max(exact(Math.ceil((to - from) / step)), 0) }, (_, i) => from + i * step);
}

export const int = (value = 0) => exact(Number(value));
export const any = (items) => list(items).some(truthy);
export const all = (items) => list(items).every(truthy);
export const sum = (items, start = 0) => list(items).reduce(plus, start);
export const sorted = (items) => list(items).toSorted(compare);
export const reversed = (items) => list(items).toReversed();
export const enumerate = (items, start = 0) => list(items).map((item, i) => [start + i, item]);
export const map = (change, items) => list(items).map((item) => change(item));
export const pairwise = (items) => zip(items, list(items).slice(1));

export function zip(...rows) {
  const lists = rows.map((row) => list(row));
  const shortest = lists.length > 0 ? Math.min(...lists.map(len)) : 0;
  return range(shortest).map((i) => lists.map((row) => row[i]));
}

function extreme(items, options, isBetter) {
  const [some, by] = [list(items), options.key ?? ((item) => item)];
  if (some.length === 0 && "default" in options) return options.default;
  return some.reduce((best, item) => (isBetter(by(item), by(best)) ? item : best));
}

export const min = (items, options = {}) => extreme(items, options, less);
export const max = (items, options = {}) => extreme(items, options, (a, b) => less(b, a));

export function next(items, ...otherwise) {
  for (const item of items) return item;
  return at(otherwise, 0);
}

const IS = {
  bool: (value) => typeof value === "boolean",
  int: isNumber,
  str: (value) => typeof value === "string",
  tuple: isTuple,
  object: () => true,
};

/** A built-in type is given by its name. */
export function isinstance(value, kind) {
  if (Array.isArray(kind)) return kind.some((one) => isinstance(value, one));
  return typeof kind === "string" ? IS[kind](value) : value instanceof kind;
}

export const are_distinct = (items) => len(set(items)) === len(list(items));

export const no_two = (clash, items) =>
  !list(items).some((one, i, all) => all.some((other, j) => i !== j && truthy(clash(one, other))));

export const remove_one = (items, item) =>
  contains(items, item) ? list(items).toSpliced(index(items, item), 1) : items;

export const replace_one = (items, old, fresh) =>
  contains(items, old) ? sorted(list(items).with(index(items, old), fresh)) : items;

const searched = new WeakMap();

/** Whether any move passes the test. A rule asks this anew for each move that it judges, so it is kept. */
export function exists(test, candidates, asked, position) {
  const question = [test, ...("test" in asked ? asked : [asked])];
  if (!searched.has(position)) searched.set(position, []);
  const known = searched.get(position).find((it) => question.every((part, i) => part === it.question[i]));
  if (known) return known.answer;
  let answer = false;
  for (const move of candidates(asked, position)) if ((answer = truthy(test(asked, position, move)))) break;
  searched.get(position).push({ question, answer });
  return answer;
}
