// What the player on turn can do, why a try was refused, and the moves so far.

import { inLanguage } from "../causes.mjs";
import { button, element, labelled, row } from "../dom.mjs";
import { begin, legalUnder } from "../match.mjs";

/** @import { Child } from "../dom.mjs" */
/** @import { Offer } from "../games/index.mjs" */
/** @import { Session } from "../session.mjs" */

const MOST_TURNS_LISTED = 300;

/**
 * The actions, grouped by turn.
 * @param {Session} session
 */
export function turnsOf({ game, match }) {
  /** @type {{ who: string, actions: unknown[] }[]} */
  const turns = [];
  for (const [index, action] of match.actions.entries()) {
    const who = game.turn(match.positions[index]);
    if (turns.at(-1)?.who !== who) turns.push({ who, actions: [] });
    turns[turns.length - 1].actions.push(action);
  }
  return turns;
}

/** @type {(session: Session, offer: Offer<unknown> | null, show: (action?: unknown) => void) => Child[]} */
export function choices(session, offer, show) {
  const buttons = (offer?.choices ?? []).map(({ word, action, look, kind, details = [] }) => {
    const text = session.game.formatAction(action);
    // Where one kind is due, the prompt names it.
    const named = kind === undefined || (details.length > 0 && offer?.due?.length === 1) ? "" : session.data.kinds[kind][session.lang];
    const inWords = [named, details.join(", ")].filter(Boolean).join(": ");
    const label = word ? session.say(word) : inWords || text.replace("roll:", "");
    const made = button(word ?? text, label, () => session.act(action, session.picked), {
      className: `pg-button pg-${look ?? "plain"}`,
    });
    if (!word && !look) {
      made.onfocus = made.onmouseenter = () => show(action);
      made.onmouseleave = () => show();
    }
    return made;
  });
  return [
    ...buttons,
    session.isComputersTurn &&
      session.undone.length > 0 &&
      button("go-on", session.say("goOn"), () => session.branch()),
    session.picked.length > 1 && button("cancel", session.say("cancel"), () => session.putBack()),
  ];
}

/** @type {(notice: Session["notice"]) => boolean} such a notice stands beside its button */
export const isAboutCopying = (notice) => notice?.word === "copied" || notice?.word === "notCopied";

/** @type {(session: Session, cause: string) => HTMLElement} */
function causeOf({ lang, say }, cause) {
  const said = inLanguage(lang, cause);
  if (said) return element("span", {}, ` ${said[0].toUpperCase()}${said.slice(1)}`);
  return element("span", {}, ` ${say("inEnglish")} `, element("span", { lang: "en" }, cause));
}

/** @type {(session: Session, site: string) => Child[]} */
export function message(session, site) {
  const { notice, match, game, data, lang, say, draft } = session;
  /** @type {Child[]} */
  const parts = [];
  if (notice && !isAboutCopying(notice)) {
    const cause = notice.cause && causeOf(session, notice.cause);
    const restore = notice.restore && row(button("restore", say("restore"), notice.restore));
    parts.push(
      element(
        "div",
        { className: cause ? "pg-alarm" : "pg-notice" },
        element("p", {}, element(cause ? "strong" : "span", {}, say(notice.word)), cause),
        ...(notice.remarks ?? []).map((remark) => element("p", {}, remark)),
        restore,
      ),
    );
  }
  if (!session.store.isSafe(session.id)) parts.push(element("div", { className: "pg-alarm" }, say("notKept")));
  if (match.refused && !draft) {
    const { action, rule } = match.refused;
    const { title, statement, standings } = data.rules[rule];
    const link = element(
      "a",
      { href: `${site}${lang === "en" ? "" : `${lang}/`}${game.name}/rules/#${rule}` },
      title[lang],
    );
    const ways = legalUnder(match).map(([name, value]) =>
      button(
        `allow-${name}-${value}`,
        say("legalUnder", { reading: `${name}=${value}` }),
        () => session.switchReading(name, value),
        {
          title: data.readings[name].meanings[value][lang],
        },
      ),
    );
    parts.push(
      element(
        "div",
        { className: "pg-alarm" },
        element("p", {}, element("strong", {}, say("refused", { action: game.formatAction(action) }))),
        element(
          "p",
          {},
          say("rule"),
          link,
          ` (${[rule, standings.map((standing) => standing[lang]).join(", ")].filter(Boolean).join("; ")})`,
        ),
        element("p", {}, statement[lang]),
        ways.length > 0 && row(...ways),
      ),
    );
  }
  return parts;
}

/** @type {(session: Session) => Child[]} */
export function history(session) {
  const { say, match, undone, game } = session;
  const atStart = { disabled: match.actions.length === 0 };
  return [
    row(
      button("undo", say("undo"), () => session.travel(-1), atStart),
      button("redo", say("redo"), () => session.travel(1), { disabled: undone.length === 0 }),
      button("rewind", say("rewind"), () => session.travel(-Infinity), atStart),
    ),
    row(
      button("new", say("newGame"), () => session.start(begin(game))),
      button("edit", say("edit"), () => session.sketch(session.table.editor.begin(session.position))),
    ),
  ];
}

/** @type {(session: Session) => Child[]} */
export function moves(session) {
  const { game, say, called } = session;
  const turns = turnsOf(session);
  const items = turns
    .slice(-MOST_TURNS_LISTED)
    .map(({ who, actions }) =>
      element("li", {}, element("b", {}, called(who)), ` ${actions.map(game.formatAction).join(" ")}`),
    );
  /** @type {HTMLInputElement} */
  const input = element("input", {
    type: "text",
    name: "action",
    value: session.texts.action ?? "",
    oninput: () => session.type({ texts: { ...session.texts, action: input.value } }),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  const form = element(
    "form",
    { className: "pg-row" },
    labelled(say("typeAction"), input),
    element("button", { className: "pg-button", name: "play" }, say("play")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    session.attempt("badAction", () => {
      const action = game.parseAction(input.value, session.position);
      if (!game.refusal(session.position, action)) session.type({ texts: { ...session.texts, action: "" } });
      session.act(action);
    });
  };
  const list = element(
    "ol",
    { className: "pg-moves", reversed: true, start: turns.length, tabIndex: 0, ariaLabel: say("moves") },
    ...items.reverse(),
  );
  return [form, items.length > 0 && list];
}
