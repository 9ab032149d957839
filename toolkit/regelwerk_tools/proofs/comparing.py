"""The two sides of a comparison, and what was found of them, as data and as a picture."""

from functools import reduce
from typing import TYPE_CHECKING, Any, NamedTuple

from regelwerk.game.game import AnyGame
from regelwerk.game.play import Ending
from regelwerk.game.spec import format_readings
from regelwerk.game.values import Action, Position
from regelwerk.records.records import game_as_json
from regelwerk.text import printable

if TYPE_CHECKING:
    from regelwerk_proofs.compare import Comparison, Divergence, Witness


class Side(NamedTuple):
    name: str
    game: AnyGame
    # Whether the side itself names an edition.
    is_edition: bool = False

    @property
    def text(self) -> str:
        """All that differs from the default, written as a side is."""
        rules = self.game.rules
        parts = [
            self.game.name if self.is_edition else "",
            format_readings(self.game.changed_readings),
            *(it.name for it in rules.house),
        ]
        return (
            ",".join(filter(None, [*parts, *(f"without={id}" for id in sorted(rules.without))])) or "default"
        )

    def data(self) -> dict[str, Any]:
        rules = self.game.rules
        house = ", ".join(file.name for file in rules.house) or None
        return {
            "game": self.game.name,
            "readings": self.game.readings,
            "without": sorted(rules.without),
            "house_rules": house,
        }


Sides = tuple[Side, Side]


def last_outcome(side: Side, divergence: "Divergence") -> dict[str, Any]:
    """How a side judges a game's last action. The sides may have come to different positions by then."""
    *earlier, last = divergence.line.actions
    return _outcome(
        side, reduce(side.game.apply, earlier, side.game.seated(**divergence.seating).start()), last
    )


def _outcome(side: Side, position: Position, action: Action) -> dict[str, Any]:
    game = side.game
    rule = game.refusal(position, action)
    after = None if rule else game.successor(position, action)
    return {
        "legal": rule is None,
        "rule": rule,
        "why": rule and game.explain(position, action, rule).text["en"],
        "position": None if after is None else game.format_position(after),
        **(Ending(None) if after is None else game.ending(game.setting, after)).data(),
    }


def data(sides: Sides, found: "Comparison", checks: list[str]) -> dict[str, Any]:
    game, (differ, witness, scope, reason) = sides[0].game, found.difference
    data: dict[str, Any] = {"differ": differ, "scope": scope or None, "reason": reason or None}
    data |= {side.name.lower(): side.data() for side in sides}
    data["witness"] = witness and {
        "kind": witness.kind,
        "position": game.format_position(witness.position),
        "action": game.format_action(witness.action),
        "board": game.board_content(),
        "size": witness.size,
        "smallest": witness.is_smallest,
        **{side.name.lower(): _outcome(side, witness.position, witness.action) for side in sides},
    }
    data["game"] = None
    if found.divergence:
        kind, line, seating = found.divergence
        data["game"] = {
            "kind": kind,
            **game_as_json(game, line.start, line.actions),
            **seating,
            "checks": checks,
        }
        data["game"] |= {side.name.lower(): last_outcome(side, found.divergence) for side in sides}
    return data | {"never_arises": found.never}


def picture(sides: Sides, witness: "Witness") -> str:
    from regelwerk_tools.diagrams import side_by_side, svg

    position, action, first = witness.position, witness.action, sides[0].game
    panels = (
        [(first.format_action(action), svg(first, position, action))] if witness.kind != "legality" else []
    )
    for side in sides:
        game, label = side.game, printable(side.text)
        if rule := game.refusal(position, action):
            drawn = svg(game, position, action, game.failing_places(position, action))
            panels.append((f"{label}: refused under {rule}", drawn))
        elif witness.kind == "legality":
            panels.append((f"{label}: allowed", svg(game, position, action, landed=True)))
        else:
            panels.append((f"{label}: afterwards", svg(game, game.successor(position, action))))
    return side_by_side(panels)
