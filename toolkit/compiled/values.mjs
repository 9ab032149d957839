// Python's values, where JavaScript has none like them, and how they are compared.
// A tuple is a plain array, a named tuple a Record, and None is null. A number past 2**53 is a BigInt.

const ITEMS = Symbol("items");
const KEY = Symbol("key");
export const TYPE = Symbol("type");

export function fail(message) {
  throw new TypeError(message);
}

export class Record {
  [Symbol.iterator]() {
    return this[ITEMS][Symbol.iterator]();
  }
}

class Sequence extends Array {
  static [Symbol.species] = Array;
}
export class List extends Sequence {}
export class Range extends Sequence {}
/** The keys, values or items of a dictionary. */
export class View extends Sequence {}

/** Makes a named tuple's constructor. Values of a `distinct` one equal no other tuples. */
export function record(name, fields, distinct = false) {
  class Named extends Record {}
  function make(...given) {
    if (given.length > fields.length) fail(`${name} has only ${fields.length} fields`);
    const [made, first] = [new Named(), fields.length - make.defaults.length];
    for (let i = 0; i < fields.length; i++) {
      if (given[i] === undefined && (given[i] = make.defaults[i - first]) === undefined) fail(`${name} needs ${fields[i]}`);
      made[fields[i]] = given[i];
    }
    made[ITEMS] = given;
    return made;
  }
  Object.defineProperty(make, "name", { value: name });
  Object.assign(make, { prototype: Named.prototype, fields, parameters: fields, defaults: [], kind: distinct ? name : "" });
  Named.prototype[TYPE] = make;
  return make;
}

/** Gives a named tuple what its class has beside the fields. */
export function describe(type, { defaults = [], constants = {}, methods = {}, properties = {} }) {
  type.defaults = defaults;
  const define = (name, get) => Object.defineProperty(type.prototype, name, { get() { return get(this); } });
  for (const [name, value] of Object.entries(constants)) define(name, () => value);
  for (const [name, property] of Object.entries(properties)) define(name, property);
  for (const [name, method] of Object.entries(methods))
    define(name, (self) => Object.assign((...given) => method(self, ...given), { parameters: method.parameters?.slice(1) }));
}

export const isNumber = (value) => typeof value === "number" || typeof value === "boolean" || typeof value === "bigint";
export const isTuple = (value) => (Array.isArray(value) ? value.constructor === Array : value instanceof Record);
export const isSequence = (value) => isTuple(value) || value instanceof List;
const kindOf = (tuple) => tuple[TYPE]?.kind ?? "";

/** The items of anything that a loop can go through. Nobody may change the array. */
export function items(value) {
  if (Array.isArray(value)) return value;
  return value instanceof Record ? value[ITEMS] : [...value];
}

/** A text that two values share exactly if they are equal. */
export function key(value) {
  if (typeof value === "string" || value === null) return JSON.stringify(value);
  if (isNumber(value)) return String(typeof value === "bigint" ? value : +value);
  if (value instanceof Record) return (value[KEY] ??= `${kindOf(value)}(${value[ITEMS].map(key)})`);
  if (isTuple(value)) return `(${value.map(key)})`;
  if (value instanceof Items && value.isFrozen) return `{${[...value.byKey.keys()].sort()}}`;
  return typeof value === "function" ? `<${value.name}>` : fail("what can be changed is no key, and no item of a set");
}

/** A set, which a loop goes through in sorted order. */
export class Items {
  constructor(some, isFrozen) {
    [this.byKey, this.isFrozen] = [new Map(), isFrozen];
    for (const item of some instanceof Items ? some.byKey.values() : some) this.add(item);
  }

  add(item) {
    const name = key(item);
    if (!this.byKey.has(name)) this.byKey.set(name, item);
    this.sorted = undefined;
  }

  /** A set may be looked for as if it were frozen. */
  has(item) {
    return this.byKey.has(key(item instanceof Items && !item.isFrozen ? new Items(item, true) : item));
  }

  delete(item) {
    this.byKey.delete(key(item instanceof Items ? new Items(item, true) : item));
    this.sorted = undefined;
  }

  [Symbol.iterator]() {
    return (this.sorted ??= [...this.byKey.values()].sort(inOrder))[Symbol.iterator]();
  }
}

export class Dict {
  pairs = new Map();

  set(name, value) {
    this.pairs.set(key(name), [this.pairs.get(key(name))?.[0] ?? name, value]);
  }

  *[Symbol.iterator]() {
    for (const [name] of this.pairs.values()) yield name;
  }
}

export function equal(a, b) {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return isNumber(a) && isNumber(b) && a == b;
  if (a instanceof Items) return b instanceof Items && a.byKey.size === b.byKey.size && isWithin(a, b);
  if (a instanceof Dict) {
    const agrees = ([name, [, value]]) => b.pairs.has(name) && equal(value, b.pairs.get(name)[1]);
    return b instanceof Dict && a.pairs.size === b.pairs.size && [...a.pairs].every(agrees);
  }
  if (isTuple(a) ? !isTuple(b) || kindOf(a) !== kindOf(b) : !Array.isArray(a) || a.constructor !== b.constructor) return false;
  const [these, those] = [items(a), items(b)];
  return these.length === those.length && these.every((item, i) => equal(item, those[i]));
}

const isWithin = (a, b) => [...a.byKey.keys()].every((name) => b.byKey.has(name));

/** Sequences are ordered by the first items that differ, and then by length. */
function byItems(these, those, order) {
  const at = these.findIndex((item, i) => i >= those.length || !equal(item, those[i]));
  return at < 0 || at >= those.length ? these.length - those.length : order(these[at], those[at]);
}

const codePoints = (text) => Array.from(text, (it) => it.codePointAt(0));

/** Below 0 if `a` is less. Of two sets neither need be less, and then it is NaN. */
export function compare(a, b) {
  if (isNumber(a) && isNumber(b)) return a < b ? -1 : +(a > b);
  if (typeof a === "string" && typeof b === "string") return byItems(codePoints(a), codePoints(b), compare);
  if (isSequence(a) && isSequence(b) && isTuple(a) === isTuple(b)) return byItems(items(a), items(b), compare);
  if (!(a instanceof Items && b instanceof Items)) fail("these values have no order");
  const [isLess, isMore] = [isWithin(a, b), isWithin(b, a)];
  return isLess || isMore ? isMore - isLess : NaN;
}

/** Orders all that a set can hold, as `sort_key` of regelwerk/language/runtime.py does. */
function inOrder(a, b) {
  const rank = (it) => [it === null, isNumber(it), typeof it === "string", isTuple(it), it instanceof Items, true].indexOf(true);
  if (rank(a) !== rank(b) || a === null) return rank(a) - rank(b);
  if (typeof a === "function") return compare(a.name, b.name);
  if (typeof a !== "object") return compare(a, b);
  return (isTuple(a) && compare(kindOf(a), kindOf(b))) || byItems(items(a), items(b), inOrder);
}
