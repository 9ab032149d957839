"""The data in spec/ fits its schemas, refers only to what exists, and covers every rule and reading."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

SPEC = Path(__file__).parents[2] / "spec"
GAMES = sorted(path.parent.name for path in SPEC.glob("*/rules.toml"))
TOML_FILES = sorted(path.relative_to(SPEC).as_posix() for path in SPEC.rglob("*.toml"))
PAGES = sorted(path.relative_to(SPEC).as_posix() for path in SPEC.rglob("*.md"))

each_game = pytest.mark.parametrize("game", GAMES)


def text(name):
    return (SPEC / name).read_text(encoding="utf-8")


def data(name):
    return tomllib.loads(text(name))


def schema(name):
    return json.loads(text(f"schemas/{name}.schema.json"))


def faults(value, against):
    return [f"{e.json_path}: {e.message}" for e in Draft202012Validator(against).iter_errors(value)]


def protocol_part(part):
    return {"$ref": f"#/$defs/{part}", "$defs": schema("protocol")["$defs"]}


def code_block(page, language):
    return re.search(rf"```{language}\n(.*?)```", text(page), re.DOTALL)[1]


def rules(game):
    return data(f"{game}/rules.toml")["rules"]


def readings(game):
    return data(f"{game}/rules.toml")["readings"]


def scenarios(game):
    return data(f"{game}/scenarios.toml")["scenarios"]


def counts(game):
    return data(f"{game}/perft.toml")["counts"]


def values(reading):
    return [value["id"] for value in reading["values"]]


def all_values(game):
    return {(reading["id"], value) for reading in readings(game) for value in values(reading)}


def named_values(cases):
    return {pair for case in cases for pair in case.get("readings", {}).items()}


def test_both_games_are_found():
    assert {"diabolo", "dyade"} <= set(GAMES)


@pytest.mark.parametrize("path", sorted(SPEC.glob("schemas/*.json")), ids=lambda path: path.name)
def test_schema_is_a_schema(path):
    Draft202012Validator.check_schema(json.loads(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("name", TOML_FILES)
def test_file_fits_its_schema(name):
    kind = "board" if "/boards/" in name else Path(name).stem
    assert faults(data(name), schema(kind)) == []


@pytest.mark.parametrize(
    ("kind", "name", "spoil"),
    [
        ("rules", "dyade/rules.toml", lambda d: d.update(format=2)),
        ("rules", "dyade/rules.toml", lambda d: d["rules"][0].pop("reason")),
        ("rules", "dyade/rules.toml", lambda d: d["rules"][0]["title"].pop("de")),
        ("rules", "dyade/rules.toml", lambda d: d["rules"][0].update(droppable=True)),
        ("rules", "dyade/rules.toml", lambda d: d["rules"][0].update(readings=["arrival"])),
        ("scenarios", "dyade/scenarios.toml", lambda d: d["scenarios"][0].update(illegal="dyade.turn")),
        ("scenarios", "dyade/scenarios.toml", lambda d: d["scenarios"][0].pop("result")),
        ("perft", "dyade/perft.toml", lambda d: d["counts"][0].update(depth=-1)),
        ("standings", "standings.toml", lambda d: d.pop("variant")),
        ("board", "diabolo/boards/mini.toml", lambda d: d.update(colour="red")),
        ("board", "diabolo/boards/mini.toml", lambda d: d["rings"].append("Y Y")),
        ("board", "diabolo/boards/mini.toml", lambda d: d["entries"].update(red=["b2"])),
    ],
)
def test_schema_rejects_spoilt_data(kind, name, spoil):
    spoilt = data(name)
    spoil(spoilt)
    assert faults(spoilt, schema(kind))


@each_game
def test_ids_are_unique_and_carry_their_owner(game):
    for items in (rules(game), readings(game), scenarios(game), *(r["values"] for r in readings(game))):
        assert len({item["id"] for item in items}) == len(items)
    assert data(f"{game}/rules.toml")["game"] == game
    assert all(rule["id"].startswith(f"{game}.") for rule in rules(game))
    assert all(scenario["id"].startswith(scenario["rule"] + ".") for scenario in scenarios(game))


@each_game
def test_rules_cite_known_sections(game):
    cited = {section for rule in rules(game) for section in rule["sections"]}
    assert cited <= set(data(f"{game}/rules.toml")["sections"])


@each_game
def test_rules_and_readings_point_at_each_other(game):
    from_rules = {(rule["id"], name) for rule in rules(game) for name in rule["readings"]}
    assert from_rules == {(reading["rule"], reading["id"]) for reading in readings(game)}


@each_game
def test_no_default_is_a_variant(game):
    assert not any(reading["values"][0]["variant"] for reading in readings(game))


@each_game
@pytest.mark.parametrize("standing", ["ruling", "reconstructed", "invented"])
@pytest.mark.parametrize("language", ["en", "de"])
def test_statements_mark_what_is_ours(game, standing, language):
    name = data("standings.toml")[standing]["name"][language]
    for rule in rules(game):
        marked = re.search(rf"{name}(s|en)?:", rule["statement"][language], re.IGNORECASE)
        assert bool(marked) == (standing in rule["standing"]), rule["id"]


@each_game
def test_every_rule_has_a_legal_scenario(game):
    assert {s["rule"] for s in scenarios(game) if "result" in s} == {rule["id"] for rule in rules(game)}


@each_game
def test_exactly_the_refusing_rules_refuse_in_scenarios(game):
    refusing = {rule["id"] for rule in rules(game) if rule["refuses"]}
    first_illegal = {}
    for scenario in scenarios(game):
        if "illegal" in scenario:
            assert scenario["illegal"] in refusing
            first_illegal.setdefault(scenario["rule"], scenario["illegal"])
    # The site shows a rule's first illegal scenario, so it must fail under that very rule.
    assert first_illegal == {rule: rule for rule in refusing}


@each_game
def test_scenarios_name_every_reading_value_and_no_other(game):
    assert named_values(scenarios(game)) == all_values(game)


@each_game
def test_every_other_value_is_shown_to_differ_from_its_default(game):
    def outcomes(name, value):
        return {
            (s.get("board"), s["position"], s["action"]): s.get("result")
            for s in scenarios(game)
            if s.get("readings") == {name: value}
        }

    for reading in readings(game):
        default, *others = (outcomes(reading["id"], value) for value in values(reading))
        for other in others:
            assert any(other[case] != default[case] for case in other.keys() & default.keys()), reading["id"]


@each_game
def test_perft_counts_cover_every_other_value(game):
    defaults = {(reading["id"], values(reading)[0]) for reading in readings(game)}
    assert named_values(counts(game)) == all_values(game) - defaults


@each_game
def test_cases_name_a_shipped_board_if_the_game_has_boards(game):
    boards = {path.stem for path in SPEC.glob(f"{game}/boards/*.toml")}
    assert {case.get("board") for case in scenarios(game) + counts(game)} == (boards or {None})
    assert all(data(f"{game}/boards/{board}.toml")["name"] == board for board in boards)


@each_game
def test_page_lists_the_readings(game):
    for reading in readings(game):
        listed = ", ".join(f"`{value}`" for value in values(reading))
        assert f"| `{reading['id']}` | {listed} |" in text(f"{game}/README.md")


@each_game
def test_page_refuses_in_the_order_of_the_rules(game):
    rows = re.findall(rf"^\| `({game}\.[a-z-]+)` \|", text(f"{game}/README.md"), re.MULTILINE)
    # A rule that is checked at two stages has its place in rules.toml at the later one.
    last_mentions = list(dict.fromkeys(reversed(rows)))[::-1]
    assert last_mentions == [rule["id"] for rule in rules(game) if rule["refuses"]]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_pages_and_headings(page):
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text(page)):
        assert target.endswith(".md")
        headings = re.findall(r"^#+ (.*)", text(Path(page).parent / target), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_example_board_fits_the_schema():
    assert faults(tomllib.loads(code_block("diabolo/board-format.md", "toml")), schema("board")) == []


def test_protocol_embeds_the_board_schema():
    board, embedded = schema("board"), schema("protocol")["$defs"]
    assert embedded["board"].items() <= board.items()
    assert embedded["entryFields"] == board["$defs"]["entryFields"]


def test_example_exchange_fits_the_protocol_schema():
    lines = [json.loads(line) for line in code_block("protocol.md", "jsonl").splitlines()]
    for request, answer in zip(lines[::2], lines[1::2], strict=True):
        assert faults(request, protocol_part("request")) == []
        assert faults(answer, protocol_part("answer")) == []
        assert request["id"] == answer["id"]


@pytest.mark.parametrize(
    "line",
    [
        {"op": "hello"},
        {"id": 1, "op": "legal", "game": "diabolo", "readings": {}, "position": "red=a1 orange=a2"},
        {"id": 1, "op": "start", "game": "dyade", "readings": {}, "players": 2},
        {"id": 1, "actions": ["pass", "pass"], "winner": None},
        {"id": 1, "position": "red=a1 orange=a2", "illegal": ""},
        {"id": None, "unsupported": "no boards"},
    ],
)
def test_protocol_schema_rejects(line):
    assert faults(line, schema("protocol"))
