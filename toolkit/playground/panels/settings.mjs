// Who plays, on which board, and under which readings.

import { MODULES, READINGS, boardFilesOf } from "../../javascript/games.mjs";
import { aside, filePicker, row, select } from "../dom.mjs";
import { begin, changed } from "../match.mjs";
import { openBoard, ownBoards } from "./files.mjs";

/** @import { Board, Options } from "../../javascript/game.mjs" */
/** @import { Child } from "../dom.mjs" */
/** @import { Session } from "../session.mjs" */

/** @type {(session: Session) => Child[]} */
export function seats(session) {
  const { game, table, called, computer } = session;
  const players = table.colours(session.position, game).map((colour) => {
    const others = computer.filter((other) => other !== colour);
    /** @type {(kind: string) => void} */
    const seat = (kind) => session.update({ computer: kind === "computer" ? [...others, colour] : others });
    const kind = computer.includes(colour) ? "computer" : "person";
    return select(`seat-${colour}`, called(colour), ["person", "computer"], kind, seat, called);
  });
  const hasChoice = game.board && !boardFilesOf(game.name).isSettled;
  return [row(...players), game.players !== undefined && seating(session), ...(hasChoice && game.board ? boardChoice(session, game.board) : [])];
}

/** @type {(session: Session, changes: Options) => void} */
const restart = (session, changes) => session.start(begin(changed(session.game, changes)));

/** @param {Session} session */
function seating(session) {
  const { game, say, called } = session;
  const { PLAYERS = [], anyoneBegins } = MODULES[game.name];
  return row(
    PLAYERS.length > 1 &&
      select("players", say("players"), PLAYERS.map(String), String(game.players), (count) =>
        restart(session, { players: Number(count), first: undefined }),
      ),
    anyoneBegins && select("first", say("first"), game.colours, game.first ?? "", (first) => restart(session, { first }), called),
  );
}

/** @type {(session: Session, board: Board) => Child[]} */
function boardChoice(session, board) {
  const { game, say } = session;
  const shipped = Object.values(boardFilesOf(game.name).shipped);
  const boards = [...shipped, ...ownBoards(session, game.name).map((it) => it.board)];
  // The open entry is the last used, so its board is the first of the visitor's own.
  const chosen = shipped.includes(board) ? shipped.indexOf(board) : shipped.length;
  const names = boards.map((one) =>
    shipped.includes(one) ? one.name : say("ownBoard", { name: one.name.slice(0, 30) }),
  );
  return [
    select(
      "board",
      say("board"),
      Object.keys(boards),
      String(chosen),
      (index) => restart(session, { board: boards[Number(index)] }),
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
    if (values.length === 1) return aside(`${question[lang]} ${say("settled")} ${meanings[chosen][lang]}`);
    /** @type {(value: string) => string} */
    const textOf = (it) => (it === values[0] ? say("usual", { value: `${name}=${it}` }) : `${name}=${it}`);
    return [
      select(name, question[lang], values, chosen, (value) => session.switchReading(name, value), textOf),
      aside(meanings[chosen][lang]),
    ];
  });
}
