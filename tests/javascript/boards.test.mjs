import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { BOARDS, makeBoard, readBoard } from "../../toolkit/javascript/index.mjs";
import { parseToml } from "../../toolkit/javascript/toml.mjs";

const FOLDER = new URL("../../spec/diabolo/boards/", import.meta.url);
const MINI = readFileSync(new URL("mini.toml", FOLDER), "utf8");

test("the shipped boards are those of the specification", () => {
  const files = readdirSync(FOLDER).map((name) => [
    name.replace(".toml", ""),
    readFileSync(new URL(name, FOLDER)),
  ]);
  assert.deepEqual(Object.fromEntries(files.map(([name, bytes]) => [name, readBoard(bytes)])), BOARDS);
});

test("default links", () => {
  const inward = ["a5", "b3", "b4", "b6", "c2"].map((field) => BOARDS.mini.fields.get(field).inward);
  assert.deepEqual(inward, ["b5", "c1", "c2", "c2", "centre"]);
});

test("encodings, line ends and spelling do not matter", () => {
  const text = `INWARD = ["C1 – Center"]\n${MINI.replace("mini", "Mühle").replaceAll("GYG", "gyg")}`;
  const board = makeBoard({ ...parseToml(MINI), name: "Mühle", inward: ["c1-centre"] });
  for (const content of [
    Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    Buffer.from(text.replaceAll("\n", "\r")),
    Buffer.from(text.replace("–", "\x96"), "latin1"),
    ...[text, `\ufeff${text}`].flatMap((t) => [
      Buffer.from(t, "utf16le"),
      Buffer.from(t, "utf16le").swap16(),
    ]),
  ]) {
    assert.deepEqual(readBoard(content), board);
  }
  assert.throws(() => readBoard(new Uint8Array(64)), /not text/);
  assert.throws(() => readBoard(new Uint8Array(2 ** 20 + 1)), /limit of 1 MB/);
});

test("TOML", () => {
  const text = String.raw`
    a = [ +1, 0x1F, 1_000, # comment
      'C:\#', "\u00e4\t\"", ]
    "b c" . 'd' = { e.f = [], g = {} }
    h = """
one \
      two""""
    i = '''it's
'''
    __proto__.x = 1
    [j.k]
    [j] # a parent may follow its child
    l = 0`;
  assert.deepEqual(JSON.parse(JSON.stringify(parseToml(text))), {
    a: [1, 31, 1000, "C:\\#", 'ä\t"'],
    "b c": { d: { e: { f: [] }, g: {} } },
    h: 'one two"',
    i: "it's\n",
    ["__proto__"]: { x: 1 },
    j: { k: {}, l: 0 },
  });
});

for (const [text, message] of [
  ["a = 1\na = 2", /line 2: "a" is given twice/],
  ["[a]\n[a]", /line 2: .* twice/],
  ["a.b = 1\n[a]", /twice/],
  ["[a.b.c]\n[a]\nb.d = 1\n[a.b]", /line 4: .* twice/],
  ["a = {}\na.b = 1", /twice/],
  ['\na = "open\n', /line 2: .* closing/],
  ['a = "\\q"', /backslash/],
  ['a = "\\ud800"', /backslash/],
  ["a = YGY", /in quotes/],
  ["a = 01", /whole number/],
  ["a = 1.0", /whole number/],
  ["a = [1 2]", /"," or "]"/],
  ["a = [1,", /expected/],
  ["a = 1 b = 2", /end of the line/],
  [`a = ${"[".repeat(50_000)}`, /nested/],
]) {
  test(`not TOML: ${text.slice(0, 20)}`, () =>
    assert.throws(() => readBoard(text), { name: "MalformedError", message }));
}

const { entries } = parseToml(MINI);
for (const [change, message] of [
  [{ format: 2, novelty: 1 }, /format/],
  [{ ring: [] }, /did you mean "rings"/],
  [{ NAME: "again" }, /twice/],
  [{ name: " " }, /blank/],
  [{ figures: 5 }, /1 to 4/],
  [{ stones: "2" }, /1 to 3/],
  [{ stones: null }, /no value/],
  [{ rings: "YYY" }, /list of strings/],
  [{ rings: ["YYY"] }, /2 to 26/],
  [{ rings: ["YYY", "YY"] }, /ring b has fewer/],
  [{ rings: ["YYY", "YXY"] }, /"X"/],
  [{ rings: ["YYY", "Y".repeat(1998)] }, /2,000/],
  [{ inward: ["a1"] }, /form/],
  [{ inward: ["start-a1"] }, /ring field/],
  [{ inward: ["a1-c1"] }, /next ring/],
  [{ inward: ["c1-b1"] }, /must lead to centre/],
  [{ inward: ["a1-b1", "a1-b2"] }, /two links/],
  [{ inward: [] }, /no link leads to centre/],
  [{ entries: { red: ["a1"] } }, /"blue" is missing/],
  [{ entries: { ...entries, red: [] } }, /no entry/],
  [{ entries: { ...entries, red: ["b2"] } }, /ring a/],
  [{ entries: { ...entries, red: ["a1", "A1"] } }, /twice/],
  [{ figures: 3 }, /16 fields, but the pieces need 20/],
]) {
  test(`invalid board: ${message}`, () =>
    assert.throws(() => makeBoard({ ...parseToml(MINI), ...change }), { name: "InvalidError", message }));
}
