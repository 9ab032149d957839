"""Diabolo: a six throws again."""

from regelwerk.diabolo.vocabulary import standard, state


def began_with_six(position):
    return position.throw == 6 or position.six


@state((False, True))
def six(setting, position, action, after):
    """Whether the move that earned the stone now to be put or shifted was a six.

    de: Ob der Zug, nach dem jetzt ein Stein zu setzen oder zu versetzen ist, eine Sechs war.
    title: This turn began with a six, so another throw follows
    title.de: Dieser Zug begann mit einer Sechs; danach wird noch einmal gewürfelt
    """
    return after.phase in ("put", "shift") and began_with_six(position)


def next_player(setting, position, action):
    """After a turn that began with a six, the same player throws again, whether or not they moved. After any
    other turn, the next player clockwise throws.

    de: Wer eine Sechs gewürfelt hat, würfelt nach seinem Zug noch einmal, auch wenn er nicht gezogen hat.
    Sonst ist der Nächste im Uhrzeigersinn an der Reihe.
    title: A six throws again
    title.de: Nach einer Sechs noch einmal
    """
    return position.turn if began_with_six(position) else standard.next_player(setting, position, action)
