"""Dyade: a game in which nothing is captured for long is drawn."""

from regelwerk.dyade.vocabulary import captures, state

LIMIT = 50


@state(range(LIMIT + 1))
def quiet(setting, position, move, after):
    """How many actions in a row have captured nothing.

    de: Wie viele Aktionen nacheinander nichts geschlagen haben.
    title: Actions without a capture
    title.de: Aktionen ohne Schlagen
    """
    return 0 if captures(setting, position, move) else position.quiet + 1


def is_draw(setting, position):
    """The game is drawn after 50 actions in a row without a capture. Both sides' count, and passes too.

    de: Nach 50 Aktionen in Folge ohne Schlagen ist die Partie remis. Es zählen beide Seiten, auch wer passt.
    title: Drawn after 50 actions
    title.de: Remis nach 50 Aktionen
    """
    return position.quiet == LIMIT
