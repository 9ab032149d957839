// The boards of a compiled game: those that come with it, and those that are read from a file's content.

import { InvalidError, UnsupportedError } from "../javascript/errors.mjs";
import { oneOf, tidy } from "../javascript/text.mjs";
import * as py from "./python.mjs";

/** `read` makes a board of a file's content, and `contentOf` gives that back. */
export function boardFiles({ name, boards, isBoardSettled }, read, contentOf) {
  const shipped = Object.fromEntries(boards.map((content) => [content.name, read(content)]));
  const [usual] = Object.values(shipped);
  function shape(board) {
    return JSON.stringify({ ...contentOf(board), name: "" });
  }
  function make(content) {
    const board = read(content);
    if (!isBoardSettled) return board;
    if (shape(board) !== shape(usual)) throw new UnsupportedError(`${name} settles the board: it is ${usual.name}`);
    return usual;
  }
  const named = (typed) => shipped[oneOf(tidy(typed), Object.keys(shipped), "board", UnsupportedError)];
  return { shipped, named, make, contentOf, isSettled: isBoardSettled };
}

/** Reads TOML's values as a form of regelwerk/language/data.py describes them. */
function typed(form, value, name) {
  const isTable = typeof value === "object" && value !== null && !Array.isArray(value);
  const fits = {
    text: typeof value === "string",
    truth: typeof value === "boolean",
    number: Number.isInteger(value) && (form.low ?? value) <= value && value <= (form.high ?? value),
    choice: form.options?.includes(value),
    list: Array.isArray(value),
    table: isTable,
  };
  if (!fits[form.kind]) throw new InvalidError(`${name} is no such ${form.kind} as a board may have`);
  if (form.kind === "list") return (form.isSet ? py.frozenset : py.tuple)(value.map((it) => typed(form.item, it, name)));
  if (form.kind !== "table") return value;
  const keys = form.parts.map((it) => it.key);
  const given = new Map(Object.entries(value).map(([key, it]) => [oneOf(tidy(key), keys, `${name} key`, InvalidError), it]));
  const missing = keys.slice(0, form.required).find((key) => !given.has(key));
  if (missing) throw new InvalidError(`the ${name} key "${missing}" is missing`);
  return form.type(...form.parts.map((it) => (given.has(it.key) ? typed(it, given.get(it.key), it.key) : undefined)));
}

/** The boards of a game whose types say what a file holds. Each has its `value` for the rules. */
export function typedBoards(rules) {
  function read(content) {
    const { format, ...keys } = content;
    if (format !== 1) throw new InvalidError("a board file has format = 1");
    const file = typed(rules.boardForm, keys, "board");
    if (!file.name.trim()) throw new InvalidError("a board has a name");
    const board = rules.board_of?.(file) ?? file;
    return { name: file.name, content, value: rules.board_in_play?.(board) ?? board };
  }
  return boardFiles(rules, read, ({ content }) => content);
}
