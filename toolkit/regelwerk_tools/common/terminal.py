"""Diagrams for the terminal. They read the same without colour."""

from regelwerk.game.game import Action, Game, State

_INKS = {"red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36, "bright_yellow": 93}


def diagram(
    game: Game[State, Action],
    state: State,
    action: Action | None = None,
    lang: str = "en",
    *,
    judged: bool = True,
) -> str:
    """Draws a position, an action's way and, if `judged`, where that fails."""
    faults = game.failing_places(state, action) if judged else ()
    return "\n".join(map(str.rstrip, game.plugin.part("terminal_diagram")(game, state, action, faults, lang)))


def style(text: str, fg: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """Marks text with ANSI codes, which the command line takes out unless it prints to a terminal."""
    codes = [_INKS[fg]] if fg else []
    codes += [code for code, is_wanted in ((1, bold), (2, dim)) if is_wanted]
    return "".join(f"\x1b[{code}m" for code in codes) + text + "\x1b[0m"
