"""What a game's package gives the generator and the runner."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol, cast

from regelwerk import Game
from regelwerk_tools.per_game import part_for
from regelwerk_tools.vectors.chance import Chance


class Note(NamedTuple):
    """Something remarkable about an action. The suite is chosen so that each note turns up under every mix.

    A `told` note is a phrase for the vector's sentence. It also has to meet each other one, and each
    `context`, in some legal action. A `detail` is neither told nor paired.
    """

    text: str
    rule: str | None = None
    role: Literal["told", "context", "detail"] = "told"


def detail(*words: object) -> Note:
    return Note(" ".join(map(str, words)), None, "detail")


class Part(Protocol):
    SETUP_RULE: str
    END_RULE: str
    # How many random situations are looked through.
    TRIES: int

    def boards(self) -> dict[str, dict[str, Any]]:
        """Contents by name, the default first. Empty for a game without board files."""

    def seatings(self) -> Sequence[dict[str, Any]]:
        """The `players` and `first` with which a game can begin."""

    def is_real(self, setting: Any, state: Any) -> bool:
        """Whether the position has the material that a real game could have."""

    def situation(self, setting: Any, chance: Chance) -> tuple[Any, Any]:
        """A real position and an action, often a rare or a nearly legal one."""

    def tour(self, setting: Any, chance: Chance) -> Iterator[tuple[Any, Any]]:
        """Situations that visit the whole board. Where the action is None, the legal set is wanted."""

    def attempt(self, setting: Any, state: Any, chance: Chance) -> Any:
        """An action that is legal or nearly so."""

    def broken(self, setting: Any, state: Any, action: Any) -> Iterable[str]:
        """Every rule that the action breaks, whatever the order of refusals."""

    def companions(self, setting: Any, rule: str) -> Iterable[str]:
        """No action breaks `rule` without breaking one of these too. Empty for most rules."""

    def notes(self, setting: Any, state: Any, action: Any, after: Any) -> Iterable[Note]:
        """In the order of telling, which has the weightiest last. `after` is None for an illegal action."""

    def basic_rules(self, state: Any, action: Any) -> Sequence[str]:
        """The rules that every legal action of this kind has to keep."""

    def preferences(self, game: Game[Any, Any], state: Any, chance: Chance, hero: str) -> Sequence[Any]:
        """The legal actions, first those that make for a lively game which `hero` is likely to win."""

    def simpler(self, setting: Any, state: Any) -> Iterator[Any]:
        """Positions with a little less going on. They need not be valid."""


def part_of(game: str) -> Part:
    return cast(Part, part_for(__package__, game))
