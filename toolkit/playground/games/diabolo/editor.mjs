// Setting up a Diabolo position by picking fields.

import { isGreen } from "../../../javascript/diabolo/geometry.mjs";
import { MOVE_PHASES } from "../../../javascript/diabolo/notation.mjs";
import { thrown } from "../../../javascript/diabolo/position.mjs";

/** @import { Colour, Field } from "../../../javascript/diabolo/geometry.mjs" */
/** @import { Phase, Position } from "../../../javascript/diabolo/notation.mjs" */
/** @import { Game } from "./drawing.mjs" */
/** @import { Editor } from "../index.mjs" */

/** @type {(position: Position, colour: string, change: (figures: readonly Field[]) => readonly Field[]) => Position} */
const withFigures = (position, colour, change) => ({
  ...position,
  players: position.players.map((player) =>
    player.colour === colour ? { ...player, figures: change(player.figures) } : player,
  ),
});

/** @type {(game: Game, position: Position, tool: string, field: Field) => Position} */
function edited({ board, dealt, readings }, position, tool, field) {
  if (field === "start") {
    // One figure fewer waits on start; after the last, the whole set is back.
    return withFigures(position, tool, (figures) =>
      figures.includes("start") && figures.length > 1
        ? figures.toSpliced(figures.indexOf("start"), 1)
        : [...figures, ...Array(dealt.figures - figures.length).fill("start")],
    );
  }
  if (tool === "stone") {
    if (field === "centre") return position;
    const kind = isGreen(board, field) ? "bridges" : "barriers";
    const others = position[kind].filter((stone) => stone !== field);
    return { ...position, [kind]: others.length < position[kind].length ? others : [...others, field] };
  }
  const there = position.players.find(({ figures }) => figures.includes(field));
  const piles =
    there?.colour === tool && readings["own-figure"] === "stacks" && there.figures.includes("start");
  if (there && !piles)
    return withFigures(position, there.colour, (figures) =>
      figures.map((place) => (place === field ? "start" : place)),
    );
  return withFigures(position, tool, (figures) =>
    figures.includes("start") || figures.length === dealt.figures
      ? figures.with(figures.indexOf("start"), field)
      : [...figures, field],
  );
}

/** @type {(position: Position, next: Phase) => Position} */
const inPlay = (position, next) => ({
  ...position,
  next,
  crossed: [],
  players: position.players.map((player) => ({ ...player, hand: 0 })),
});

/** @type {(position: Position) => Colour[]} */
export const colours = ({ players }) => players.map(({ colour }) => colour);

/** @type {Editor<Game, Position>} */
export const editor = {
  prompt: "editDiabolo",
  begin: (position) => inPlay(position, thrown(position) ? position.next : "roll"),
  clear: (position) => ({
    ...inPlay(position, "roll"),
    bridges: [],
    barriers: [],
    players: position.players.map(({ colour, figures }) => ({
      colour,
      figures: figures.map(() => "start"),
      hand: 0,
    })),
  }),
  tools: (position) => [...colours(position), "stone"],
  switches: (position, { faces }) => [
    {
      word: "onTurn",
      values: colours(position),
      value: position.turn,
      set: (turn) => ({ ...position, turn: /** @type {Colour} */ (turn) }),
    },
    {
      word: "throw",
      values: ["notYet", ...faces.map(String)],
      value: String(thrown(position) || "notYet"),
      set: (pips) => inPlay(position, MOVE_PHASES[Number(pips) - 1] ?? "roll"),
    },
  ],
  pick: (game, position, tool, _picked, field) => ({
    position: edited(game, position, tool, field),
    picked: [],
  }),
};
