"""Lists what programs may rely on: flags, JSON keys, ids, Python names and the vocabulary.

To pin a release, run this file with that release installed, and save what it prints as
tests/release/COMMIT/surface.json.
"""

import hashlib
import inspect
import io
import json
import re
import shlex
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import regelwerk
import regelwerk_tools
from regelwerk_tools.cli.main import run

GAMES = ("dyade", "diabolo")
RELEASES = Path(__file__).resolve().parent.parent / "release"
STORED, SECOND = RELEASES / "4e72343", RELEASES / "960d989"
ENGINE = f"-- {sys.executable} -m regelwerk_tools engine"
METHODS = (
    *("start", "legal_actions", "apply", "winner", "winners", "is_draw"),
    *("parse_position", "format_position", "parse_action", "format_action"),
)

# Between them, these fill every part of every command's JSON.
COMMAND_LINES = (
    "rules dyade gold-supply",
    "moves diabolo --board mini",
    "moves {stored}/record.txt --reading turning=free,own-figure=stacks",
    "check dyade a3-c5 b9-b8",
    "check dyade a3",
    "perft dyade 1 --divide",
    "prove --list",
    "prove diabolo no-stone-on-outer-ring --jobs 1",
    "prove diabolo legal-roll --needs --board mini --jobs 1",
    "prove --claim {stored}/claims.py --board mini --jobs 1",
    "compare diabolo default own-figure=stacks --board mini",
    "compare diabolo default default",
    "board moat",
    "vectors {scratch}",
    "conform --vectors {stored}/vectors {engine}",
    "conform --game diabolo --board mini --only diabolo.barrier.* --explore 1 "
    "{engine} --without diabolo.barrier",
    "conform --game diabolo --board mini --only diabolo.end.* {engine} --without diabolo.end",
    "conform --game dyade --identify --only dyade.pass.* {engine}",
    "solve dyade --position 'silver=a1b2 black=c2d1 spare=-' --jobs 1",
    "solve dyade --table --material plain:plain --spare none --jobs 1",
    "simulate dyade --games 2 --max-turns 20 --vary arrival --jobs 1",
    "simulate diabolo --games 2 --board mini --jobs 1",
    "games",
    "new {scratch}",
    "export {second}/folder --js rules.mjs",
    "test {second}/folder --without free-square --examples 5",
    "prove {second}/folder --without free-square --jobs 1",
    "compare {second}/folder default line=loses",
    "conform --game dyade --explore 1 {engine} --no-positions --without dyade.one-foot",
)


def printed(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
        status = run(arguments)
    return status, out.getvalue()


def answer(command, *arguments):
    return json.loads(printed(command, "--json", *arguments)[1])


def flags():
    """Each command with each of its options, and the kind of value that the option takes."""
    commands = re.findall(r"^  (\w+)  ", printed("--help")[1].partition("Commands:")[2], re.MULTILINE)
    return [
        f"{command} {option}"
        for command in commands
        for option in re.findall(
            r"^  ((?:-\w, )?--[\w-]+(?: \S+)?)", printed(command, "--help")[1].partition("Options:")[2], re.M
        )
    ]


def key_paths(value, path=""):
    if isinstance(value, dict):
        return {
            p for key, inner in value.items() for p in (f"{path}/{key}", *key_paths(inner, f"{path}/{key}"))
        }
    return {p for inner in value for p in key_paths(inner, f"{path}[]")} if isinstance(value, list) else set()


def json_keys(line):
    """The exit status of a command line, and the path of every key in its JSON."""
    with TemporaryDirectory() as scratch, chdir(scratch):
        quoted = {"stored": shlex.quote(str(STORED)), "scratch": "written", "engine": ENGINE}
        command, *arguments = shlex.split(line.format(**quoted, second=shlex.quote(str(SECOND))))
        status, text = printed(command, "--json", *arguments)
    return [f"exit status {status}", *sorted(key_paths(json.loads(text)))]


def ids():
    from regelwerk.shipped import SPEC

    found = [f"theorem {theorem['id']}" for theorem in answer("prove", "--list")["theorems"]]
    for game in GAMES:
        told = answer("rules", game)
        found += [f"rule {rule['id']}" for rule in told["rules"]]
        found += [
            f"reading {game} {one['id']}={value}" for one in told["readings"] for value in one["values"]
        ]
        found += [f"default {game} {one['id']}={one['default']}" for one in told["readings"]]
        # Every scenario is a vector of the same id.
        found += [
            vector["id"] for vector in json.loads((SPEC / f"vectors/{game}.json").read_bytes())["vectors"]
        ]
    return found


def parameters(name, function):
    """Each parameter with its default, and with its place unless it is passed by keyword only."""
    return [
        f"{name}({'*' if one.kind is one.KEYWORD_ONLY else place}: {one.replace(annotation=one.empty)})"
        for place, one in enumerate(inspect.signature(function).parameters.values())
    ]


def python_names():
    found = [f"regelwerk.{name}" for name in regelwerk.__all__ if hasattr(regelwerk, name)]
    found += [f"GAMES[{place}] is {name}" for place, name in enumerate(regelwerk.GAMES)]
    found += parameters("load", regelwerk.load)
    for name in regelwerk_tools.__all__:
        found += parameters(name, getattr(regelwerk_tools, name))
    api = import_module("regelwerk_tools.api")
    for result in (api.Proof, api.Comparison, api.Conformance):
        found += [f"{result.__name__}.{it.name}" for it in fields(result) if it.name[0] != "_"]
    found += [f"regelwerk.vocabulary.{name}" for name in import_module("regelwerk.vocabulary").__all__]
    for name in regelwerk.__all__:
        if inspect.isclass(kind := getattr(regelwerk, name)) and issubclass(kind, Exception):
            found += [f"{name} is a {base.__name__}" for base in kind.__mro__[1:]]
    for game in map(regelwerk.load, GAMES):
        found += [f"{game.name}.readings has {name}" for name in game.readings]
        for method in METHODS:
            found += [f"{game.name}.{method}", *parameters(f"{game.name}.{method}", getattr(game, method))]
    return found


def vocabulary():
    found = []
    for game in GAMES:
        module = import_module(f"regelwerk.{game}.vocabulary")
        words = {name: getattr(module, name) for name in module.__all__}
        words |= {f"standard.{name}": function for name, function in vars(module.standard).items()}
        for name, word in words.items():
            found += [f"{game} {name}", *(parameters(f"{game} {name}", word) if callable(word) else [])]
        found += [f"{game} .{name}" for name in (*module.ATTRIBUTES, *vars(module.standard))]
        found += [f"{game} '{word}'" for word in (*module.STRINGS, *regelwerk.load(game).rules.game.kinds)]
    return found


def openspiel():
    import pyspiel

    import_module("regelwerk_tools.analysis.openspiel")
    found = []
    for name in GAMES:
        game = pyspiel.load_game(f"regelwerk_{name}")
        state = game.new_initial_state()
        numbered = " ".join(state.action_to_string(0, n) for n in range(game.num_distinct_actions()))
        found += [f"{name} {key}={value}" for key, value in game.get_type().parameter_specification.items()]
        found += [f"{name} actions {hashlib.sha256(numbered.encode()).hexdigest()}"]
        found += [f"{name} tensor {game.observation_tensor_shape()}"]
        found += [f"{name} plays {game.model.name} from {game.model.format_position(state.position)}"]
    return found


PARTS = {part.__name__: part for part in (flags, ids, python_names, vocabulary, openspiel)}

if __name__ == "__main__":
    surface = {name: part() for name, part in PARTS.items()} | {
        line: json_keys(line) for line in COMMAND_LINES
    }
    # A part to a line, since nobody reads or edits this file.
    print("{" + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in surface.items()) + "}")
