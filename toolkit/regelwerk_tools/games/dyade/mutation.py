"""What the mutator knows of Dyade."""

from regelwerk_tools.mutation.mutants import MutationHints

HINTS = MutationHints(
    modules=("regelwerk.dyade.terms", "regelwerk.dyade.rules", "regelwerk.dyade.play"),
    twins=(
        ("own", "enemy"),
        ("own_spare", "enemy_spare"),
        ("low", "high"),
        ("file", "rank"),
        ("lifted", "landing"),
    ),
    usually_enough=("chained", "on-own-colour"),
)
