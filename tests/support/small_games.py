"""Draws small games, house rules and claims: as files, and as Python that shares nothing with regelwerk.

A game is a pile from which two or three players take stones. Each of its parts is one drawn expression.
"""

from itertools import product
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

SEATINGS = (("red", "blue"), ("red", "blue", "green"))
MODES = ("plain", "odd")
STARTS = ("4", "3", '3 if first == "blue" else 4', "len(colours) + 1")
OF_POSITIONS = (
    *(f"position.pile {relation} {n}" for relation in ("==", "!=") for n in range(5)),
    *(f'position.turn {relation} "{colour}"' for relation in ("==", "!=") for colour in SEATINGS[1]),
    *("position.green", "not position.green") * 3,
    *(f'setting.readings.mode == "{mode}"' for mode in MODES),
)
OF_ACTIONS = ("take.stones == 1", "take.stones != 2", "take.stones < 3", "take.stones == position.pile")
WINNERS = (
    "position.turn if position.pile == 0 else None",
    '"red" if position.pile == 0 else None',
    'position.turn if position.pile <= 1 and not position.green else "blue" if position.pile == 0 else None',
)
# Every start meets these, and play often breaks them.
CONDITIONS = (
    "True",
    "position.pile != 1",
    "position.pile != 2 or position.green",
    "position.pile in (0, 3, 4) or allowed(setting, position, Take(1))",
)
# One is the reading's name too.
STATE_NAMES = ("seen", "mode", "changes")

RULES = """from typing import Annotated, Literal, NamedTuple

from regelwerk.vocabulary import Between, condition


class Position(NamedTuple):
    pile: Annotated[int, Between(0, 4)]
    green: bool
    turn: Literal["red", "blue", "green"]


class Take(NamedTuple):
    stones: Annotated[int, Between(1, 3)]


Action = Take


def start({parameters}):
    {seating}
    return Position({start}, "green" in colours, first)


def playing(setting, position):
    return ("red", "blue", "green") if position.green else ("red", "blue")


def enough(setting, position, take):
    return take.stones <= position.pile


def allowed(setting, position, take):
    return {allowed}


def successor(setting, position, take):
    green = position.green and not ({drops})
    turn = "blue" if position.turn == "red" else "green" if position.turn == "blue" and green else "red"
    return Position(position.pile - take.stones, green, turn)


def winner(setting, position):
    return {winner}


@condition
def drawn(setting, position):
    "A drawn condition."
    return {condition}
"""
WORDS = """format = 1
game = "pile"
colours = {{ red = "Red", blue = "Blue", green = "Green" }}
seatings = {seatings}
anyone-begins = {anyone_begins}
rules = [
  {{ id = "enough", title = "Enough", statement = "Take no more than there are." }},
  {{ id = "allowed", title = "Allowed", statement = "A drawn rule." }},
]

[[readings]]
id = "mode"
rule = "allowed"
question = "Which mode?"
values = [{{ id = "plain", meaning = "One." }}, {{ id = "odd", meaning = "The other." }}]
"""


class Rules(NamedTuple):
    """The expressions in force. `states` pairs each name with its value after an action."""

    start: str
    allowed: str
    drops: str
    winner: str
    added: tuple[str, ...] = ()
    states: tuple[tuple[str, str], ...] = ()

    def first_position(self, setting, colours, first):
        pile = eval(self.start, {"colours": colours, "first": first})
        states = {name: False for name, _ in self.states}
        return SimpleNamespace(pile=pile, green="green" in colours, turn=first, **states)

    def value(self, expression, setting, position, take=None, after=None):
        def winner(setting, position):
            return self.value(self.winner, setting, position)

        names = {"setting": setting, "position": position, "take": take, "after": after, "winner": winner}
        return eval(expression, names)

    def moves(self, setting, position):
        """Each number of stones that may be taken, with the position after that."""
        found = {}
        for stones in range(1, min(3, position.pile) + 1):
            asked = (setting, position, SimpleNamespace(stones=stones))
            if self.value(self.winner, *asked) is None and all(
                self.value(rule, *asked) for rule in (self.allowed, *self.added)
            ):
                green = position.green and not self.value(self.drops, *asked)
                turn = {"red": "blue", "blue": "green" if green else "red", "green": "red"}[position.turn]
                states = {name: self.value(update, *asked) for name, update in self.states}
                found[stones] = SimpleNamespace(pile=position.pile - stones, green=green, turn=turn, **states)
        return found

    def steps(self, setting, position):
        """Every position that play reaches from this one, with its moves. The pile only shrinks."""
        moves = self.moves(setting, position)
        yield position, moves
        for after in moves.values():
            yield from self.steps(setting, after)


def setting_for(mode):
    return SimpleNamespace(readings=SimpleNamespace(mode=mode))


class Drawn:
    """A game in `folder`, with the house rules in `files`. `usual` and `changed` are their rules in force."""

    def __init__(self, seed, folder):
        self.random, self.folder = Random(seed), folder
        pick = self.random.choice
        self.seatings, self.anyone_begins = pick([SEATINGS, SEATINGS, SEATINGS[:1]]), pick([True, False])
        self.is_seated = len(self.seatings) > 1 or self.anyone_begins
        drops = pick(["False", self.test(OF_ACTIONS)])
        self.usual = self.changed = Rules(pick(STARTS), self.rule(), drops, pick(WINNERS))
        folder.mkdir()
        (folder / "rules.py").write_text(
            RULES.format(**self.usual._asdict(), **self.start_parts(), condition=pick(CONDITIONS))
        )
        seatings = [[*colours] for colours in self.seatings]
        (folder / "rules.toml").write_text(
            WORDS.format(seatings=seatings, anyone_begins=str(self.anyone_begins).lower())
        )
        kinds = self.random.sample(["start", "allowed", "winner", "added", "state"], pick([1, 1, 2, 2]))
        self.files = [self.house_rules(number, kind) for number, kind in enumerate(kinds)]

    def start_parts(self):
        if self.is_seated:
            return {"parameters": "setting, colours, first", "seating": ""}
        return {"parameters": "setting", "seating": 'colours, first = ("red", "blue"), "red"'}

    def test(self, *more):
        return self.random.choice([*OF_POSITIONS, *(it for some in more for it in some * 4)])

    def rule(self, *more):
        """Mostly true, so that a difference lies in a corner."""
        return " or ".join([self.random.choice(OF_ACTIONS), self.test(*more), self.test()])

    def state_tests(self):
        return tuple(f"{sign}position.{name}" for name, _ in self.changed.states for sign in ("", "not "))

    def house_rules(self, number, kind):
        rules, pick = self.changed, self.random.choice
        text = "from regelwerk.pile.vocabulary import Position, rule, standard, state\n\n"
        if kind == "start":
            self.changed = rules._replace(start=pick(STARTS))
            text += "def start({parameters}):\n    {seating}\n".format(**self.start_parts())
            text += f'    return Position({self.changed.start}, "green" in colours, first)\n'
        elif kind == "allowed":
            more = self.rule(self.state_tests())
            self.changed = rules._replace(allowed=f"({rules.allowed}) and ({more})")
            text += "def allowed(setting, position, take):\n"
            text += f"    return standard.allowed(setting, position, take) and ({more})\n"
        elif kind == "winner":
            self.changed = rules._replace(winner=pick(WINNERS))
            text += f"def winner(setting, position):\n    return {self.changed.winner}\n"
        elif kind == "state":
            name, update = pick(STATE_NAMES), pick(["True", self.test(OF_ACTIONS)])
            self.changed = rules._replace(states=((name, update),))
            text += (
                f"@state((False, True))\ndef {name}(setting, position, take, after):\n    return {update}\n"
            )
        if kind == "added" or (kind == "state" and pick([True, False])):
            self.changed = self.changed._replace(added=(*rules.added, self.rule(self.state_tests())))
            text += f'@rule("house.rule-{number}", on="take")\ndef added(setting, position, take):\n'
            text += f"    return {self.changed.added[-1]}\n"
        path = self.folder.parent / f"house_{number}.py"
        path.write_text(text)
        return path

    def starts(self, players=None):
        """Each mode, seating and first colour."""
        for mode, colours in product(MODES, self.seatings):
            if players in (None, len(colours)):
                yield from ((mode, colours, first) for first in colours[: 3 if self.anyone_begins else 1])

    def claim(self):
        """A claim's expression, and whether it is about actions."""
        wins = [f"winner(setting, position) != {it}" for it in ("position.turn", '"red"', '"blue"', "None")]
        parts = [self.test(self.state_tests(), wins) for _ in range(self.random.choice([1, 2, 2]))]
        if self.random.random() < 0.3:
            return " or ".join([*parts, self.random.choice(["after.green", "after.pile != 1"])]), True
        return " or ".join(parts), False

    def holds(self, expression, is_of_actions, players):
        """Whether a claim is true throughout every game under the house rules."""
        rules = self.changed
        for mode, colours, first in self.starts(players):
            setting = setting_for(mode)
            for position, moves in rules.steps(setting, rules.first_position(setting, colours, first)):
                cases = (
                    [(SimpleNamespace(stones=n), it) for n, it in moves.items()] if is_of_actions else [()]
                )
                if not all(rules.value(expression, setting, position, *case) for case in cases):
                    return False
        return True

    def sides_part(self, modes):
        """Whether the usual rules and the changed ones, each in its mode, part in any game."""
        sides = list(zip((self.usual, self.changed), map(setting_for, modes), strict=True))

        def part(positions):
            seen, moves = [], []
            for (rules, setting), it in zip(sides, positions, strict=True):
                moves.append(rules.moves(setting, it))
                seen.append(
                    (it.pile, it.green, it.turn, rules.value(rules.winner, setting, it), [*moves[-1]])
                )
            return seen[0] != seen[1] or any(part([some[n] for some in moves]) for n in moves[0])

        return any(
            part([rules.first_position(setting, colours, first) for rules, setting in sides])
            for _, colours, first in self.starts()
        )
