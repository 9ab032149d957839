"""What the mutator knows of Diabolo."""

from regelwerk_tools.mutation.mutants import MutationHints

HINTS = MutationHints(
    modules=("regelwerk.diabolo.terms", "regelwerk.diabolo.rules", "regelwerk.diabolo.play"),
    twins=(("source", "target"), ("ring", "number")),
    usually_enough=(
        "seating",
        "figures-on-board",
        "off-bare-green",
        "crossed-are-free-bridges",
        "throw-fits-phase",
    ),
    # Of its board, a start depends on the numbers of figures and stones alone.
    boards=[{"figures": figures, "stones": stones} for figures in (1, 2, 3, 4) for stones in (1, 2, 3)],
)
