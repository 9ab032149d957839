"""Names the parts of Dyade."""

from regelwerk.game.manifest import Command, Manifest
from regelwerk.shipped import ROOT, SPEC

MANIFEST = Manifest(
    data=SPEC / "dyade",
    files=("play.py", "space.py", "validity.py", "notation.py"),
    words="words.py",
    accepted="a9de0511",
    tables="regelwerk.games.dyade.tables:Tables",
    explanations="regelwerk.games.dyade.explain",
    vocabulary="regelwerk.dyade.vocabulary",
    world="regelwerk_proofs.games.dyade.world:DyadeWorld",
    theorems="regelwerk_proofs.games.dyade.theorems",
    search_guide="regelwerk_proofs.games.dyade.search:DyadeGuide",
    tactics="regelwerk_tools.games.dyade.tactics:DyadeTactics",
    tally="regelwerk_tools.games.dyade.tally:DyadeTally",
    openspiel_encoding="regelwerk_tools.games.dyade.openspiel:DyadeEncoding",
    terminal_diagram="regelwerk_tools.games.dyade.terminal:draw",
    diagram="regelwerk_tools.games.dyade.diagram:DIAGRAM",
    material="regelwerk_tools.games.dyade.material:MATERIAL",
    javascript_notation="dyade.mjs",
    vectors=SPEC / "vectors",
    results=ROOT / "docs" / "results",
    pages=ROOT / "docs" / "dyade",
    commands=(Command("solve", "Solve a Dyade ending.", "regelwerk_tools.cli.of_games.dyade.solve:command"),),
    examples=(
        "check dyade a3-c5 b9-b7",
        "compare dyade default gold-capture=final-only",
    ),
    rank=1,
)
