// The list of the games in the store.

import { unlessBad } from "../../javascript/errors.mjs";
import { unpacked, valuesIn } from "../address.mjs";
import { aside, button, element } from "../dom.mjs";
import { isBlank } from "../store.mjs";

/** @import { Child } from "../dom.mjs" */
/** @import { Session } from "../session.mjs" */
/** @import { Entry } from "../store.mjs" */

const [FEW, LAST_ACTIONS] = [5, 3];

/** @type {(session: Session, entry: Entry) => HTMLElement} */
function item(session, entry) {
  const { say, games, lang } = session;
  const { address, draft, source, record, action } = entry.content;
  const { game, board, "own-board": own, position, actions, ahead } = valuesIn(address);
  const played = [actions, ahead].flatMap((list) => (list ? list.split(",") : []));
  const boardName = own ? unlessBad(() => String(unpacked(own)?.name).slice(0, 30)) : board;
  const title = [games[game ?? ""].title, boardName].filter(Boolean).join(", ");
  const moves = `${played.length > LAST_ACTIONS ? "… " : ""}${played.slice(-LAST_ACTIONS).join(" ")}`;
  const facts = [
    new Date(entry.used).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" }),
    played.length > 1 && say("actionCount", { count: played.length }),
    position && say("fromPosition"),
    source && say("fromRecord"),
    draft && say("hasDraft"),
    (record || action) && say("hasText"),
  ];
  const isOpen = entry.id === session.id;
  function show() {
    // On a phone the board is far above the list.
    open.closest("regelwerk-playground")?.scrollIntoView();
    session.open(session.store.get(entry.id) ?? entry);
  }
  const open = button(`open-${entry.id}`, "", show, { ariaCurrent: String(isOpen) });
  open.append(
    element("span", {}, element("b", {}, title), ` ${moves}`),
    element("small", {}, facts.filter(Boolean).join(" · ")),
  );
  const remove = button(`remove-${entry.id}`, "×", () => session.remove(entry), {
    ariaLabel: say("remove", { game: `${title} ${moves}`.trim() }),
  });
  return element("li", {}, open, !isOpen && remove);
}

/** @type {(session: Session) => Child[]} */
export function recent(session) {
  const { say, listsAll } = session;
  const entries = session.entries.filter(({ id, content }) => id === session.id || content.boardFile || !isBlank(content));
  const items = entries.slice(0, listsAll ? Infinity : FEW).map((entry) => item(session, entry));
  return [
    element("ul", { className: "pg-recent" }, ...items),
    items.length < entries.length &&
      button("list-all", say("listAll", { count: entries.length }), () => session.update({ listsAll: true })),
    aside(say("keptHere")),
  ];
}
