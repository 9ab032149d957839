// Who plays, on which board, and under which readings.

import { PLAYERS, READINGS, boardFilesOf } from "../../javascript/games.mjs";
import { aside, filePicker, row, select } from "../dom.mjs";
import { begin, changed } from "../match.mjs";
import { openBoard } from "./files.mjs";

/** @import { Board, Options } from "../../javascript/game.mjs" */
/** @import { Child } from "../dom.mjs" */
/** @import { Session } from "../session.mjs" */

/** @type {(session: Session) => Child[]} */
export function seats(session) {
  const { game, table, called, computer } = session;
  const players = table.colours(session.position).map((colour) => {
    const others = computer.filter((other) => other !== colour);
    /** @type {(kind: string) => void} */
    const seat = (kind) => session.update({ computer: kind === "computer" ? [...others, colour] : others });
    const kind = computer.includes(colour) ? "computer" : "person";
    return select(`seat-${colour}`, called(colour), ["person", "computer"], kind, seat, called);
  });
  return [row(...players), ...(game.board ? boardAndSeating(session, game.board) : [])];
}

/** @type {(session: Session, board: Board) => Child[]} */
function boardAndSeating(session, board) {
  const { game, say, called, table } = session;
  /** @type {(changes: Options) => void} */
  const restart = (changes) => session.replace(begin(changed(game, changes)));
  const shipped = Object.values(boardFilesOf(game.name).shipped);
  const boards = [...new Set([...shipped, ...session.boards.values(), board])];
  const names = boards.map((one) =>
    shipped.includes(one) ? one.name : say("ownBoard", { name: one.name.slice(0, 30) }),
  );
  const [counts, colours] = [PLAYERS[game.name].map(String), table.colours(game.start)];
  return [
    row(
      select("players", say("players"), counts, String(game.players), (count) =>
        restart({ players: Number(count), first: undefined }),
      ),
      select("first", say("first"), colours, game.turn(game.start), (first) => restart({ first }), called),
    ),
    select(
      "board",
      say("board"),
      Object.keys(boards),
      String(boards.indexOf(board)),
      (index) => restart({ board: boards[Number(index)] }),
      (index) => names[Number(index)],
    ),
    aside(say("invented")),
    row(filePicker("board-file", say("openBoard"), false, ([file]) => openBoard(session, file))),
  ];
}

/** @type {(session: Session) => Child[]} */
export function readings(session) {
  const { game, data, lang, say } = session;
  return Object.entries(READINGS[game.name]).flatMap(([name, values]) => {
    const [{ question, meanings }, chosen] = [data.readings[name], game.readings[name]];
    /** @type {(value: string) => string} */
    const textOf = (it) => (it === values[0] ? say("usual", { value: `${name}=${it}` }) : `${name}=${it}`);
    return [
      select(name, question[lang], values, chosen, (value) => session.switchReading(name, value), textOf),
      aside(meanings[chosen][lang]),
    ];
  });
}
