// Sharing a game, and its record and board as files.

import { fileText } from "../../javascript/decode.mjs";
import { InputError, unlessBad } from "../../javascript/errors.mjs";
import { boardFilesOf } from "../../javascript/games.mjs";
import { readRecord } from "../../javascript/records.mjs";
import { LIMITS, quote, tidy } from "../../javascript/text.mjs";
import { parseToml } from "../../javascript/toml.mjs";
import { unpacked, valuesIn } from "../address.mjs";
import { boardFile } from "../boards.mjs";
import { aside, button, download, element, filePicker, labelled, row } from "../dom.mjs";
import { begin, changed, play } from "../match.mjs";
import { continued, plainRecord } from "../records.mjs";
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

/** @type {(name: string) => string | undefined} a record cannot name a file with a #, and takes a name without a dot for a shipped board */
const ifFitForRecords = (name) => (/^[^#\s][^#\x00-\x1f]*\.\w+$/.test(name) ? name : undefined);

/** @type {(session: Session, game: string) => { board: Board, files: (string | undefined)[] }[]} those in the store, the last used first */
export function ownBoards(session, game) {
  /** @type {Map<string, (string | undefined)[]>} */
  const found = new Map();
  for (const { content } of session.entries) {
    const { game: name, "own-board": packed } = valuesIn(content.address);
    if (name === game && packed) found.set(packed, [...(found.get(packed) ?? []), content.boardFile]);
  }
  return [...found].flatMap(([packed, files]) => unlessBad(() => ({ board: boardFilesOf(game).make(unpacked(packed)), files })) ?? []);
}

/** @type {(session: Session, file: File) => Promise<void>} */
export async function openBoard(session, file) {
  const content = await contentOf(file);
  session.attempt("badBoard", () => {
    const board = readBoard(session.game.name, content());
    session.start(begin(changed(session.game, { board })), { texts: { boardFile: ifFitForRecords(file.name) } });
  });
}

/**
 * A board that a record names is looked for among the files opened with it, and then in the store.
 * @type {(session: Session, content: () => string | Uint8Array, beside?: Map<string, () => Uint8Array>) => void}
 */
function openRecord(session, content, beside = new Map()) {
  /** @type {string[]} */
  const remarks = [];
  let name = "";
  /** @type {(path: string, game: string) => Board | undefined} */
  function findBoard(path, game) {
    name = path.replace(/.*[/\\]/, "");
    const isOnly = beside.size === 1 && /[./\\]/.test(path);
    const [file, read] = [...beside].find(([other]) => other === name || isOnly) ?? [];
    if (file && file !== name) remarks.push(session.say("takenAsBoard", { named: quote(name), file: quote(file) }));
    if (read) return readBoard(game, read());
    const known = ownBoards(session, tidy(game)).find(({ files }) => files.includes(name));
    if (known || !/[./\\]/.test(path)) return known?.board;
    throw new InputError(
      `it needs the board file ${JSON.stringify(name.slice(0, 60))}; open both files at once`,
    );
  }
  session.attempt("badRecord", () => {
    const source = fileText(content(), "record");
    const { titles, doubts, ...match } = readRecord(source, { findBoard });
    /** @type {(word: "takenAsTitle" | "notBorneOut") => (item: { line: number, text: string }) => string} */
    const told = (word) => (item) => session.say(word, { line: String(item.line), text: quote(item.text) });
    remarks.push(...titles.slice(0, 5).map(told("takenAsTitle")), ...doubts.map(told("notBorneOut")));
    if (match.refused) remarks.push(session.say("illegalAt", { line: match.refused.line }));
    // The typed text moves on to the new entry.
    if (session.texts.record === source) session.type({ texts: { ...session.texts, record: undefined } });
    session.start(/** @type {Session["match"]} */ (match), {
      computer: [],
      texts: { source, boardFile: ifFitForRecords(name) },
      notice: { word: "opened", remarks: [...new Set(remarks)] },
    });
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
  const { game, say, notice, texts } = session;
  const [{ board }, boardPath, whole] = [game, session.content.boardFile, play(session.match, session.undone)];
  const annotated = texts.source && continued(texts.source, whole, boardPath);
  const record = annotated || plainRecord(whole, boardPath);
  /** @type {(typed: string | undefined) => { texts: Session["texts"] }} */
  const withTyped = (typed) => ({ texts: { ...session.texts, record: typed } });
  const text = element("textarea", { name: "record", rows: 6, spellcheck: false, value: texts.record ?? record });
  const ifTyped = row(
    aside(say("typedText")),
    button("drop-text", say("dropText"), () => session.discard(withTyped(undefined))),
  );
  ifTyped.hidden = texts.record === undefined;
  text.oninput = () => {
    ifTyped.hidden = text.value === record;
    session.type(withTyped(ifTyped.hidden ? undefined : text.value));
  };
  return [
    aside(say("addressHolds")),
    row(
      button("copy", say("copy"), () => copyAddress(session)),
      notice && isAboutCopying(notice) && element("p", { className: "pg-notice", role: "alert" }, say(notice.word)),
    ),
    labelled(say("record"), text),
    row(
      button("open-text", say("openText"), () => openRecord(session, () => text.value)),
      button("save", say("saveRecord"), () => download(`${game.name}.txt`, text.value)),
    ),
    ifTyped,
    texts.source && !annotated && texts.record === undefined &&
      row(button("show-source", say("showSource"), () => session.update(withTyped(texts.source)))),
    row(
      filePicker("record-file", say("openRecord"), true, (files) => openFiles(session, files)),
      board && boardPath && button("save-board", say("saveBoard"), () => download(boardPath, boardFile(game.name, board))),
    ),
    boardPath && aside(say("keepTogether", { file: boardPath })),
  ];
}
