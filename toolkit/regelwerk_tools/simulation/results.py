"""The results as one JSON value. The table, the CSV and the plot are all made from it."""

from collections.abc import Sequence
from typing import Any, TypedDict

from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import format_readings
from regelwerk_tools.simulation import estimates
from regelwerk_tools.simulation.estimates import Estimate, Sample
from regelwerk_tools.simulation.playing import Counts
from regelwerk_tools.simulation.setups import Setup
from regelwerk_tools.simulation.tally import Measure

FORMAT = 1


class Row(TypedDict):
    """The estimates for one setup. docs/manual/json.md describes each key."""

    readings: dict[str, str]
    changed: str
    board: dict[str, Any] | None
    seats: dict[str, str]
    position: str
    measures: dict[str, Estimate]
    against_first: dict[str, Estimate] | None
    differences: list[dict[str, Any]] | None


class Results(TypedDict):
    format: int
    game: str
    games: int
    seed: int
    max_turns: int
    confidence: float
    without: list[str]
    house_rules: str | None
    rows: list[Row]


# The measures of one change of readings; each count's name follows the change's.
DIFFERENCES = (
    Measure("games", "games that meet one", "share", "games"),
    Measure("legality", "in legality", "share", "legality"),
    Measure("outcome", "in outcome", "share", "outcome"),
    Measure("played", "in an action played", "share", "played"),
    Measure("decisions", "of all decisions", "rate", "decisions", "decisions"),
)


def measures(plugin: Plugin, colours: Sequence[str], can_be_drawn: bool) -> list[Measure]:
    return [
        Measure("turns", "turns", "mean", "finished_turns", "finished"),
        *(Measure(f"wins.{colour}", f"{colour} wins", "share", f"wins.{colour}") for colour in colours),
        *([Measure("draws", "draws", "share", "draws")] if can_be_drawn else []),
        Measure("dead", "dead", "share", "dead"),
        Measure("unfinished", "unfinished", "share", "unfinished"),
        Measure("first_wins", "first player wins", "share", "first_wins", "finished"),
        *plugin.part("tally").measures(colours),
    ]


def headlines(plugin: Plugin, results: Results) -> list[Measure]:
    """The measures that the table and the plot show."""
    colours = max(([*row["seats"]] for row in results["rows"]), key=len)
    shown = {"turns", "draws", "dead", "unfinished", *plugin.part("tally").headlines}
    shown.update(f"wins.{colour}" for colour in colours)
    return [
        each
        for each in measures(plugin, colours, "draws" in results["rows"][0]["measures"])
        if each.id in shown
    ]


def results_of(setups: Sequence[Setup], played: Sequence[Sequence[Counts]]) -> Results:
    first = setups[0]
    rows: list[Row] = []
    base: dict[str, Sample] = {}
    for setup, games in zip(setups, played, strict=True):
        game = setup.game()
        start, board = game.parse_position(setup.position), game.board_content()
        colours, starter = game.colours_in(start), f"wins.{game.turn(start)}"
        games = [{**counts, "first_wins": counts.get(starter, 0)} for counts in games]
        samples = {
            measure: _sample(measure, games) for measure in measures(setup.plugin, colours, game.can_be_drawn)
        }
        row: Row = {
            "readings": game.readings,
            "changed": format_readings(game.changed_readings) or "default",
            "board": board,
            "seats": dict(zip(colours, map(str, setup.seats), strict=True)),
            "position": setup.position,
            "measures": {measure.id: _estimate(measure, sample) for measure, sample in samples.items()},
            "against_first": None,
            "differences": _ranking(game.spec.single_changes(game.readings), games)
            if setup.differences
            else None,
        }
        if rows:
            row["against_first"] = {
                measure.id: estimates.difference(sample, base[measure.id], of_shares=measure.kind == "share")
                for measure, sample in samples.items()
                if measure.id in base
            }
        base = base or {measure.id: sample for measure, sample in samples.items()}
        rows.append(row)
    return {
        "format": FORMAT,
        "game": first.plugin.name,
        "games": len(played[0]),
        "seed": first.seed,
        "max_turns": first.max_turns,
        "confidence": estimates.CONFIDENCE,
        "without": list(first.without),
        "house_rules": ", ".join(file.name for file in first.house) or None,
        "rows": rows,
    }


def _ranking(changes: Sequence[tuple[str, str]], games: Sequence[Counts]) -> list[dict[str, Any]]:
    ranking: list[dict[str, Any]] = []
    for name, value in changes:
        prefix = f"{name}={value} "
        found = {each.id: _estimate(each, _sample(each, games, prefix)) for each in DIFFERENCES}
        ranking.append({"reading": name, "value": value, **found})
    return sorted(
        ranking, key=lambda each: [-(each[id]["value"] or 0) for id in ("games", "played", "decisions")]
    )


def _sample(measure: Measure, games: Sequence[Counts], prefix: str = "") -> Sample:
    count, per = prefix + measure.counted, measure.per
    return [(counts.get(count, 0), counts.get(per, 0)) for counts in games]


def _estimate(measure: Measure, sample: Sample) -> Estimate:
    if measure.kind == "share":
        return estimates.share(sample)
    return estimates.ratio(sample, at_most=1) if measure.kind == "rate" else estimates.ratio(sample)
