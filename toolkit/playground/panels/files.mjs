// Sharing a game, and its record and board as files.

import { fileText } from "../../javascript/decode.mjs";
import { InputError } from "../../javascript/errors.mjs";
import { boardFilesOf } from "../../javascript/games.mjs";
import { readRecord, writeRecord } from "../../javascript/records.mjs";
import { LIMITS, quote } from "../../javascript/text.mjs";
import { parseToml } from "../../javascript/toml.mjs";
import { boardFile, boardFileName, isShipped } from "../boards.mjs";
import { aside, button, download, element, filePicker, labelled, row } from "../dom.mjs";
import { keep, keeping, kept } from "../kept.mjs";
import { begin, changed } from "../match.mjs";
import { isAboutCopying } from "./turn.mjs";

/** @import { Board } from "../../javascript/game.mjs" */
/** @import { Child } from "../dom.mjs" */
/** @import { Session } from "../session.mjs" */

/** @type {(game: string, content: Uint8Array) => Board} */
const readBoard = (game, content) => boardFilesOf(game).make(parseToml(fileText(content, "board file")));

/**
 * Reads a file, but only enough of a large one for the engine to refuse it. Gives a function, so that
 * a failure to read comes to light where the content is used.
 * @type {(file: File) => Promise<() => Uint8Array>}
 */
async function contentOf(file) {
  const buffer = await file
    .slice(0, LIMITS.record + 1)
    .arrayBuffer()
    .catch(() => null);
  return () => {
    if (!buffer) throw new InputError("the file cannot be read");
    return new Uint8Array(buffer);
  };
}

/** @type {(session: Session, game: string, name: string, board: Board) => Board} */
function remember(session, game, name, board) {
  session.boards.set(name, board);
  // A record cannot name a file with a # in its name, and takes a name without a dot for a shipped board.
  if (/^[^#\s][^#\x00-\x1f]*\.\w+$/.test(name)) keep(boardFile(game, board), name);
  return board;
}

/** @type {(game: string, board: Board) => string} the name under which it was opened, or else one made for it */
const fileNameOf = (game, board) => kept(boardFile(game, board)) ?? boardFileName(board);

/** @type {(session: Session, file: File) => Promise<void>} */
export async function openBoard(session, file) {
  const content = await contentOf(file);
  session.attempt("badBoard", () => {
    const board = readBoard(session.game.name, content());
    const match = begin(changed(session.game, { board }));
    remember(session, session.game.name, file.name, board);
    session.replace(match);
  });
}

/**
 * A board that a record names is looked for among the files opened with it, and then among those opened before.
 * @type {(session: Session, content: () => string | Uint8Array, beside?: Map<string, () => Uint8Array>) => void}
 */
function openRecord(session, content, beside = new Map()) {
  /** @type {string[]} */
  const remarks = [];
  /** @type {(path: string, game: string) => Board | undefined} */
  function findBoard(path, game) {
    const [name, { board }] = [path.replace(/.*[/\\]/, ""), session.game];
    const isOnly = beside.size === 1 && /[./\\]/.test(path);
    const [file, read] = [...beside].find(([other]) => other === name || isOnly) ?? [];
    if (file && file !== name) remarks.push(session.say("takenAsBoard", { named: quote(name), file: quote(file) }));
    if (file && read) return remember(session, game, file, readBoard(game, read()));
    const isOwn = board && !isShipped(session.game.name, board);
    const isOnTable = isOwn && [fileNameOf(session.game.name, board), boardFileName(board)].includes(name);
    const known = isOnTable ? board : session.boards.get(name);
    if (known || !/[./\\]/.test(path)) return known;
    throw new InputError(
      `it needs the board file ${JSON.stringify(name.slice(0, 60))}; open both files at once`,
    );
  }
  session.attempt("badRecord", () => {
    const { titles, doubts, ...match } = readRecord(content(), { findBoard });
    /** @type {(word: "takenAsTitle" | "notBorneOut") => (item: { line: number, text: string }) => string} */
    const told = (word) => (item) => session.say(word, { line: String(item.line), text: quote(item.text) });
    remarks.push(...titles.slice(0, 5).map(told("takenAsTitle")), ...doubts.map(told("notBorneOut")));
    const text = fileText(content(), "record");
    if (match.refused) remarks.push(session.say("illegalAt", { line: match.refused.line }));
    // A file's text must not take the place of one that was typed and is not opened yet.
    if ((kept("record") ?? text) === text) {
      keep("record", match.refused && text);
      if (match.refused) remarks.push(session.say("keptBelow"));
    }
    session.replace(/** @type {Session["match"]} */ (match), { computer: [], remarks: [...new Set(remarks)] });
  });
}

/** @type {(session: Session, files: File[]) => Promise<void>} */
async function openFiles(session, files) {
  const record = files.find(({ name }) => !/\.toml$/i.test(name)) ?? files[0];
  const beside = await Promise.all(
    files.map(async (file) => /** @type {const} */ ([file.name, await contentOf(file)])),
  );
  openRecord(session, beside[files.indexOf(record)][1], new Map(beside.toSpliced(files.indexOf(record), 1)));
}

/** @param {Session} session */
async function copyAddress(session) {
  try {
    await navigator.clipboard.writeText(location.href);
    session.update({ notice: { word: "copied" } });
  } catch {
    session.update({ notice: { word: "notCopied" } });
  }
}

/** @type {(session: Session) => Child[]} */
export function sharing(session) {
  const { game, match, say } = session;
  const own = game.board && !isShipped(game.name, game.board) ? game.board : undefined;
  const boardPath = own && fileNameOf(game.name, own);
  const record = writeRecord(game, [...match.actions, ...session.undone], { position: match.positions[0], boardPath });
  const text = keeping(element("textarea", { name: "record", rows: 6, spellcheck: false }, record));
  const { notice } = session;
  function dropText() {
    keep("record", null);
    session.update({});
  }
  return [
    aside(say("addressHolds")),
    row(
      button("copy", say("copy"), () => copyAddress(session)),
      notice && isAboutCopying(notice) && element("p", { className: "pg-notice", role: "alert" }, say(notice.word)),
    ),
    row(
      button("save", say("saveRecord"), () => download(`${game.name}.txt`, record)),
      own &&
        button("save-board", say("saveBoard"), () => download(fileNameOf(game.name, own), boardFile(game.name, own))),
      filePicker("record-file", say("openRecord"), true, (files) => openFiles(session, files)),
    ),
    boardPath && aside(say("keepTogether", { file: boardPath })),
    labelled(say("record"), text),
    row(
      button("open-text", say("openText"), () => openRecord(session, () => text.value)),
      kept("record") !== null && button("drop-text", say("dropText"), dropText),
    ),
  ];
}
