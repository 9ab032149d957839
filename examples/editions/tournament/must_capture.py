"""Dyade: capturing is compulsory."""

from regelwerk.dyade.vocabulary import any_move, captures, rule


@rule("house.must-capture")
def must_capture(setting, position, move):
    """A side that can capture must do so. If several moves capture, it may choose.

    de: Wer schlagen kann, muss schlagen. Gibt es mehrere solche Züge, hat er die Wahl.
    title: Capturing is compulsory
    title.de: Schlagzwang
    """
    return not any_move(setting, position, captures) or captures(setting, position, move)
