"""The playground's modules under Node, held against the model and the Python renderer."""

import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import drawn_games
import regelwerk
from regelwerk import GAMES
from regelwerk.game.boards import load_board
from regelwerk.game.registry import find_game, installed_games
from regelwerk.game.spec import read_data
from regelwerk.games.diabolo.notation import format_field
from regelwerk.games.dyade.notation import format_square
from regelwerk.games.dyade.pieces import SQUARES
from regelwerk.shipped import ROOT, SPEC
from regelwerk.text import parse_toml
from regelwerk_tools.diagrams import svg
from regelwerk_tools.diagrams.captions import captions
from regelwerk_tools.site.playground import address, assets

DATA = json.loads(assets(installed_games())["toolkit/playground/data.json"])
POSITIONS = {"dyade": drawn_games.dyade_games(), "diabolo": drawn_games.diabolo_games()}
ACTIONS = {"dyade": drawn_games.dyade_actions, "diabolo": drawn_games.diabolo_actions}


def node():
    return shutil.which("node") or pytest.fail("Node is missing: node is not on PATH", pytrace=False)


@pytest.fixture(scope="module")
def ask(probe):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([node(), *probe[1:]], **pipes) as child:

        def asked(question, fragment, **more):
            print(
                json.dumps({"question": question, "address": fragment, **more}), file=child.stdin, flush=True
            )
            reply = json.loads(child.stdout.readline())
            assert "crash" not in reply, reply["crash"]
            return reply["answer"]

        yield asked


def scenarios(name):
    for scenario in read_data(SPEC / name / "scenarios.toml")["scenarios"]:
        board = scenario.get("board") and SPEC / name / "boards" / f"{scenario['board']}.toml"
        game = regelwerk.load(name, scenario.get("readings"), board=board)
        yield game, game.parse_position(scenario["position"]), game.parse_action(scenario["action"])


def places(game):
    if game.board_content() is None:
        return {format_square(square): square for square in SQUARES}
    return {format_field(field): field for field in sorted(game.setting.board.fields)}


def assert_same_picture(ask, game, state, action, *, lang="en", highlight=(), landed=False, status=True):
    rule = None if action is None else game.refusal(state, action)
    faults = game.explain(state, action, rule).places if rule else ()
    options = {"lang": lang, "landed": landed, "status": status}
    ours = svg(
        game,
        state,
        action,
        faults,
        highlight=[places(game)[name] for name in highlight],
        styled=False,
        **options,
    )
    text = None if action is None else game.format_action(action)
    theirs = ask(
        "picture",
        address(game, state, []),
        look=DATA[game.name]["look"],
        action=text,
        highlight=highlight,
        **options,
    )
    assert parts(theirs) == parts(ours), (game.format_position(state), text)


def parts(text):
    return [(part.tag, part.attrib, part.text) for part in ElementTree.fromstring(text).iter()]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_every_scenario_gives_the_renderers_own_picture(ask, name):
    for game, state, action in scenarios(name):
        assert_same_picture(ask, game, state, action)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=70)
@given(data=st.data())
def test_any_position_and_try_gives_the_renderers_own_picture(ask, name, data):
    game, state = data.draw(POSITIONS[name])
    assert_same_picture(
        ask,
        game,
        state,
        data.draw(ACTIONS[name](game, state).map(game.parse_action) | st.none()),
        lang=data.draw(st.sampled_from(["en", "de"])),
        highlight=data.draw(st.lists(st.sampled_from(list(places(game))), max_size=3, unique=True)),
        landed=name == "dyade" and data.draw(st.booleans()),
        status=data.draw(st.booleans()),
    )


def test_a_large_board_with_a_hostile_name_survives_picture_address_and_file(ask):
    entries = {"red": ["a1", "a500"], "blue": ["a1"], "orange": ["a1", "a2"], "violet": ["a700"]}
    name = '<b>"ä"&\\\x7f\n\u202e🎲 and a name that is far too long'
    content = {"format": 1, "name": name, "rings": ["YYYYY" * 240, "YGY" * 265, "YYY"], "entries": entries}
    game = regelwerk.load("diabolo", board=content, players=4, first="blue")
    assert_same_picture(ask, game, game.start(), game.parse_action("start-a1-b1"))
    reopened = ask("reopened", address(game, game.start(), []))
    assert reopened["address"] == address(game, game.start(), [])
    assert load_board(find_game("diabolo"), parse_toml(reopened["boardFile"])).board == game.setting.board


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=30)
@given(data=st.data())
def test_an_address_opens_its_game_and_is_written_back_the_same(ask, name, data):
    game, start = data.draw(POSITIONS[name])
    state, actions = start, []
    while len(actions) < 3 and not game.winner(state):
        actions.append(data.draw(st.sampled_from(game.legal_actions(state))))
        state = game.apply(state, actions[-1])
    actions.append(game.parse_action(data.draw(ACTIONS[name](game, state))))
    rule = game.refusal(state, actions[-1])
    reopened = ask("reopened", address(game, start, actions))
    assert reopened["position"] == game.format_position(state if rule else game.apply(state, actions[-1]))
    assert (reopened["rule"], reopened["tried"]) == (rule, [game.format_action(action) for action in actions])
    assert reopened["address"] == address(game, start, actions)


def test_addresses_of_version_1_stay_as_they_are(ask):
    game = regelwerk.load("dyade", {"gold-steps": "both"})
    start, move = game.parse_position("silver=a1b2G black=g2h1"), game.parse_action("a1-c3+b2-d4")
    fragment = (
        "#v=1&game=dyade&readings=gold-steps:both"
        "&position=silver=a1b2G;black=h1g2;spare=black;turn=silver&actions=a1-c3+b2-d4"
    )
    assert address(game, start, [move]) == fragment
    escaped = fragment.replace("+", "%2B").replace(";", "%20").replace(":", "%3A")
    assert ask("reopened", escaped)["position"] == "silver=c3d4G black=h1g2 spare=black turn=black"
    with pytest.raises(ValueError, match="make them an edition"):
        address(regelwerk.load("dyade", without="dyade.chain"), start, [])


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("#game=dyade", "version"),
        ("#v=2&game=dyade&later=1", 'not "2"'),
        ("#v=1", "no game"),
        ("#v=1&game=chess", "unknown game"),
        ("#v=1&game=dyade&game=dyade", "twice"),
        ("#v=1&game=dyade&__proto__=1", "unknown key"),
        ("#v=1&game=dyade&board=mini", "does not apply"),
        ("#v=1&game=dyade&readings=direction:up", "unknown value"),
        ("#v=1&game=dyade&position=silver=a1b2", "black"),
        ("#v=1&game=dyade&actions=a3-c5,%E0%A4%A", "not an action"),
        ("#v=1&game=dyade&actions=a3-e5,a8-c6", "dyade.chain"),
        ("#v=1&game=dyade&computer=red", "unknown player"),
        ("#v=1&game=diabolo&players=many", "2, 3 or 4"),
        ("#v=1&game=diabolo&own-board=eyJmb3JtYXQiOj", "cut short"),
        ("#v=1&game=diabolo&own-board=bnVsbA", "table"),
        ("#v=1&game=diabolo&own-board=e30&board=mini", "two boards"),
    ],
)
def test_a_bad_address_names_its_cause(ask, fragment, cause):
    assert cause in ask("reopened", fragment)["bad"]


def assert_lit_is_legal(ask, game, state):
    legal = {game.format_position(game.apply(state, action)) for action in game.legal_actions(state)}
    assert set(ask("reachable", address(game, state, []))) == legal


@pytest.mark.parametrize("name", GAMES)
def test_what_is_lit_leads_to_every_legal_outcome_of_a_scenario_and_no_other(ask, name):
    for game, state, _ in scenarios(name):
        if not game.winner(state):
            assert_lit_is_legal(ask, game, state)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=30)
@given(data=st.data())
def test_what_is_lit_leads_to_every_legal_outcome_and_no_other(ask, name, data):
    game, state = data.draw(POSITIONS[name].filter(lambda drawn: not drawn[0].winner(drawn[1])))
    assert_lit_is_legal(ask, game, state)


@pytest.mark.parametrize("turning", ["free", "one-sense", "straight"])
@pytest.mark.parametrize("throw", [2, 3, 4, 6])
def test_a_try_by_its_ends_is_refused_on_the_same_path_as_by_the_referee(ask, turning, throw):
    game = regelwerk.load("diabolo", {"turning": turning}, board="mini")
    state = game.parse_position(f"red=start,a2 orange=a7 bridges=b3 barriers=b2,b5,c2 next=move{throw}")
    ends = [f"{source}-{target}" for source in ("start", "a2") for target in places(game)]
    meant = {text: game.meanings(state, game.parse_action(text))[0] for text in ends}
    refused = {text: game.format_action(path) for text, path in meant.items() if game.refusal(state, path)}
    assert any(text != path for text, path in refused.items())
    assert ask("meant", address(game, state, []), ends=list(refused)) == list(refused.values())


@pytest.mark.slow
@pytest.mark.parametrize(("name", "computer"), [("dyade", "black"), ("diabolo", "orange")])
def test_the_computer_beats_chance(ask, name, computer):
    winners = [
        ask("winnerAgainstChance", f"#v=1&game={name}", computer=computer, seed=seed) for seed in range(1, 6)
    ]
    assert winners == [computer] * 5


def test_the_modules_pass_the_type_checker():
    tsc = ROOT / "node_modules" / "typescript" / "bin" / "tsc"
    assert tsc.exists(), "tsc is missing: run `npm ci`"
    done = subprocess.run(
        [node(), tsc, "-p", ROOT / "toolkit" / "playground"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", GAMES)
def test_every_condition_of_validity_can_be_said_in_german(ask, name):
    causes = [condition.statement for condition in regelwerk.load(name).conditions]
    said = ask("german", f"#v=1&game={name}", causes=causes)
    assert [cause for cause, german in zip(causes, said, strict=True) if not german] == []


@pytest.mark.parametrize(
    ("what", "text", "said"),
    [
        ("record", "1. a3-c5", 'fehlt die Kopfzeile "game: NAME"'),
        ("record", "game: dyade\nround: a3-c5 b9-b7", "liest sich wie Aktionen"),
        ("record", "game: diabolo\nplayers: 7", "Spielerzahlen"),
        ("record", "game: diabolo\nposition: red=z orange=start", "kein Feld"),
        ("board", "game: diabolo", 'erwartet wird "=", aber da steht'),
        ("board", "name = Oma", "ein Text in Anführungszeichen"),
        ("board", 'name = "Oma', "das schließende"),
        ("board", 'rings = ["YYY" "YYY"]', '"," oder "]"'),
        ("board", "format = 1\nformat = 1", "steht zweimal da"),
        ("board", "format = 1\nringe = 1", 'Schlüssel in der Spielplandatei "ringe"'),
    ],
)
def test_the_cause_of_a_bad_file_is_said_in_german(ask, what, text, said):
    assert said in ask("causeInGerman", "#v=1&game=diabolo", **{what: text})


def test_the_playground_and_the_picture_say_the_same_words_for_fields(ask):
    game = regelwerk.load(ROOT / "examples" / "morris")
    state = game.parse_position("white=a1,a4,a7 black=b2,d2,f4 black-hand=6 removals=1")
    said = ["Black's men in hand: 6", "Men to remove for the mill: 1"]
    data = json.loads(assets([game.plugin])["toolkit/playground/data.json"])["morris"]
    assert ask("captions", address(game, state, []), data=data) == said == captions(game, state, "en")
