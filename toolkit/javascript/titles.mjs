// Tells a record's title and notes from a line that may be meant to set something (spec/records.md).

import { MODULES } from "./games.mjs";
import { nearest, tidy } from "./text.mjs";

/** @import { Ending } from "./game.mjs" */

/** @type {Record<string, string[]>} each header that changes the game, with other names that people may give it */
const SETTINGS = {
  format: ["format"],
  board: ["board", "brett", "spielbrett", "spielplan", "plan"],
  players: ["players", "spieler", "spielerzahl"],
  first: ["first", "begins", "starts", "erster", "beginn", "beginnt", "anzug", "startspieler"],
  readings: ["readings", "rules", "variant", "lesarten", "lesart", "regeln", "variante", "hausregeln"],
  position: ["position", "setup", "fen", "stellung", "aufstellung"],
};
export const RESULT = ["result", "winner", "ergebnis", "sieger"];
const NOTES = [
  ..."date time place site venue event round title names comment note notes white".split(" "),
  ..."datum zeit ort turnier anlass runde titel namen kommentar notiz".split(" "),
  ...RESULT,
];
const NUMBER = "(?:[0-9]+|two|three|four|zwei|drei|vier)";

/** @type {(game: string) => Map<string, string>} */
export const coloursByName = (game) =>
  new Map(
    Object.entries(MODULES[game]?.COLOUR_WORDS ?? {}).flatMap(([id, names]) =>
      [id, ...names].map((name) => /** @type {const} */ ([tidy(name), id])),
    ),
  );

/**
 * Whether a header changes nothing: a date, a place, or the name of a colour's player.
 * @type {(label: string, value: string, game: string) => boolean}
 */
export const isNote = (label, value, game) =>
  NOTES.includes(label) || (coloursByName(game).has(label) && !/\b(?:[a-z][0-9]|start\b)/.test(tidy(value)));

/**
 * How many players a list of their names has; 0 if this is no such list.
 * @type {(value: string, game: string) => number}
 */
export function numberNamed(value, game) {
  const names = tidy(value).split(/[,;&/]| (?:-|and|und|vs\.?|v\.?|gegen) /).map(tidy);
  const isName = (/** @type {string} */ name) =>
    name && !coloursByName(game).has(name) && !RegExp(`^${NUMBER}$`).test(name);
  return names.length > 1 && names.every(isName) ? names.length : 0;
}

/**
 * The header that a line may be meant as. A mention of what the headers say anyway is none.
 * @type {(line: string, game: string, headers: Record<string, string>) => string | undefined}
 */
export function maySet(line, game, headers) {
  const [text, { READINGS, BOARD_FILES, PLAYERS = [], load }] = [tidy(line), MODULES[game]];
  const words = /** @type {string[]} */ (text.match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu) ?? []);
  const [boards, colours] = [Object.keys(BOARD_FILES?.shipped ?? {}), coloursByName(game)];
  const [, label = "", sign] = /^[^\p{L}\p{N}]*(?:house ?)?(\p{L}+) ?([:="]?)/u.exec(text) ?? [];
  const name = nearest(label, Object.values(SETTINGS).flat(), 5) ?? "";
  const header = Object.keys(SETTINGS).find((it) => SETTINGS[it].includes(name));
  /** @type {Record<string, boolean>} */
  const hasValue = {
    format: /^\W*\w+\W+[0-9]+\W*$/.test(text),
    board: /\.toml\b/.test(text) || words.slice(1).some((word) => nearest(word, boards, 4)),
    players: RegExp(`^\\W*\\w+\\W+${NUMBER}\\W*$`).test(text),
    first: words.slice(1, 3).some((word) => colours.has(word)),
  };
  if (header && (sign || text.includes("=") || hasValue[header])) return header;
  const given = tidy(headers.readings ?? "").replaceAll(" ", "");
  for (const [id, values] of Object.entries(READINGS)) {
    const agreed = values.find((it) => given.split(",").includes(`${id}=${it}`)) ?? values[0];
    const isNamed = words.includes(id) || (id.includes("-") && RegExp(id.replaceAll("-", "[ _]")).test(text));
    if (RegExp(`\\b${id.replaceAll("-", ".")} ?[=:]`).test(text) && !words.includes(agreed)) return "readings";
    const isMeant = (/** @type {string} */ it) =>
      words.join("-") === it || (words.includes(it) && (isNamed || it.includes("-")));
    if (values.some((it) => it !== agreed && isMeant(it))) return "readings";
  }
  const usual = load({});
  const board = tidy(headers.board ?? usual.board?.name ?? "");
  if (words.some((it) => boards.includes(it) && !board.includes(it)) || /\.toml\b/.test(text)) return "board";
  const more = /\b(?:3|4|three|four|drei|vier)[ -](?:players?|spielern?)\b|\bzu (?:dritt|viert)\b/;
  if (PLAYERS.length > 1 && !headers.players && !headers.position && more.test(text)) return "players";
  for (const colour of words.filter((word) => colours.has(word))) {
    if (RegExp(`\\b${colour} ?=`).test(text)) return "position";
    const isFirst = colours.get(colour) === tidy(headers.first ?? [...colours.values()][0]);
    if (RegExp(`\\b${colour} (?:begins|starts|first|beginnt|fängt)`).test(text) && !isFirst) return "first";
  }
  return undefined;
}

/**
 * Reads a result as people write one. `notes` may have the players' names. Gives null if it is unclear.
 * @type {(value: string, game: string, colours: string[], notes: Map<string, { text: string }>) => Ending | null}
 */
export function statedResult(value, game, colours, notes) {
  const [text, known] = [tidy(value).replace(" : ", ":").replace(" - ", "-"), coloursByName(game)];
  if (/\b(?:drawn?|remis|unentschieden)\b|½|1\/2|0[.,]5/.test(text)) return { winner: null, draw: true };
  if (["*", "-", "unfinished", "offen"].includes(text)) return { winner: null, draw: false };
  const score = colours.length === 2 && /^(?:(1[-:]0)|0[-:]1)$/.exec(text);
  if (score) return { winner: colours[score[1] ? 0 : 1], draw: false };
  for (const [label, note] of notes) if (known.has(label)) known.set(tidy(note.text), known.get(label) ?? "");
  const spaced = (/** @type {string} */ words) => ` ${words.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  let named = [...new Set([...known].flatMap(([name, id]) => (spaced(text).includes(spaced(name)) ? id : [])))];
  if (/\b(?:los|resign|verl|gibt|gab|aufg)/.test(text))
    named = named.length === 1 ? colours.filter((it) => it !== named[0]) : [];
  return named.length === 1 ? { winner: named[0], draw: false } : null;
}
