"""The prover's unknowns: any position, action and readings, made from the game's types."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from regelwerk.game.game import AnyGame
from regelwerk.game.spec import python_name
from regelwerk.game.values import Function, Position, Setting
from regelwerk.language.domains import Bound, domain_of
from regelwerk.language.subset import Condition
from regelwerk_proofs.prover.measures import of_type
from regelwerk_proofs.symbolic.evaluator import Evaluator
from regelwerk_proofs.symbolic.smtlib import Encoding
from regelwerk_proofs.symbolic.terms import Bool, Int, and_
from regelwerk_proofs.symbolic.unknowns import unknown
from regelwerk_proofs.symbolic.values import TooHard, Value, equal, one_of

SAME_PLAYERS = "same-players"
Call = tuple[Function, tuple[Value, ...]]


class World:
    """The solver's unknowns for one game. Two sets of rules can share it. A game may bring a subclass.

    `games` have the rules that it is for, and the same positions. `readings` fixes some readings by id.
    `board` is a real board, or None for every valid one. `players` and `first` choose among the starts.

    Nothing that play could break may go into `given`. It belongs among the `assumptions`, which are proved.
    """

    # Without an encoding, a hard query is tried in several, and split into cases.
    encoding: ClassVar[Encoding | None] = None
    # The other conditions that help to show that play keeps one. Only speed depends on this. None means all.
    supports: ClassVar[Mapping[str, tuple[str, ...]] | None] = None
    # The boards on which to look for an example, when `board` is None.
    real_boards: ClassVar[tuple[str, ...]] = ()
    # Kinds of action that no rules allow. One small query shows that, for every theorem about legal actions.
    never_legal: ClassVar[tuple[str, ...]] = ()
    # The kinds of action that a search for a move goes through, where a proof says that two agree.
    searched: ClassVar[tuple[str, ...]] = ()
    # `candidates-complete` is proved with no condition, so it holds of any position that a rule makes up.
    searches_anywhere: ClassVar[bool] = False
    # A test in the language for positions in which no move exists, where the solver is slow to find them.
    hemmed_in: ClassVar[Any] = None
    # What `size` counts, in words.
    pieces: ClassVar[str] = "pieces"
    # Facts that some interpretations keep from the start on. `compare` proves one before it uses it.
    lasting_facts: ClassVar[tuple[Callable[[Any, Any], bool], ...]] = ()

    def __init__(
        self,
        games: Sequence[AnyGame],
        readings: Mapping[str, str],
        board: Any,
        players: int | None,
        first: str | None,
    ) -> None:
        self.game = game = games[0]
        self.plugin = plugin = game.plugin
        self.players, self.first = players, first
        self.fixed = {**dict(plugin.terms.readings), **readings}
        self.board = game.board if plugin.terms.board else board
        self.redefined = frozenset[str]().union(*(it.rules.redefined for it in games))
        self.conditions = game.conditions
        # Each name that a user can choose has a prefix, so that no two unknowns become one.
        self.readings = game.rules.game.readings_type(
            *[
                self.fixed.get(name) or one_of(f"reading.{name}", values)
                for name, values in self.reading_values().items()
            ]
        )
        self.setting = self.any_setting()
        self.positions = domain_of(game.position_type, **self.bounds())
        self.position = unknown(self.positions, "position")
        # Every well-formed action by kind; and what its unknowns' ranges cannot say.
        self.actions, well_formed = self.any_action()
        self.given = and_(well_formed, self.slot_order)

    def any_setting(self) -> Value:
        return self.game.setting_for(self.readings, self.board or self.game.board)

    def bounds(self) -> Mapping[str, Bound]:
        """Bounds to use in place of those in the position's type, by field."""
        return {}

    def any_action(self) -> tuple[Mapping[str, Value], Bool]:
        kinds = self.plugin.definition.kinds.values()
        return {kind.type.__name__: unknown(kind, f"action.{n}") for n, kind in enumerate(kinds)}, True

    @cached_property
    def assumptions(self) -> tuple[Condition, ...]:
        """All that a proof may assume of `position`, once play is shown to keep it."""
        if self.players is None or len(self.plugin.spec.seatings) == 1:
            return self.representable, *self.conditions
        colours, playing = frozenset(self.plugin.spec.seatings[self.players]), self.playing()

        def same_players(setting: Setting, position: Position) -> bool:
            """The colours that play are those that were seated."""
            return frozenset(playing(setting, position)) == colours

        return self.representable, *self.conditions, Condition(SAME_PLAYERS, same_players)

    def playing(self) -> Callable[[Any, Any], Iterable[str]]:
        """A function in the language that names the colours that play in a position."""
        playing: Callable[[Any, Any], Iterable[str]] = self.game.rules.code.playing
        return playing

    @property
    def slot_order(self) -> Bool:
        """An order of the pieces' slots that saves work. For any position and action, some order meets it."""
        return True

    @property
    def facts(self) -> Bool:
        """What holds of every valid board, and would slow down the queries that do not need it."""
        return True

    @property
    def too_long(self) -> Value:
        """Any move with more steps than `actions` have."""
        raise NotImplementedError

    def longest(self) -> str:
        """How long `actions` may be, in words that follow "action"."""
        return ""

    @cached_property
    def representable(self) -> Condition:
        """The positions that `position` can stand for. Play must be shown to stay among them."""
        positions = self.positions

        def representable(setting: Setting, position: Position) -> bool:
            """The position is within the bounds of its type."""
            return positions.contains(position)

        return Condition("representable", representable)

    @property
    def for_bounds(self) -> frozenset[str]:
        """The assumptions under which an action is shown to stay within the bounds."""
        return frozenset({self.representable.id, *(self.supports or {}).get(self.representable.id, ())})

    def reading_values(self) -> dict[str, tuple[str, ...]]:
        """The values of each reading by its id, the default first."""
        return {name: tuple(reading.values) for name, reading in self.plugin.spec.readings.items()}

    def reading(self, name: str) -> Value:
        return getattr(self.readings, python_name(name))

    @property
    def is_real(self) -> bool:
        """Whether a solution can be turned into a real setting."""
        return self.board is not None or not self.real_boards

    @cached_property
    def size(self) -> Int:
        """The number of pieces in `position`."""
        code = self.game.rules.code
        return _count(code.placed, self.position)

    @cached_property
    def seatings(self) -> list[AnyGame]:
        """The game for each choice of who plays and who begins."""
        return [self.game.seated(**it) for it in self.plugin.spec.all_seatings(self.players, self.first)]

    def seating(self, part: Callable[[AnyGame], Value]) -> Value:
        """A part of the unknown choice among `seatings`."""
        return one_of("start?seating", [part(game) for game in self.seatings])

    def start(self, rules: Any) -> Call:
        """The function that sets up any game, and its arguments."""
        return rules.start, (
            self.setting,
            *self.seating(lambda it: it.start_arguments),
        )

    def scope(self) -> str:
        """The pieces, players and boards that the unknowns cover, in words."""
        counts = sorted({len(game.colours) for game in self.seatings})
        is_run = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
        players = (f"{counts[0]} to {counts[-1]}" if is_run else " or ".join(map(str, counts))) + " players"
        players += f", with {self.first} first" if self.first else ""
        return players + (
            f", the board {self.setting.board.name}" if self.game.board and self.is_real else ""
        )

    def measures(self) -> list[str]:
        """What lemmas are guessed about, as a claim would write it: here, what the position's type gives."""
        return [*of_type(self.positions, "position")]

    def measures_of_state(self) -> list[str]:
        names = tuple(f"position.{it.name}" for it in self.game.rules.states)
        return [text for text in World.measures(self) if text.partition(" ")[0] in names]

    def plain(self) -> Sequence[Bool]:
        """What makes an example easier to read, the most welcome first: here, each field as at the start."""
        return list(map(equal, self.position, self.game.start()))

    @property
    def searches_candidates(self) -> bool:
        """Whether a rule may ask if a move exists, and get its answer from a list of candidates."""
        return "actions_to_try" in self.game.rules.written

    # The rest serves rules that ask `exists`.

    def any_move(self, name: str, kind: Any) -> tuple[Value, Bool]:
        """Another unknown move of this type, and the condition that it is well formed."""
        return unknown(domain_of(kind), name), True

    def likely_moves(self, position: Value) -> Iterable[Value]:
        """Moves to try first when the solver supposes that none exists."""
        return ()

    def move_like(self, move: Any, position: Value, values: Callable[[Value], Any]) -> Value:
        """A move that is `move` under these values, and follows its piece under others. Any move is sound."""
        return move

    def is_move(self, move: Value) -> Bool:
        """Whether a value is a move as the notation would give it."""
        return True


def _count(function: Function, *arguments: Value) -> Int:
    count: Int | None = None
    with suppress(TooHard):
        count = Evaluator().call(lambda: len(function(*arguments))).value
    return 0 if count is None else count


def world_of(
    games: Sequence[AnyGame],
    readings: Mapping[str, str],
    board: Any = None,
    players: int | None = None,
    first: str | None = None,
) -> World:
    world: World = games[0].plugin.part("world")(games, readings, board, players, first)
    return world
