// The record of a match, with the names and comments of the text that it was opened from.

import { unlessBad } from "../javascript/errors.mjs";
import { readRecord, writeRecord } from "../javascript/records.mjs";

/** @import { Replay } from "../javascript/records.mjs" */
/** @import { Match } from "./match.mjs" */

/** @type {(match: Match | Replay, boardPath?: string) => string} */
export const plainRecord = ({ game, actions, positions }, boardPath) =>
  writeRecord(game, actions, { position: positions[0], boardPath });

/**
 * The source, followed by the actions played since. Gives nothing if that is no record of the match,
 * as when the source ends with a result or an illegal action.
 * @type {(source: string, match: Match, boardPath?: string) => string | undefined}
 */
export function continued(source, match, boardPath) {
  const { game, actions } = match;
  const read = (/** @type {string} */ text) => readRecord(text, { findBoard: () => game.board });
  return unlessBad(() => {
    const more = actions.slice(read(source).actions.length).map(game.formatAction);
    const text = more.length > 0 ? `${source.trimEnd()}\n${more.join(" ")}\n` : source;
    const replay = read(text);
    if (replay.refused && more.length > 0) return undefined;
    return plainRecord(replay, boardPath) === plainRecord(match, boardPath) ? text : undefined;
  });
}
