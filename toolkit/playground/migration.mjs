// Moves into the store what the playground of release 960d989 kept in a tab's session storage.

import { unlessBad } from "../javascript/errors.mjs";
import { GAMES, boardFilesOf } from "../javascript/games.mjs";
import { parseToml } from "../javascript/toml.mjs";
import { readAddress, writeAddress } from "./address.mjs";
import { begin, load } from "./match.mjs";

/** @import { Content, Store } from "./store.mjs" */

const PREFIX = "regelwerk:";

/** @returns {Record<string, string>} */
function keptTexts() {
  try {
    const kept = Object.entries(sessionStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(kept.map(([key, text]) => [key.slice(PREFIX.length), text]));
  } catch {
    return {};
  }
}

/** @type {(store: Store, fragment: string) => void} the typed texts join the game in the address */
export function migrate(store, fragment) {
  const kept = keptTexts();
  if (Object.keys(kept).length === 0) return;

  /** @type {(content: Content, ...keys: string[]) => void} */
  function move(content, ...keys) {
    if (!keys.some((key) => key in kept)) return;
    if (!store.isSafe(store.put(store.idFor(content), content))) return;
    for (const key of keys) sessionStorage.removeItem(PREFIX + key);
  }
  /** @type {(game: string) => Content["draft"]} */
  function draftOf(game) {
    const text = kept[`position ${game}`];
    return text ? { shown: text, text } : undefined;
  }

  const open = unlessBad(() => readAddress(fragment)) ?? { match: begin(load(GAMES[0])), computer: [], undone: [] };
  const { name } = open.match.game;
  for (const game of GAMES) {
    // The key was the text of a board's file, and the value that file's name.
    for (const [text, boardFile] of Object.entries(kept)) {
      const onBoard = unlessBad(() => load(game, { board: boardFilesOf(game).make(parseToml(text)) }));
      if (onBoard) move({ address: writeAddress(begin(onBoard), []), boardFile }, text);
    }
    if (game !== name) move({ address: writeAddress(begin(load(game)), []), draft: draftOf(game) }, `position ${game}`);
  }
  const address = writeAddress(open.match, open.computer, open.undone);
  const boardFile = store.boardFileFor(address);
  move({ address, draft: draftOf(name), record: kept.record, action: kept.action, boardFile }, `position ${name}`, "record", "action");
}
