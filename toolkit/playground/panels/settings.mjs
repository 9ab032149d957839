// Who plays, on which board, and under which readings.

import { PLAYERS, READINGS, boardFilesOf } from "../../javascript/games.mjs";
import { element, filePicker, labelled, row, select } from "../dom.mjs";
import { begin, changed } from "../match.mjs";
import { openBoard } from "./files.mjs";

/** @import { Board, Options } from "../../javascript/game.mjs" */
/** @import { Child } from "../dom.mjs" */
/** @import { Session } from "../session.mjs" */

/** @type {(session: Session) => Child[]} */
export function seats(session) {
  const { game, table, say, called, computer } = session;
  const players = table.colours(session.position).map((colour) => {
    const kinds = /** @type {const} */ ([
      ["person", say("person")],
      ["computer", say("computer")],
    ]);
    const others = computer.filter((other) => other !== colour);
    const choice = select(
      `seat-${colour}`,
      kinds,
      computer.includes(colour) ? "computer" : "person",
      (kind) => session.update({ computer: kind === "computer" ? [...others, colour] : others }),
    );
    return labelled(called(colour), choice);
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
  const names = boards.map(
    (one, index) =>
      /** @type {const} */ ([
        String(index),
        shipped.includes(one) ? one.name : say("ownBoard", { name: one.name.slice(0, 30) }),
      ]),
  );
  const counts = PLAYERS[game.name].map((count) => /** @type {const} */ ([String(count), String(count)]));
  const colours = table.colours(game.start).map((colour) => /** @type {const} */ ([colour, called(colour)]));
  return [
    row(
      labelled(
        say("players"),
        select("players", counts, String(game.players), (count) =>
          restart({ players: Number(count), first: undefined }),
        ),
      ),
      labelled(
        say("first"),
        select("first", colours, game.turn(game.start), (first) => restart({ first })),
      ),
    ),
    labelled(
      say("board"),
      select("board", names, String(boards.indexOf(board)), (index) =>
        restart({ board: boards[Number(index)] }),
      ),
    ),
    element("p", { className: "pg-aside" }, say("invented")),
    row(filePicker("board-file", say("openBoard"), false, ([file]) => openBoard(session, file))),
  ];
}

/** @type {(session: Session) => Child[]} */
export function readings(session) {
  const { game, data, lang, say } = session;
  return Object.entries(READINGS[game.name]).flatMap(([name, values]) => {
    const { question, meanings } = data.readings[name];
    const options = values.map(
      (value, index) =>
        /** @type {const} */ ([
          value,
          index === 0 ? say("usual", { value: `${name}=${value}` }) : `${name}=${value}`,
        ]),
    );
    return [
      labelled(
        question[lang],
        select(name, options, game.readings[name], (value) => session.switchReading(name, value)),
      ),
      element("p", { className: "pg-aside" }, meanings[game.readings[name]][lang]),
    ];
  });
}
