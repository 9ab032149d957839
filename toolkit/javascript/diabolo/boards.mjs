// The boards of spec/diabolo/boards/, here so that a browser needs no files. A test keeps them equal.

import { UnsupportedError } from "../errors.mjs";
import { oneOf, tidy } from "../text.mjs";
import { makeBoard } from "./board.mjs";

/** @type {Readonly<Record<string, import("./board.mjs").Board>>} */
export const BOARDS = Object.freeze({
  labyrinth: makeBoard({
    format: 1,
    name: "labyrinth",
    rings: [
      "YYYYYYYYYY YYYYYYYYYY YYYYYYYYYY YYYYYYYYYY",
      "YYGYYYYYYY YYGYYYYYYY YYGYYYYYYY YYGYYYYYYY",
      "YYYYYYGY YYYYYYGY YYYYYYGY YYYYYYGY",
      "YGYYYY YGYYYY YGYYYY YGYYYY",
      "YYYG YYYG YYYG YYYG",
      "YY YY YY YY",
    ],
    inward: [
      "a6-b6",
      "a16-b16",
      "a26-b26",
      "a36-b36",
      "a3-b3",
      "a13-b13",
      "a23-b23",
      "a33-b33",
      "b1-c1",
      "b11-c9",
      "b21-c17",
      "b31-c25",
      "b8-c7",
      "b18-c15",
      "b28-c23",
      "b38-c31",
      "c5-d4",
      "c13-d10",
      "c21-d16",
      "c29-d22",
      "c2-d2",
      "c10-d8",
      "c18-d14",
      "c26-d20",
      "d1-e1",
      "d7-e5",
      "d13-e9",
      "d19-e13",
      "d5-e4",
      "d11-e8",
      "d17-e12",
      "d23-e16",
      "e3-f2",
      "e7-f4",
      "e11-f6",
      "e15-f8",
      "f1-centre",
      "f3-centre",
      "f5-centre",
      "f7-centre",
    ],
    entries: { red: ["a1"], blue: ["a11"], orange: ["a21"], violet: ["a31"] },
  }),
  mini: makeBoard({
    format: 1,
    name: "mini",
    figures: 2,
    stones: 2,
    rings: ["YYY YYY YYY YYY", "GYG GYG GYG GYG", "Y Y Y Y"],
    entries: { red: ["a1"], blue: ["a4"], orange: ["a7"], violet: ["a10"] },
  }),
  moat: makeBoard({
    format: 1,
    name: "moat",
    rings: [
      "YYYYYY YYYYYY YYYYYY YYYYYY",
      "GGGYGG GGGYGG GGGYGG GGGYGG",
      "YYYYYY YYYYYY YYYYYY YYYYYY",
      "GGG GGG GGG GGG",
      "YYY YYY YYY YYY",
      "Y Y Y Y",
    ],
    entries: { red: ["a1", "a2"], blue: ["a7", "a8"], orange: ["a13", "a14"], violet: ["a19", "a20"] },
  }),
});

/** @param {string} name */
export const shippedBoard = (name) =>
  BOARDS[oneOf(tidy(name), Object.keys(BOARDS), "board", UnsupportedError)];

/** @param {import("./board.mjs").Board} board */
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
