"""`regelwerk conform` against ports that keep to the protocol: right ones, wrong ones and partial ones."""

import json
import shlex
import shutil
import sys
from itertools import combinations, groupby, product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

import regelwerk
from regelwerk.game.registry import find_game, installed_games
from regelwerk_tools.conformance.plan import Selection, plan
from regelwerk_tools.suites.store import read_suites

ROOT = Path(__file__).parents[2]
PORT = ["--", sys.executable, str(Path(__file__).with_name("partial_port.py"))]
ENGINE = ["--", sys.executable, "-m", "regelwerk_tools", "engine"]
ONE_FOOT = ["--game", "dyade", "--only", "dyade.one-foot.*"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def counts(report):
    return report["passed"], report["failed"], report["skipped"]


def requests():
    return [json.loads(line) for line in Path("requests").read_text().splitlines()]


@pytest.mark.slow
def test_the_javascript_engine_passes_under_all_readings_with_no_skips(cli):
    assert shutil.which("node"), "this test needs Node on PATH"
    engine = ROOT / "toolkit" / "javascript" / "engine.mjs"
    options = ["--all-readings", "--strict-rules", "--study", "--explore", 6, "--timeout", 60, "--json"]
    outcome = cli("conform", *options, "--", "node", engine)
    report = outcome.json
    assert (report["failures"], report["skipped"], report["warnings"], outcome.status) == ([], 0, [], 0)
    assert report["passed"] > 20_000
    assert list(report["rules"]) == [rule for game in regelwerk.GAMES for rule in find_game(game).spec.rules]


@pytest.mark.slow
def test_answers_are_compared_by_meaning_and_requests_keep_to_the_protocol(cli):
    outcome = cli("conform", "--strict-rules", "--junit", "out.xml", *PORT, "untidy")
    assert outcome.status == 0
    passed = len(ElementTree.parse("out.xml").findall(".//testcase"))
    assert outcome.out.endswith(f"PASSED: {passed:,} passed, 0 failed, 0 skipped\n")
    schema = json.loads((ROOT / "spec" / "schemas" / "protocol.schema.json").read_bytes())
    validator = Draft202012Validator({"$ref": "#/$defs/request", "$defs": schema["$defs"]})
    shapes = {(it["op"], it.get("game"), it.get("board", {}).get("name")): it for it in requests()}
    assert len(shapes) == 1 + 3 * 7
    for request in shapes.values():
        validator.validate(request)


def test_a_failure_shows_all_that_is_needed_to_mend_it(cli):
    options = ["--game", "diabolo", "--board", "mini", "--reading", "turning=one-sense", "--junit", "out.xml"]
    outcome = cli("conform", *options, *ENGINE, "--without", "diabolo.barrier")
    assert outcome.status == 1
    first = outcome.out.split("\nFAILED ")[1]
    assert first.startswith("diabolo.barrier: ")
    for part in (">#<", "expected  refused under diabolo.barrier", "got       accepted", "holds a barrier"):
        assert part in first
    assert " ".join(find_game("diabolo").spec.rules["diabolo.barrier"].statement["en"].split()) in " ".join(
        first.split()
    )

    command = shlex.split(first.split("To run it alone:\n")[1].splitlines()[0])
    again = cli(command[1], "--json", *command[2:]).json
    assert counts(again) == (0, 1, 0)
    [failure] = again["failures"]
    assert failure["readings"]["turning"] == "one-sense"

    tree = ElementTree.parse("out.xml")
    failed = [case for case in tree.iter("testcase") if case.find("failure") is not None]
    assert f"{len(failed)} failed" in outcome.out.splitlines()[-1]
    assert {case.get("classname") for case in failed} <= {"diabolo.barrier", "diabolo.forfeit"}
    sizes = {vector.id: vector.size for vector in read_suites([find_game("diabolo")])[0].vectors}
    blamed = [case.get("name") for case in failed if case.get("classname") == "diabolo.barrier"]
    assert sizes[failure["id"]] == min(map(sizes.get, blamed))


def test_fail_fast_stops_at_the_first_failure(cli):
    report = cli("conform", "--fail-fast", "--json", *ENGINE, "--without", "dyade.chain").json
    assert report["failed"] == 1
    assert report["skipped"] > 1000


@pytest.mark.parametrize(("quirk", "told"), [("twice", "listed twice"), ("no-winner", "no winner")])
def test_legal_sets_and_winners_are_checked(cli, quirk, told):
    only = ["--only", "dyade.end.silver-wins", "--only", "dyade.legal.0*"]
    report = cli("conform", "--game", "dyade", *only, "--json", *PORT, quirk).json
    assert report["failures"]
    assert all(told in failure["got"] for failure in report["failures"])


@pytest.mark.slow
@pytest.mark.parametrize(("quirk", "warned"), [("misnames", True), ("nameless", False)])
def test_a_wrong_rule_fails_only_with_strict_rules(cli, quirk, warned):
    lenient = cli("conform", *ONE_FOOT, *PORT, quirk)
    assert (lenient.status, "Warnings" in lenient.out) == (0, warned)
    strict = cli("conform", *ONE_FOOT, "--strict-rules", "--json", *PORT, quirk)
    assert strict.status == 1
    assert {failure["cause"] for failure in strict.json["failures"]} == {"wrong-rule"}
    assert "--strict-rules" in strict.json["failures"][0]["command"]


def test_a_port_with_one_board_is_told_what_was_skipped(cli):
    some = ["--game", "diabolo", "--only", "diabolo.green.*"]
    outcome = cli("conform", *some, *PORT, "labyrinth-only")
    assert outcome.status == 0
    assert 'for diabolo on button, hoop, mini, moat, well: unsupported: "only labyrinth"' in " ".join(
        outcome.out.split()
    )
    passed, _, skipped = counts(
        cli("conform", *some, "--board", "Labyrinth", "--json", *PORT, "labyrinth-only").json
    )
    assert (f"{passed} passed" in outcome.out, skipped) == (True, 0)


def test_a_game_that_the_port_lacks_is_skipped_and_alone_tests_nothing(cli):
    report = cli("conform", "--only", "*.end.*", "--json", *PORT, "dyade-only").json
    assert report["conforms"]
    assert [(skip["game"], skip["checks"]) for skip in report["skips"]] == [("diabolo", report["skipped"])]
    assert {request.get("game") for request in requests()} == {None, "dyade"}
    alone = cli("conform", "--game", "diabolo", "--junit", "out.xml", *PORT, "dyade-only")
    assert (alone.status, "Nothing was tested" in alone.out) == (1, True)
    assert ElementTree.parse("out.xml").getroot().get("errors") == "1"


@pytest.mark.slow
@pytest.mark.parametrize("quirk", ["declines", "ignores"])
def test_a_port_with_fixed_readings_passes_by_its_own_and_is_pointed_to_identify(cli, quirk):
    some, port = ["--game", "dyade", "--only", "dyade.exchange.*"], [*PORT, quirk, "arrival=foot"]
    by_default = cli("conform", *some, *port)
    assert (by_default.status, "--identify" in by_default.out) == (3 if quirk == "declines" else 1, True)
    assert cli("conform", *some, "--reading", "arrival=foot", *port).status == 0
    passed, failed, skipped = counts(cli("conform", *some, "--all-readings", "--json", *port).json)
    assert passed
    assert (bool(failed), bool(skipped)) == (quirk == "ignores", quirk == "declines")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("quirks", "readings"),
    [
        ("", ""),
        ("ignores", "direction=no-retreat gold-steps=both gold-capture=final-only "
         "gold-supply=once turning=straight bridge-crossed=passed outer-ring=setup-only"),
        ("declines labyrinth-only nameless", "gold-steps=any-two gold-capture=ends-move "
         "gold-supply=unlimited arrival=foot "
         "turning=one-sense own-figure=stacks bridges-per-move=one move-duty=may"),
    ],
)  # fmt: skip
def test_identify_finds_the_readings_and_tests_by_them(cli, quirks, readings):
    outcome = cli(
        "conform", "--identify", "--only", "*.end.*", "--json", *PORT, *quirks.split(), *readings.split()
    )
    given = dict(item.split("=") for item in readings.split())
    specs = {game: find_game(game).spec for game in regelwerk.GAMES}
    assert outcome.json["readings"] == {
        game: {name: given.get(name, reading.default) for name, reading in spec.readings.items()}
        for game, spec in specs.items()
    }
    assert outcome.json["undetermined"] == {"dyade": {}, "diabolo": {}}
    assert (outcome.status, outcome.json["passed"] > 50) == (0, True)
    assert not any(request.get("readings") for request in requests())


def test_identify_says_what_cannot_be_told(cli):
    outcome = cli("conform", "--identify", "--only", "*.end.*", *PORT, "dyade-only", "gold-supply=none")
    assert outcome.status == 0
    assert "gold-supply=none  (not the default)" in outcome.out
    assert "arrival: cannot be told (dyade, foot)" in outcome.out
    assert "diabolo: the port gave no answer" in outcome.out


def test_identify_is_not_misled_by_a_fault_and_does_not_hide_it(cli):
    port = [*ENGINE, "--reading", "turning=straight", "--without", "diabolo.green"]
    outcome = cli("conform", "--identify", "--game", "diabolo", "--board", "mini", "--json", *port)
    assert outcome.json["readings"] == {"diabolo": find_game("diabolo").spec.mix({"turning": "straight"})}
    assert (outcome.status, outcome.json["failures"][0]["rule"]) == (1, "diabolo.green")


@pytest.mark.slow
def test_study_positions_run_only_when_asked_for(cli):
    some = ["--game", "diabolo", "--only", "diabolo.distance.*", "--json"]
    assert (
        cli("conform", *some, *ENGINE).json["passed"]
        < cli("conform", *some, "--study", *ENGINE).json["passed"]
    )
    named = cli("conform", "--only", "dyade.gold-supply.unlimited-needs-spare", "--json", *PORT)
    assert counts(named.json) == (1, 0, 0)


def test_known_failures_may_fail_and_must(cli):
    def run(text, *quirks):
        Path("known").write_text(text)
        return cli(
            "conform", *ONE_FOOT, "--strict-rules", "--known-failures", "known", "--json", *PORT, *quirks
        )

    listed = "# not yet\n\ndyade.one-foot.*  # names\ndyade.chain.too-far\ndiabolo.die.six\n"
    outcome = run(listed, "misnames")
    assert (outcome.status, outcome.json["failed"], outcome.json["known"] > 5) == (0, 0, True)
    outcome = run(listed)
    assert (outcome.status, outcome.json["stale"]) == (1, {"dyade.one-foot.*": "passes now"})
    outcome = run("dyade.one-foot.two-steps\ndyade.one-foot.one-step\ndyade.no-such-vector", "misnames")
    assert outcome.json["known"] == 1
    assert outcome.json["stale"] == {
        "dyade.one-foot.one-step": "passes now",
        "dyade.no-such-vector": "names no vector",
    }
    assert "line 2" in run("\ntwo words").json["error"]


def test_exploring_shrinks_a_difference_to_a_vector_that_can_be_kept(cli):
    options = [
        "--game",
        "dyade",
        "--only",
        "dyade.setup.first-move",
        "--explore",
        2,
        "--seed",
        3,
        "--save",
        "found",
    ]
    report = cli("conform", *options, "--json", *PORT, "rare").json
    assert report == cli("conform", *options, "--json", *PORT, "rare").json
    assert report["failures"]
    for failure in report["failures"]:
        position = failure["new_vector"]["position"]
        assert position.startswith("silver=a1b2 black=")
        assert "," not in position.split()[1]
        assert "--explore" in failure["command"]
    kept = ["--vectors", "found", "--json"]
    assert counts(cli("conform", *kept, *PORT, "rare").json) == (0, report["failed"], 0)
    more = cli("conform", *options, "--json", *ENGINE, "--without", "dyade.chain").json
    assert counts(cli("conform", *kept, *PORT).json) == (report["failed"] + more["failed"], 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize("study", [[], ["--study"]])
def test_a_board_of_ones_own_can_be_explored(cli, study):
    shutil.copy(ROOT / "spec" / "diabolo" / "boards" / "mini.toml", "mine.toml")
    options = ["--game", "diabolo", "--board", "mine.toml", "--explore", 8, *study]
    outcome = cli("conform", *options, *PORT, "rare")
    vector = json.loads(outcome.out.split("shrunk from game")[1].splitlines()[1])
    assert (vector["board"], vector["action"], vector["tags"]) == (
        "mine.toml",
        "put:b8",
        ["study"] * len(study),
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--game", "diablo"], "did you mean 'diabolo'"),
        (["--reading", "turnin=free"], "did you mean 'turning'"),
        (["--reading", "turning=fre"], "did you mean 'free'"),
        (["--game", "dyade", "--reading", "turning=free"], "unknown reading"),
        (["--game", "dyade", "--only", "dyade.chain.to-far"], "did you mean 'dyade.chain.too-far'"),
        (["--board", "minni"], "did you mean 'mini'"),
        (["--board", ROOT / "spec" / "diabolo" / "boards" / "mini.toml"], "--explore"),
        (["--game", "dyade", "--board", "mini"], "no game in this run has any"),
        (["--identify", "--all-readings"], "--identify"),
        (["--save", "found"], "--explore"),
        (["--timeout", "0"], "--timeout"),
        (["--timeout", "nan"], "--timeout"),
        (["--known-failures", "missing"], "cannot read"),
    ],
)
def test_bad_options_are_refused_before_the_port_starts(cli, options, cause):
    outcome = cli("conform", *options, *PORT)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert not Path("requests").exists()


@pytest.mark.parametrize("suite", read_suites(installed_games()), ids=lambda suite: suite.game)
def test_all_readings_makes_any_two_values_of_a_vector_meet(suite):
    def mixes_by_id(breadth):
        checks = groupby(plan(suite, Selection(breadth=breadth)), key=lambda check: check.vector.id)
        return {id: [tuple(check.mix.values()) for check in group] for id, group in checks}

    default, pairs, every = map(mixes_by_id, ("one", "pairs", "every"))
    assert len({mix for mixes in pairs.values() for mix in mixes}) == len(
        find_game(suite.game).spec.all_mixes()
    )
    for vector in (vector for vector in suite.vectors if not vector.is_study):
        lists = list(vector.readings.values())
        assert every[vector.id] == list(product(*lists))
        assert set(default.get(vector.id, ())) <= set(pairs[vector.id]) <= set(every[vector.id])
        for one, other in combinations(range(len(lists)), 2):
            assert {(mix[one], mix[other]) for mix in pairs[vector.id]} == set(
                product(lists[one], lists[other])
            )


def test_the_junit_report_never_replaces_the_known_failures(cli, tmp_path):
    known = tmp_path / "known.txt"
    known.write_text("dyade.chain.*\n")
    assert cli("conform", "--known-failures", known, "--junit", known, *PORT, "labyrinth-only").status == 2
    assert known.read_text() == "dyade.chain.*\n"
