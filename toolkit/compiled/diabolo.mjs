// Joins Diabolo's compiled rules to the notation and the board files that are written by hand.

import { makeBoard } from "../javascript/diabolo/board.mjs";
import { contentOf } from "../javascript/diabolo/boards.mjs";
import { COLOURS, isGreen } from "../javascript/diabolo/geometry.mjs";
import { formatAction, formatPosition, parseAction, parsePosition } from "../javascript/diabolo/notation.mjs";
import { InputError, demand } from "../javascript/errors.mjs";
import { boardFiles } from "./boards.mjs";
import * as py from "./python.mjs";

const CENTRE_RING = 27;

export function notationFor(rules) {
  const { Board, Field, Move, Pass, Put, Roll, Shift } = rules.types;
  const [BOARD_FILES, NOWHERE] = [boardFiles(rules, makeBoard, contentOf), Field(-1, 0)];
  const ENDS = { start: Field(0, 0), centre: Field(CENTRE_RING, 0) };
  const field = (name) => ENDS[name] ?? Field(name.charCodeAt(0) - 96, Number(name.slice(1)));
  const fields = (names) => [...py.sorted(names.map(field))];
  const named = ({ ring, number }) => (number ? String.fromCharCode(96 + ring) + number : ring ? "centre" : "start");
  const boardValues = new WeakMap();

  function boardValue(board) {
    const links = [...board.fields].flatMap(([name, { inward }]) => (inward ? [[field(name), field(inward)]] : []));
    const names = [...board.fields.keys()];
    const sizes = py.range(CENTRE_RING + 1).map((ring) => board.rings[ring - 1]?.length ?? 0);
    const [gates, inward] = [COLOURS.map((colour) => fields(board.entries[colour])), py.dict(links)];
    const made = Board(
      board.name,
      sizes,
      py.frozenset(fields([...names, ...Object.keys(ENDS)])),
      py.frozenset(fields(names.filter((name) => isGreen(board, name)))),
      py.frozenset(links),
      py.frozenset(gates.flatMap((some, seat) => some.map((it) => [seat, it]))),
      board.figures,
      board.stones,
      gates,
      sizes.map((size, ring) => py.range(size + 1).map((number) => py.get(inward, Field(ring, number), NOWHERE))),
    );
    return rules.board_in_play(made);
  }

  function positionValue({ players, bridges, barriers, crossed, turn, next }) {
    const seated = COLOURS.map((colour) => players.find((player) => player.colour === colour));
    const thrown = next.startsWith("move") ? Number(next[4]) : 0;
    return [
      seated.map((player) => fields(player?.figures ?? [])),
      fields([...bridges, ...barriers]),
      seated.map((player) => player?.hand ?? 0),
      fields(crossed),
      COLOURS.indexOf(turn),
      thrown ? "move" : next,
      thrown,
    ];
  }

  function actionValue({ kind, pips = 0, fields: path, from, to }) {
    if (kind === "path") return Move(path.map(field));
    return kind === "roll" ? Roll(pips) : kind === "pass" ? Pass() : from ? Shift(field(from), field(to)) : Put(field(to));
  }

  function action({ kind, path, source, target, throw: pips }) {
    if (kind === "move") return { kind: "path", fields: path.map(named) };
    if (kind === "roll" || kind === "pass") return kind === "roll" ? { kind, pips } : { kind };
    return { kind, ...(kind === "shift" && { from: named(source) }), to: named(target) };
  }

  function table(readings, _, chosen = Object.keys(BOARD_FILES.shipped)[0]) {
    const board = typeof chosen === "string" ? BOARD_FILES.named(chosen) : chosen;
    if (!(board?.fields instanceof Map)) throw new InputError("board must be a name, or come from BOARD_FILES.make");
    if (!boardValues.has(board)) boardValues.set(board, boardValue(board));
    const { figures, stones } = boardValues.get(board);

    const position = (value) => ({
      players: COLOURS.flatMap((colour, seat) =>
        value.figures[seat].length > 0 ? { colour, figures: value.figures[seat].map(named), hand: value.hands[seat] } : [],
      ),
      bridges: value.stones.map(named).filter((stone) => isGreen(board, stone)),
      barriers: value.stones.map(named).filter((stone) => !isGreen(board, stone)),
      crossed: value.crossed.map(named),
      turn: COLOURS[value.turn],
      next: value.phase + (value.throw || ""),
    });

    function parsed(text) {
      const read = parsePosition({ ...board, stones }, text, Math.max(6, ...rules.faces(setting)));
      for (const player of read.players) demand(player.figures.length > 0, `${player.colour} has no figure`);
      for (const it of read.bridges) demand(isGreen(board, it), `the bridge on ${it} is not on a green field`);
      for (const it of read.barriers) demand(!isGreen(board, it), `the barrier on ${it} is on a green field`);
      return read;
    }

    const setting = rules.Setting(readings, boardValues.get(board));
    return { setting, position, parsePosition: parsed, more: { board, dealt: { figures, stones }, faces: rules.faces(setting) } };
  }

  return { BOARD_FILES, formatPosition, parseAction, formatAction, positionValue, actionValue, action, table };
}
