import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../../toolkit/javascript/index.mjs";

const { load } = api;
const dyade = load("dyade");
const mini = load("diabolo", { board: "mini" });
const canonical = (game, text) => game.formatPosition(game.parsePosition(text));

test("typed positions and actions become canonical", () => {
  assert.equal(
    canonical(dyade, "\ufeff TURN = Black\tblack=– silver=D4C3g , b2a1\r\n"),
    "silver=a1b2,c3d4G black=- spare=black turn=black",
  );
  assert.equal(
    canonical(mini, "next=over orange=a10,a2 red=Center,start"),
    "red=start,centre orange=a2,a10 bridges=- barriers=- hands=0,0 crossed=- turn=red next=over",
  );
  assert.equal(dyade.formatAction(dyade.parseAction(" A9 – c11 =g")), "a9-c11=G");
  assert.equal(mini.formatAction(mini.parseAction("Shift: B1–center")), "shift:b1-centre");
});

test("omitted keys have their defaults", () => {
  const unlimited = load("dyade", { readings: { "gold-supply": "unlimited" } });
  assert.match(canonical(unlimited, "silver=a1b2G,c1d2G black=-"), /spare=silver,black turn=silver$/);
  assert.match(canonical(mini, "red=start orange=start next=setup"), /hands=2,2/);
  assert.match(canonical(mini, "red=start orange=a1 next=put turn=orange"), /hands=0,1/);
});

const R = "red=start orange=start";
for (const [game, name, text, message] of [
  [dyade, "MalformedError", "", /empty/],
  [dyade, "MalformedError", "silver=a1b2", /lacks the key "black"/],
  [dyade, "MalformedError", "silvre=a1b2 black=-", /did you mean "silver"/],
  [dyade, "MalformedError", "silver=a1b2 black=- black=-", /twice/],
  [dyade, "MalformedError", "silver=a01b2 black=-", /not a dyade/],
  [dyade, "MalformedError", "silver=z9z9 black=- spare=black,black", /twice/],
  [dyade, "MalformedError", "ä".repeat(5121), /limit of 10 kB/],
  [dyade, "InvalidError", "silver=h2i3 black=-", /off the board/],
  [dyade, "InvalidError", "silver=b1a2 black=-", /not a silver square/],
  [dyade, "InvalidError", "silver=a1c3 black=-", /not diagonal/],
  [dyade, "InvalidError", "silver=a1b2,b2c3 black=-", /two feet/],
  [dyade, "InvalidError", "silver=c5d6 black=d5c6", /cross/],
  [dyade, "InvalidError", "silver=- black=-", /no dyade/],
  [dyade, "InvalidError", "silver=a1b2,c1d2,e1f2,g1h2,a3b4,c3d4,e3f4,g3h4,a5b6 black=-", /eight/],
  [dyade, "InvalidError", "silver=a1b2G black=- spare=silver", /more than one gold/],
  [mini, "MalformedError", `${R} hands=0 next=move7`, /unknown phase/],
  [mini, "MalformedError", `${R} hands=100,0`, /0 to 99/],
  [mini, "InvalidError", "red=start blue=start", /colours in play/],
  [mini, "InvalidError", `${R} turn=blue`, /not in play/],
  [mini, "InvalidError", `${R} hands=0`, /one number for each/],
  [mini, "InvalidError", "red=a13 orange=start", /no field a13/],
  [mini, "InvalidError", "red=- orange=start", /1 to 2/],
  [mini, "InvalidError", "red=b1 orange=start", /bare green/],
  [mini, "InvalidError", "red=b2 orange=start barriers=b2", /on the barrier/],
  [mini, "InvalidError", "red=a1 orange=a1", /two colours/],
  [mini, "InvalidError", "red=a1,a1 orange=start", /two figures/],
  [mini, "InvalidError", `${R} bridges=b2`, /not on a green/],
  [mini, "InvalidError", `${R} barriers=centre`, /not on a yellow/],
  [mini, "InvalidError", `${R} bridges=b1,b1`, /twice/],
  [mini, "InvalidError", `${R} barriers=a2`, /outer ring/],
  [mini, "InvalidError", `${R} barriers=b2 next=setup`, /only 4 are dealt/],
  [mini, "InvalidError", "red=b1 orange=start bridges=b1 crossed=b1 next=shift", /no figure on it/],
  [mini, "InvalidError", `${R} hands=1,2 next=setup`, /in turn/],
  [mini, "InvalidError", `${R} hands=2,0 next=setup`, /in turn/],
  [mini, "InvalidError", `${R} hands=0,0 next=setup`, /must hold 1 to 2/],
  [mini, "InvalidError", "red=a1 orange=start next=setup", /on start/],
  [mini, "InvalidError", `${R} hands=1,0`, /hands must be empty/],
  [mini, "InvalidError", `${R} hands=0,1 next=put`, /one stone/],
  [mini, "InvalidError", `${R} next=shift`, /must not be empty/],
  [mini, "InvalidError", `${R} bridges=b1 crossed=b1`, /crossed must be empty/],
  [mini, "InvalidError", "red=centre orange=start", /no figure may be on centre/],
  [mini, "InvalidError", "red=start orange=centre next=over", /exactly one/],
]) {
  test(`${name}: ${text.slice(0, 60)}`, () =>
    assert.throws(() => game.parsePosition(text), { name, message }));
}

test("malformed actions", () => {
  for (const text of ["", "a1", "a1-c3+", "pass=G", "a1-c100", "a1-c3=G+b2-d4", `pass${" ".repeat(1021)}`]) {
    assert.throws(() => dyade.parseAction(text), api.MalformedError, text);
  }
  for (const text of [
    "",
    "a1",
    "a1-",
    "roll:",
    "roll:100",
    "roll:03",
    "put:a1-a2",
    "shift:a1",
    "rol:1",
    ":a1-a2",
  ]) {
    assert.throws(() => mini.parseAction(text), api.MalformedError, text);
  }
});

test("options are checked", () => {
  assert.throws(() => load("chess"), api.UnsupportedError);
  assert.throws(() => load("dyade", { readings: { arival: "foot" } }), /did you mean "arrival"/);
  assert.throws(() => load("dyade", { players: 2 }), /does not apply/);
  assert.throws(() => load("diabolo", { players: 5 }), /2, 3 or 4/);
  assert.throws(() => load("diabolo", { first: "blue" }), /cannot begin/);
  assert.throws(() => load("diabolo", { board: {} }), api.InputError);
});

test("apply names the rule, and changes nothing", () => {
  const before = structuredClone(dyade.start);
  assert.throws(() => dyade.apply(dyade.start, dyade.parseAction("pass")), { rule: "dyade.pass" });
  dyade.apply(dyade.start, dyade.parseAction("a3-c5"));
  assert.deepEqual(dyade.start, before);
});
