// A visitor's own Diabolo board, turned back into the content of its file.

import { BOARDS } from "../../toolkit/javascript/index.mjs";

/** @import { Board } from "../../toolkit/javascript/diabolo/board.mjs" */

/** @type {(board: Board) => boolean} */
export const isShipped = (board) => Object.values(BOARDS).includes(board);

/** @param {Board} board */
export function contentOf({ name, figures, stones, rings, fields, entries }) {
  const links = rings.flatMap((ring, number) => {
    const next = rings[number + 1] ?? ["centre"];
    return ring.map((from, i) => ({
      from,
      to: fields.get(from)?.inward,
      usual: next[Math.floor((i * next.length) / ring.length)],
    }));
  });
  const inward = links.filter(({ to }) => to).map(({ from, to }) => `${from}-${to}`);
  return {
    format: 1,
    name,
    figures,
    stones,
    rings: rings.map((ring) => ring.map((field) => (fields.get(field)?.green ? "G" : "Y")).join("")),
    ...(links.every(({ to, usual }) => to === usual) ? {} : { inward }),
    entries,
  };
}

/** @param {Board} board */
export function boardFile(board) {
  const { entries, ...rest } = contentOf(board);
  // JSON's numbers, strings and lists are TOML's too, but for one control character.
  /** @type {(table: object) => string} */
  const lines = (table) =>
    Object.entries(table)
      .map(([key, value]) => `${key} = ${JSON.stringify(value).replaceAll("\x7f", "\\u007f")}\n`)
      .join("");
  return `${lines(rest)}\n[entries]\n${lines(entries)}`;
}

/** @type {(board: Board) => string} */
export const boardFileName = ({ name }) =>
  `${
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 40) ?? "board"
  }.toml`;
