// A simple opponent: it takes the action after which its game's table likes the position best.

import { tableOf } from "./games/index.mjs";

/** @import { Game } from "./match.mjs" */

// A large board has thousands of places for a stone, and a sample of them will do.
const MOST_WEIGHED = 150;
const WON = 1e9;

/** @type {(game: Game, position: unknown, random?: () => number) => unknown} */
export function chooseAction(game, position, random = Math.random) {
  const table = tableOf(game);
  const shuffled = game
    .legalActions(position)
    .map((action) => ({ action, lot: random() }))
    .sort((a, b) => a.lot - b.lot);
  if (table.isChance(position, game)) return shuffled[0].action;
  const weighed = shuffled.slice(0, MOST_WEIGHED).map(({ action }) => {
    const after = game.apply(position, action);
    const { winner, draw, winners = [winner] } = game.ending(after);
    const result = winners.includes(game.turn(position)) ? WON : -WON;
    return { action, worth: (winner ? result : draw ? 0 : table.worth(game, after, game.turn(position))) + random() };
  });
  return weighed.reduce((best, next) => (next.worth > best.worth ? next : best)).action;
}
