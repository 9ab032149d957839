// Answers questions about the playground's modules, one JSON object a line, for test_playground_modules.py.

import { createInterface } from "node:readline";
import { readAddress, writeAddress } from "../../toolkit/playground/address.mjs";
import { boardFile } from "../../toolkit/playground/boards.mjs";
import { captions } from "../../toolkit/playground/captions.mjs";
import { inLanguage } from "../../toolkit/playground/causes.mjs";
import { drawn, tableOf } from "../../toolkit/playground/games/index.mjs";
import { now, triedIn } from "../../toolkit/playground/match.mjs";
import { chooseAction } from "../../toolkit/playground/opponent.mjs";
import { InputError } from "../../toolkit/javascript/errors.mjs";
import { boardFilesOf, register } from "../../toolkit/javascript/games.mjs";
import { readRecord } from "../../toolkit/javascript/records.mjs";
import { parseToml } from "../../toolkit/javascript/toml.mjs";

// The arguments are the compiled games.
for (const file of process.argv.slice(2)) {
  const { game } = await import(file);
  register(game.name, game);
}

function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** The positions that picking lit places and pressing the buttons on offer can lead to. */
function reachable(game, position, picked, found) {
  const table = tableOf(game);
  const offer = table.offer(game, position, picked);
  const note = (action) => found.add(game.formatPosition(game.apply(position, action)));
  for (const { action } of offer.choices) if (!game.refusal(position, action)) note(action);
  for (const place of [...offer.sources, ...offer.targets]) {
    const next = table.pick(game, position, picked, place);
    if (next.action) note(next.action);
    else reachable(game, position, next.picked, found);
  }
  return found;
}

const QUESTIONS = {
  german: (_, { causes }) => causes.map((cause) => inLanguage("de", cause) ?? null),
  causeInGerman({ game }, { record, board }) {
    try {
      return board === undefined ? readRecord(record) && null : boardFilesOf(game.name).make(parseToml(board)) && null;
    } catch ({ message }) {
      return inLanguage("de", message) ?? `untranslated: ${message}`;
    }
  },
  captions: (match, { data }) => captions(data, "en", match.game.formatPosition(now(match))),
  reopened: (match) => ({
    address: writeAddress(match, []),
    position: match.game.formatPosition(now(match)),
    tried: triedIn(match).map(match.game.formatAction),
    rule: match.refused?.rule ?? null,
    boardFile: match.game.board && boardFile(match.game.name, match.game.board),
  }),
  picture({ game, positions: [position] }, { look, lang, action: text, highlight, landed, status }) {
    const action = text && game.parseAction(text);
    const rule = action && game.refusal(position, action);
    const faults = rule ? tableOf(game).faults(game, position, action, rule) : [];
    return drawn(look, lang, game, { position, action, faults, highlight, landed, status }).finished();
  },
  reachable: (match) => [...reachable(match.game, now(match), [], new Set())],
  meant: ({ game, positions: [position] }, { ends }) =>
    ends.map((text) => game.formatAction(game.parseAction(text, position))),
  winnerAgainstChance({ game }, { computer, seed }) {
    const random = seeded(seed);
    let position = game.start;
    for (let count = 0; count < 3000 && !game.winner(position); count++) {
      const legal = game.legalActions(position);
      const byChance = legal[Math.floor(random() * legal.length)];
      const action = game.turn(position) === computer ? chooseAction(game, position, random) : byChance;
      position = game.apply(position, action);
    }
    return game.winner(position);
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { question, address, ...more } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ answer: QUESTIONS[question](readAddress(address).match, more) }));
  } catch (error) {
    console.log(
      JSON.stringify(
        error instanceof InputError ? { answer: { bad: error.message } } : { crash: error.stack },
      ),
    );
  }
}
