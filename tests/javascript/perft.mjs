// Counts action sequences. Takes a game's name and, on standard input, the counts of its perft.toml as JSON.

import { readFileSync } from "node:fs";
import { load } from "../../toolkit/javascript/index.mjs";

function perft(game, position, depth) {
  if (depth === 0) return 1;
  const actions = game.legalActions(position);
  if (depth === 1) return actions.length;
  return actions.reduce((sum, action) => sum + perft(game, game.apply(position, action), depth - 1), 0);
}

const nodes = JSON.parse(readFileSync(0, "utf8")).map(({ readings, board, position, depth }) => {
  const game = load(process.argv[2], { readings, board });
  return perft(game, game.parsePosition(position), depth);
});
console.log(JSON.stringify(nodes));
