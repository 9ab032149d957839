// The values of a type with bounds. A domain is plain data: its `kind`, and what a Domain of
// regelwerk/language/domains.py has.

import { Items, Record, compare, equal, isTuple, items } from "./values.mjs";

export const make = ({ type }, parts) => (type ? type(...parts) : parts);

const upTo = (low, high) => Array.from({ length: high - low + 1 }, (_, i) => low + i);
const grown = (sofar, choices, join) => sofar.flatMap((some) => choices.map((it) => join(some, it)));

/** All values of a domain. */
export function valuesOf(domain) {
  switch (domain.kind) {
    case "integers":
      return upTo(domain.low, domain.high);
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
    case "paths":
      return upTo(domain.least, domain.most).flatMap((n) => valuesOf({ kind: "tuples", parts: Array(n).fill(domain.item) }));
    default: {
      const each = valuesOf(domain.item).map((it) => [it]);
      const steps = domain.kind === "sets" ? each.map((it) => [[], it]) : Array(domain.most).fill([[], ...each]);
      const some = steps.reduce((all, choices) => grown(all, choices, (one, more) => [...one, ...more]), [[]]);
      const made = some.map((it) => (domain.kind === "sets" ? new Items(it, true) : it.toSorted(compare)));
      return [...new Items(made, true).byKey.values()];
    }
  }
}

export function isOf(domain, value) {
  const { kind, parts, item } = domain;
  if (kind === "integers") return /^(number|bigint)$/.test(typeof value) && domain.low <= value && value <= domain.high;
  if (kind === "booleans") return typeof value === "boolean";
  if (kind === "literals") return domain.options.includes(value);
  if (kind === "union") return parts.some((part) => isOf(part, value));
  if (kind === "sets") return value instanceof Items && value.isFrozen && [...value.byKey.values()].every((it) => isOf(item, it));
  if (domain.type ? !(value instanceof domain.type) : !isTuple(value) || value instanceof Record) return false;
  const some = items(value);
  if (kind === "tuples") return some.length === parts.length && parts.every((part, i) => isOf(part, some[i]));
  const fits = (domain.least ?? 0) <= some.length && some.length <= domain.most && some.every((it) => isOf(item, it));
  return fits && (kind === "paths" || equal(some, some.toSorted(compare)));
}
