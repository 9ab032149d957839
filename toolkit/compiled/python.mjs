// Python's operators, functions and methods, as far as the language of rules has them. Where Python raises an
// error, these throw one.

import { InvalidError, MalformedError } from "../javascript/errors.mjs";
import { nearest as nearestOf, oneOf, quote, tidy } from "../javascript/text.mjs";
import { isOf } from "./domains.mjs";
import * as values from "./values.mjs";

const { Dict, Items, List, Range, Record, TYPE, View, compare, fail, isNumber, isSequence, isTuple, items: itemsOf } = values;
export const record = values.record;
export const describe = values.describe;
export const equal = values.equal;
export const key = values.key;

const MOST_ROUNDS = 50000;
const isText = (value) => typeof value === "string";
const isPlain = (value) => Array.isArray(value) || value instanceof Record;
const sameSort = (model, some) => (model instanceof List ? List.from(some) : model instanceof Range ? Range.from(some) : some);

// Names, calls and errors.

export const bound = (value) => (value === undefined ? fail("a name is read before it has a value") : value);
export const taking = (parameters, call) => Object.assign(call, { parameters });
export const within = (domain) => (value) => isOf(domain, value);

export function error(kind, message = "") {
  const Failure = { MalformedText: MalformedError, InvalidPosition: InvalidError, InvalidBoard: InvalidError }[kind];
  return Failure ? new Failure(message) : new Error(`${kind}: ${message}`);
}

export function rounds(place) {
  let count = 0;
  return () => ++count <= MOST_ROUNDS || fail(`${place}: this loop has not ended after 50,000 rounds`);
}

/** Calls with keywords. A function whose `keywords` is true gets them as `this`. */
export function call(called, given, named) {
  if (called.keywords) return called.apply({ ...named, keyword: true }, given);
  const all = [...given];
  for (const [name, value] of Object.entries(named)) {
    const at = called.parameters.indexOf(name);
    all[at < given.length ? fail(`${name} is no further parameter`) : at] = value;
  }
  return called(...all);
}
const withKeywords = (called) => Object.assign(called, { keywords: true });

export function field(owner, name) {
  if (owner instanceof Record && name in owner && name !== "constructor") return owner[name];
  if (owner instanceof Record && name === "_replace") return withKeywords(function () { const { keyword, ...changes } = this; return replace(owner, changes); });
  if (Object.getPrototypeOf(owner) === Object.prototype && name in owner) return owner[name];
  const method = (isText(owner) ? OF_TEXT : owner instanceof Dict ? OF_DICTS : isPlain(owner) ? { count, index } : {})[name];
  return method ? (...given) => method(owner, ...given) : fail(`this value has no ${name}`);
}

export function replace(named, changes) {
  const { fields } = named[TYPE];
  if (Object.keys(changes).some((it) => !fields.includes(it))) fail("it has no such field");
  return named[TYPE](...fields.map((it) => (Object.hasOwn(changes, it) ? changes[it] : named[it])));
}

/** The values for the names of a target, in one row. `outline` has 0 for a name, and "*" for a starred one. */
export function unpack(value, outline) {
  const [parts, some] = [Array.isArray(outline) ? outline : Array(outline).fill(0), itemsOf(value)];
  const [star, spare] = [parts.indexOf("*"), some.length - parts.length];
  if (star < 0 ? spare !== 0 : spare < -1) fail(`there are ${some.length} values for ${parts.length} names`);
  if (!Array.isArray(outline)) return [...some];
  const row = star < 0 ? some : some.toSpliced(star, spare + 1, List.from(some.slice(star, star + spare + 1)));
  return parts.flatMap((part, i) => (part === 0 || part === "*" ? [row[i]] : unpack(row[i], part)));
}

export function* unpacking(some, outline) {
  for (const item of some) yield unpack(item, outline);
}

// Collections.

export const iterable = (value) => (value[Symbol.iterator] ? value : fail("this cannot be gone through"));
export const tuple = (some = []) => (some.constructor === Array ? some : [...some]);
export const list = (some = []) => List.from(iterable(some));
export const set = (some = []) => new Items(some, false);
export const frozenset = (some = []) => new Items(some, true);
export const in_order = (some) => some;
export const entries = (table) => table.pairs.values();

export function dict(pairs = []) {
  const made = new Dict();
  for (const pair of pairs instanceof Dict ? entries(pairs) : pairs) made.set(...unpack(pair, 2));
  return made;
}

export function len(some) {
  if (some instanceof Items || some instanceof Dict) return (some.byKey ?? some.pairs).size;
  return isPlain(some) || isText(some) ? itemsOf(some).length : fail("this has no length");
}

export function truthy(value) {
  return isPlain(value) || value instanceof Items || value instanceof Dict ? len(value) > 0 : Boolean(value);
}
export const bool = (value) => truthy(value);
export const and = (value, next) => (truthy(value) ? next() : value);
export const or = (value, next) => (truthy(value) ? value : next());

export function some(all, test) {
  for (const item of all) if (test(item)) return true;
  return false;
}
export const every = (all, test) => !some(all, (item) => !test(item));
export const any = (all) => some(all, truthy);
export const all = (each) => every(each, truthy);

export const less = (a, b) => compare(a, b) < 0;
export const atMost = (a, b) => compare(a, b) <= 0;
export const greater = (a, b) => compare(a, b) > 0;
export const atLeast = (a, b) => compare(a, b) >= 0;

export function isIn(item, among) {
  if (among instanceof Items) return among.has(item);
  if (among instanceof Dict) return among.pairs.has(key(item));
  return isText(among) ? among.includes(text(item)) : some(among, (other) => equal(other, item));
}

/** The place of an index, which may count from the end. */
function placeOf(row, index) {
  const place = number(index) < 0 ? row.length + Number(index) : Number(index);
  return place >= 0 && place < row.length ? place : fail(`there is no item at ${index}`);
}
const rowOf = (some) => ((isPlain(some) && !(some instanceof View)) || isText(some) ? itemsOf(some) : fail("this has no indices"));

export function at(some, index) {
  if (some instanceof Dict) return (some.pairs.get(key(index)) ?? fail(`there is no key ${key(index)}`))[1];
  const row = rowOf(some);
  return row[placeOf(row, index)];
}

export function slice(some, from, to, step = null) {
  const [row, way] = [rowOf(some), Number(number(step ?? 1))];
  const [lowest, highest] = way > 0 ? [0, row.length] : [-1, row.length - 1];
  const inside = (end, otherwise) =>
    end === null ? otherwise : Math.min(Math.max(number(end) < 0 ? Number(end) + row.length : Number(end), lowest), highest);
  const ends = way > 0 ? [inside(from, 0), inside(to, highest)] : [inside(from, highest), inside(to, -1)];
  const part = range(...ends, way).map((i) => row[i]);
  return isText(some) ? part.join("") : sameSort(some, part);
}

export function count(some, item) {
  if (isText(some)) return text(item) === "" ? len(some) + 1 : some.split(item).length - 1;
  return rowOf(some).filter((other) => equal(other, item)).length;
}

export function index(some, item) {
  const found = isText(some) ? some.indexOf(text(item)) : rowOf(some).findIndex((other) => equal(other, item));
  if (found < 0) fail("it is not among the items");
  return isText(some) ? len(some.slice(0, found)) : found;
}

export const get = (table, name, otherwise = null) => (isIn(name, table) ? at(table, name) : otherwise);
export const keys = (table) => View.from(table);
export const items = (table) => View.from(entries(table), (pair) => [...pair]);
const valuesIn = (table) => View.from(entries(table), ([, value]) => value);
const OF_DICTS = { get, keys, items, values: valuesIn };

// Changes in place. Each but `pop` gives None.

const asList = (some) => (some instanceof List ? some : fail("only a list can be changed so"));
const asSet = (some) => (some instanceof Items && !some.isFrozen ? some : fail("only a set can be changed so"));
const changing = (change) => (some, item) => (change(some, item), null);

export const append = changing((some, item) => asList(some).push(item));
export const extend = changing((some, more) => [...more].forEach(append.bind(null, asList(some))));
export const add = changing((some, item) => asSet(some).add(item));
export const discard = changing((some, item) => asSet(some).delete(item));
export const remove = changing((some, item) =>
  some instanceof List ? some.splice(index(some, item), 1) : asSet(some).has(item) ? some.delete(item) : fail("it is not in the set"),
);

export function pop(some, ...given) {
  if (some instanceof List && given.length < 2) return some.splice(placeOf(some, given.length ? given[0] : -1), 1)[0];
  if (some instanceof Dict && given.length > 0) {
    const value = given.length > 1 ? get(some, ...given) : at(some, given[0]);
    some.pairs.delete(key(given[0]));
    return value;
  }
  const least = given.length === 0 ? at(tuple(asSet(some)), 0) : fail("pop does not take these arguments");
  some.delete(least);
  return least;
}

/** `some[index] = value`. Python works the value out first. */
export function put(value, some, index) {
  if (some instanceof Dict) some.set(index, value);
  else some[placeOf(asList(some), index)] = value;
}

/** `old += more`, and the like. */
export function change(old, operator, more) {
  return old instanceof List && operator === plus ? List.from([...old, ...more]) : operator(old, more);
}

export function changeAt(some, index, operator, more) {
  put(change(at(some, index), operator, more()), some, index);
}

// Numbers.

const number = (value) => (isNumber(value) ? value : fail("this is no number"));
const text = (value) => (isText(value) ? value : fail("this is no word"));
const smallest = (big) => (big >= -Number.MAX_SAFE_INTEGER && big <= Number.MAX_SAFE_INTEGER ? Number(big) : big);

/** Counts with JavaScript's own numbers, as far as they are exact. */
function exactly(a, b, operate) {
  if (typeof number(a) !== "bigint" && typeof number(b) !== "bigint") {
    const result = operate(+a, +b);
    if (Number.isSafeInteger(result)) return result + 0;
  }
  return smallest(operate(BigInt(a), BigInt(number(b))));
}

export function plus(a, b) {
  if (isSequence(a) && isSequence(b) && isTuple(a) === isTuple(b)) return sameSort(a, [...a, ...b]);
  return isText(a) ? a + text(b) : exactly(a, b, (x, y) => x + y);
}

const areSets = (a, b) => a instanceof Items && b instanceof Items;
const kept = (a, test) => new Items([...a.byKey.values()].filter(test), a.isFrozen);

export const minus = (a, b) => (areSets(a, b) ? kept(a, (it) => !b.has(it)) : exactly(a, b, (x, y) => x - y));

export function times(a, b) {
  if (isNumber(a) === isNumber(b)) return exactly(a, b, (x, y) => x * y);
  const [some, count] = isNumber(a) ? [b, Math.max(Number(a), 0)] : [a, Math.max(Number(b), 0)];
  if (isText(some)) return some.repeat(count);
  return isSequence(some) ? sameSort(some, range(count).flatMap(() => tuple(some))) : fail("this cannot be repeated");
}

/** The rest has the sign of the divisor, and the quotient is rounded down. */
export const mod = (a, b) => exactly(a, b, (x, y) => (x % y != 0 && x < 0 !== y < 0 ? (x % y) + y : x % y));
export const div = (a, b) => exactly(minus(a, mod(a, b)), b, (x, y) => x / y);
export const divmod = (a, b) => [div(a, b), mod(a, b)];
export const abs = (value) => (number(value) < 0 ? minus(0, value) : plus(0, value));

const areTruths = (a, b) => (typeof a === "boolean" && typeof b === "boolean") || fail("| and & do not take these");

export function union(a, b) {
  if (areSets(a, b)) return new Items([...a.byKey.values(), ...b.byKey.values()], a.isFrozen);
  if (a instanceof Dict && b instanceof Dict) return dict([...entries(a), ...entries(b)]);
  return [a, b].flat().every((it) => typeof it === "function") ? [a, b].flat() : areTruths(a, b) && (a || b);
}
export const common = (a, b) => (areSets(a, b) ? kept(a, (it) => b.has(it)) : areTruths(a, b) && a && b);

export function range(...ends) {
  const [from, to, step = 1] = (ends.length === 1 ? [0, ...ends] : ends).map((it) => Number(number(it)));
  const length = step === 0 ? fail("a range has no step of 0") : Math.max(Math.ceil((to - from) / step), 0);
  return Range.from({ length }, (_, i) => from + i * step);
}

export function int(value) {
  if (!isText(value)) return plus(0, value);
  // The digits of each script follow each other, from 0 to 9.
  const digit = (point) => (isdecimal(String.fromCodePoint(point - 1)) ? (digit(point - 1) + 1) % 10 : 0);
  const digits = strip(value).replace(/\p{Nd}/gu, (it) => digit(it.codePointAt(0)));
  return /^[+-]?\d+(_\d+)*$/.test(digits) ? smallest(BigInt(digits.replace(/[+_]/g, ""))) : fail("this is no number");
}

// Going through collections. An iterator works each item out only when it is asked for.

export const sum = withKeywords(function (some, start = this?.start ?? 0) {
  return isText(start) ? fail("words are joined with join") : tuple(some).reduce((a, b) => plus(a, b), start);
});

const keyOf = (options) => ((options?.keyword && options.key) || ((item) => item));

export const sorted = withKeywords(function (some) {
  const [by, way] = [keyOf(this), truthy(this?.reverse) ? -1 : 1];
  const keyed = tuple(some).map((item) => [by(item), item]);
  return List.from(keyed.toSorted((a, b) => way * compare(a[0], b[0])), ([, item]) => item);
});

function extreme(given, options, isBetter) {
  const [some, by, hasDefault] = [given.length > 1 ? given : tuple(given[0]), keyOf(options), options?.default !== undefined];
  if (hasDefault && given.length > 1) fail("several items take no default");
  if (some.length === 0) return hasDefault ? options.default : fail("there is no item");
  return some.map((item) => [by(item), item]).reduce((best, it) => (isBetter(it[0], best[0]) ? it : best))[1];
}
export const min = withKeywords(function (...given) { return extreme(given, this, less); });
export const max = withKeywords(function (...given) { return extreme(given, this, greater); });

function* each(some) {
  yield* some;
}

export const reversed = (some) => each([...(some instanceof Dict || some instanceof View ? some : rowOf(some))].reverse());

export const enumerate = withKeywords(function (some, start = this?.start ?? 0) {
  return (function* (at, all) {
    for (const item of all) yield [(at = plus(at, 1)) - 1, item];
  })(number(start), iterable(some));
});

export const zip = withKeywords(function (...rows) {
  return (function* (readers, isStrict) {
    while (readers.length > 0) {
      const row = [];
      for (const reader of readers) {
        const { done, value } = reader.next();
        if (done && isStrict && (row.length > 0 || readers.slice(1).some((it) => !it.next().done))) fail("the lengths differ");
        if (done) return;
        row.push(value);
      }
      yield row;
    }
  })(rows.map((it) => it[Symbol.iterator]()), truthy(this?.strict));
});

export const pairwise = (some) =>
  (function* (all, last) {
    for (const item of all) {
      if (last !== undefined) yield [last, item];
      last = item;
    }
  })(iterable(some));

export const product = withKeywords(function (...rows) {
  const all = number(this?.repeat ?? 1) < 0 ? fail("repeat is negative") : times(rows.map((it) => tuple(it)), this?.repeat ?? 1);
  return each(all.reduce((sofar, row) => sofar.flatMap((some) => row.map((it) => [...some, it])), [[]]));
});

function chosen(some, size, rest) {
  if (number(size) < 0) fail("the size is negative");
  return size == 0 ? [[]] : some.flatMap((it, i) => chosen(rest(some, i), size - 1, rest).map((more) => [it, ...more]));
}
export const combinations = (some, size) => each(chosen(tuple(some), size, (all, i) => all.slice(i + 1)));
export function permutations(some, size = null) {
  const all = tuple(some);
  return each(chosen(all, size ?? all.length, (left, i) => left.toSpliced(i, 1)));
}

export function next(some, ...otherwise) {
  const { done, value } = some.next();
  return done ? at(otherwise, 0) : value;
}

// Words.

const SPACE = "[\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]+";

export function str(value) {
  if (typeof value === "boolean" || value === null) return value === null ? "None" : value ? "True" : "False";
  return isText(value) ? value : String(number(value));
}
export const upper = (word) => word.toUpperCase();
export const lower = (word) => word.toLowerCase();
export const strip = (word) => word.replace(new RegExp(`^${SPACE}|${SPACE}$`, "g"), "");
export const isupper = (word) => /\p{Uppercase}/u.test(word) && !/[\p{Lowercase}\p{Lt}]/u.test(word);
export const islower = (word) => /\p{Lowercase}/u.test(word) && !/[\p{Uppercase}\p{Lt}]/u.test(word);
export const isalpha = (word) => /^\p{L}+$/u.test(word);
export const isdecimal = (word) => /^\p{Nd}+$/u.test(word);
export const startswith = (word, parts) => some(isTuple(parts) ? parts : [parts], (it) => word.startsWith(text(it)));
export const endswith = (word, parts) => some(isTuple(parts) ? parts : [parts], (it) => word.endsWith(text(it)));
export const join = (joint, words) => tuple(words).map(text).join(joint);
export const split = (word, joint) => List.from(word.split(text(joint) || fail("the joint is empty")));
const replaceIn = (word, old, fresh) => (text(old) ? word.split(old) : ["", ...word, ""]).join(text(fresh));
export function partition(word, joint) {
  const [first, ...rest] = split(word, joint);
  return [first, rest.length > 0 ? joint : "", rest.join(joint)];
}
const OF_TEXT = { upper, lower, strip, isupper, islower, isalpha, isdecimal, startswith, endswith, join, split, partition, count, index, replace: replaceIn };

// Types. A built-in one is the function that makes its values.

export const object = () => fail("object makes nothing");
const IS = new Map([
  [bool, (value) => typeof value === "boolean"],
  [int, isNumber],
  [str, isText],
  [tuple, isTuple],
  [list, (value) => value instanceof List],
  [range, (value) => value instanceof Range],
  [dict, (value) => value instanceof Dict],
  [set, (value) => value instanceof Items && !value.isFrozen],
  [frozenset, (value) => value instanceof Items && value.isFrozen],
  [object, () => true],
]);

export function isinstance(value, kind) {
  if (Array.isArray(kind)) return kind.some((one) => isinstance(value, one));
  return IS.has(kind) ? IS.get(kind)(value) : kind.fields ? value instanceof kind : fail("this is no type");
}
export const is_exactly = (value, kind) => isinstance(value, kind) && !(kind === tuple && value instanceof Record);

// The vocabulary.

export const plain = (words) => tidy(words);
export const quoted = (words) => quote(words);
export const choose = (what, typed, known) => oneOf(tidy(typed), tuple(known), what);
export const nearest = (name, known) => nearestOf(name, tuple(known)) ?? null;

export const are_distinct = taking(["items"], (some) => len(set((some = tuple(some)))) === some.length);
export const no_two = taking(["clash", "items"], (clash, all) => !some(permutations(all, 2), (pair) => truthy(clash(...pair))));
export const remove_one = taking(["items", "item"], (some, item) =>
  isIn(item, some) ? tuple(some).toSpliced(index(some, item), 1) : some,
);
export const replace_one = taking(["items", "old", "new"], (some, old, fresh) =>
  isIn(old, some) ? tuple(some).with(index(some, old), fresh).toSorted(compare) : some,
);
export const is_sorted = (some) => equal(list(some), sorted(some));

const searched = new WeakMap();

/** Whether any move passes the test. A rule asks this anew for each move that it judges, so it is kept. */
export function exists(test, candidates, asked, position) {
  const question = [test, ...asked];
  if (!searched.has(position)) searched.set(position, []);
  const known = searched.get(position).find((it) => question.every((part, i) => part === it.question[i]));
  if (known) return known.answer;
  const answer = some(candidates(asked, position), (move) => truthy(test(asked, position, move)));
  searched.get(position).push({ question, answer });
  return answer;
}
