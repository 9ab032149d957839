"""Names the parts of Diabolo."""

from regelwerk.game.manifest import Command, Manifest
from regelwerk.shipped import ROOT, SPEC

MANIFEST = Manifest(
    data=SPEC / "diabolo",
    files=("play.py", "validity.py", "notation.py", "ends.py", "board_file.py"),
    words="words.py",
    accepted="08f0fa7e",
    tables="regelwerk.games.diabolo.tables:Tables",
    dead_positions="regelwerk.games.diabolo.dead:why_dead",
    explanations="regelwerk.games.diabolo.explain",
    vocabulary="regelwerk.diabolo.vocabulary",
    world="regelwerk_proofs.games.diabolo.world:DiaboloWorld",
    theorems="regelwerk_proofs.games.diabolo.theorems",
    search_guide="regelwerk_proofs.games.diabolo.search:DiaboloGuide",
    tactics="regelwerk_tools.games.diabolo.tactics:DiaboloTactics",
    tally="regelwerk_tools.games.diabolo.tally:DiaboloTally",
    openspiel_encoding="regelwerk_tools.games.diabolo.openspiel:DiaboloEncoding",
    terminal_diagram="regelwerk_tools.games.diabolo.terminal:draw",
    diagram="regelwerk_tools.games.diabolo.diagram:DIAGRAM",
    material="regelwerk_tools.games.diabolo.material:MATERIAL",
    javascript_notation="diabolo.mjs",
    vectors=SPEC / "vectors",
    results=ROOT / "docs" / "results",
    pages=ROOT / "docs" / "diabolo",
    commands=(Command("board", "Examine a Diabolo board.", "regelwerk_tools.cli.of_games.diabolo:command"),),
    examples=(
        'check diabolo --board mini --position "red=a2 orange=a5 barriers=b2" roll:2 a2-c1',
        "compare diabolo default my_rules.py --board mini --record parting.txt",
    ),
    rank=2,
)
