"""What the vectors of Diabolo should show."""

from regelwerk_tools.games.diabolo.vectors import boards, broken_rules, features, material, situations
from regelwerk_tools.vectors.hints import VectorHints

HINTS = VectorHints(
    tries=18_000,
    is_real=material.is_real,
    situation=situations.situation,
    tour=situations.tour,
    attempt=situations.attempt,
    broken=broken_rules.broken,
    companions=broken_rules.companions,
    features=features.features,
    basic_rules=features.basic_rules,
    simpler=material.simpler,
    boards=boards.BOARDS,
)
