// Setting up a position, by picking places or as text. The match stays as it is until the position is played.

import { button, element, labelled, row, select } from "../dom.mjs";
import { begin } from "../match.mjs";

/** @import { Child } from "../dom.mjs" */
/** @import { Session } from "../session.mjs" */

/** @type {(session: Session, draft: NonNullable<Session["draft"]>) => Child[]} */
export function editor(session, draft) {
  const { game, say, called, table } = session;
  const tools = table.editor.tools(draft.position).map((tool) =>
    button(`tool-${tool}`, called(tool), () => session.update({ chosenTool: tool }), {
      ariaPressed: String(tool === session.tool),
    }),
  );
  const switches = table.editor.switches(draft.position, game).map(({ word, values, value }, at) => {
    /** @type {(chosen: string) => void} */
    const choose = (chosen) =>
      session.resketch((position) => ({ position: table.editor.switches(position, game)[at].set(chosen) }));
    return select(word, say(word), values, value, choose, called);
  });
  const text = element(
    "textarea",
    { name: "position", rows: 4, spellcheck: false, autocapitalize: "off" },
    draft.text,
  );
  text.oninput = () => session.type({ draft: { ...draft, text: text.value } });
  /** @type {(use: (position: unknown) => void) => () => void} */
  const withText = (use) => () => session.attempt("badPosition", () => use(game.parsePosition(text.value)));
  return [
    element("div", { className: "pg-row", role: "group", ariaLabel: say("piece") }, ...tools),
    row(...switches),
    labelled(say("position"), text),
    row(
      button(
        "show-text",
        say("showText"),
        withText((position) => session.sketch(position)),
      ),
      button("clear", say("clear"), () => session.sketch(table.editor.clear(draft.position, game))),
    ),
    row(
      button(
        "done",
        say("playFromHere"),
        withText((position) => {
          session.update({ draft: null });
          session.start(begin(game, position));
        }),
        { className: "pg-button pg-main" },
      ),
      button("cancel", say("cancel"), () => session.discard({ draft: null })),
    ),
  ];
}
