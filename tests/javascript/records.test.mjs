import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  BOARDS,
  InputError,
  READINGS,
  load,
  readRecord,
  writeRecord,
} from "../../toolkit/javascript/index.mjs";

const onMini = (position, actions) =>
  readRecord(`game: diabolo\nboard: mini\nposition: ${position}\n${actions}`);

test("the example of the specification", () => {
  const page = readFileSync(new URL("../../spec/records.md", import.meta.url), "utf8");
  const { game, positions, refused } = readRecord(page.split(/```(?:text)?/)[1]);
  assert.equal(refused, null);
  assert.equal(game.readings.turning, "straight");
  assert.equal(
    game.formatPosition(positions.at(-1)),
    "red=a4 orange=a7 bridges=- barriers=- hands=0,0 crossed=- turn=red next=roll",
  );
});

test("an illegal action is counted, and its line named", () => {
  const text = "\ufeffRound 2: final\r\nGAME : Dyade\r\n\r\n7.A3 – C5 b9-b7 # fine\r\n9. pass a1-c3";
  const { actions, refused } = readRecord(Buffer.from(text, "utf16le"));
  assert.equal(actions.length, 2);
  assert.deepEqual(refused, { number: 3, line: 5, action: { kind: "pass" }, rule: "dyade.pass" });
});

test("a move by its ends", () => {
  assert.deepEqual(onMini("red=a2 orange=start", "roll:2 a2-a4").actions[1].fields, ["a2", "a3", "a4"]);
  assert.equal(onMini("red=b2 orange=start bridges=b3", "roll:3 b2-c3").refused, null);
  assert.throws(
    () => onMini("red=a2 orange=start bridges=b3,b4", "roll:3 a2-b4"),
    /line 4: a2-b4 is ambiguous; write one of a2-a3-a4-b4, a2-a3-b3-b4, a2-b2-b3-b4/,
  );
  // Two paths go round the ring of four, and neither changes anything on its way.
  assert.equal(onMini("red=c1 orange=start", "roll:2 c1-c3").refused, null);
  const { refused } = onMini("red=a3 orange=start barriers=b2", "roll:3 a3-c1");
  assert.deepEqual([refused.action.fields.join("-"), refused.rule], ["a3-a2-b2-c1", "diabolo.barrier"]);
  assert.equal(onMini("red=a2 orange=start", "roll:2 a2-a8").refused.rule, "diabolo.distance");
});

for (const [text, message] of [
  ["a3-c5", /lacks the header/],
  ["game: chess", /line 1: unknown game/],
  ["game: dyade\nformat: 2", /line 2: unknown format/],
  ["game: dyade\ngame: dyade", /line 2: .* one game/],
  ["game: dyade\nredings: x=y", /line 2: .* "readings"/],
  ["reading: arrival=foot\ngame: dyade", /line 1: .* "readings"/],
  ["game: dyade\nreadings: arrival", /line 2: .*NAME=VALUE/],
  ["game: dyade\nboard: mini", /line 2: .* does not apply/],
  ["game: dyade\na3-c5\nformat: 1", /line 3: .* before the first action/],
  ["game: dyade\npass\nnonsense", /line 3: "nonsense" is not an action/],
  ["game: dyade\nposition: silver=- black=-", /line 2: .* no dyade/],
  ["game: diabolo\nplayers: two", /line 2: players must be/],
  ["game: diabolo\nboard: mine", /line 2: .* "mini"/],
  ["game: diabolo\nboard: My.toml", /line 2: the board file "My.toml"/],
  ["#".repeat(10 * 2 ** 20 + 1), /limit of 10 MB/],
]) {
  test(`bad record: ${message}`, () =>
    assert.throws(
      () => readRecord(text),
      (error) => error instanceof InputError && message.test(error.message),
    ));
}

test("a board of one's own goes by its path", () => {
  const board = { ...BOARDS.mini, name: "mine" };
  const game = load("diabolo", { board });
  assert.throws(() => writeRecord(game, []), /boardPath/);
  assert.throws(() => writeRecord(game, [], { boardPath: "a\nb" }), /cannot be written/);
  const text = writeRecord(game, [], { boardPath: "My Board.toml" });
  assert.equal(
    readRecord(text, { findBoard: (path) => ({ "My Board.toml": board })[path] }).game.board,
    board,
  );
});

test("random games stay valid, and their records read back", () => {
  let seed = 1;
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  for (let round = 0; round < 30; round++) {
    const name = round % 2 ? "dyade" : "diabolo";
    const readings = Object.fromEntries(
      Object.entries(READINGS[name]).map(([key, values]) => [key, pick(values)]),
    );
    const seats = {
      board: pick(Object.keys(BOARDS)),
      players: pick([2, 3, 4]),
      first: pick(["red", "orange"]),
    };
    const game = load(name, round % 2 ? { readings } : { readings, ...seats });
    const positions = [game.start];
    const actions = [];
    while (actions.length < 150 && !game.winner(positions.at(-1))) {
      actions.push(pick(game.legalActions(positions.at(-1))));
      positions.push(game.parsePosition(game.formatPosition(game.apply(positions.at(-1), actions.at(-1)))));
    }
    const skip = pick([0, 9]);
    const replay = readRecord(writeRecord(game, actions.slice(skip), { position: positions[skip] }));
    assert.deepEqual(replay.game.readings, game.readings);
    assert.deepEqual(
      replay.positions.map(game.formatPosition),
      positions.slice(skip).map(game.formatPosition),
    );
  }
});
