"""Several diagrams in one picture."""

import re
from collections.abc import Sequence
from textwrap import wrap

import svg

from regelwerk_tools.diagrams.look import COMMON
from regelwerk_tools.diagrams.sheet import as_text, document

_DIAGRAM = re.compile(
    r'<svg [^>]*viewBox="(?P<view>[^"]+)"[^>]*><title>(?P<title>[^<]*)</title><desc>(?P<desc>[^<]*)</desc>'
    r"(?:<style>(?P<css>[^<]*)</style>)?(?P<body>.*)</svg>\s*",
    re.DOTALL,
)
_WIDTH, _GAP, _LINE, _LETTERS_A_LINE, _MOST_LINES = 400, 16, 21, 42, 4


def side_by_side(panels: Sequence[tuple[str, str]]) -> str:
    """Diagrams from `svg`, each under its caption, at one width."""
    found = [_DIAGRAM.fullmatch(text) for _, text in panels]
    diagrams = [diagram for diagram in found if diagram]
    if not diagrams or len(diagrams) < len(panels):
        raise ValueError("side_by_side takes one or more diagrams that svg() made")
    captions = [
        wrap(caption, _LETTERS_A_LINE, max_lines=_MOST_LINES, placeholder=" …") for caption, _ in panels
    ]
    top = _GAP + _LINE * max(map(len, captions))
    elements: list[svg.Element] = []
    tallest = 0
    for index, (caption, diagram) in enumerate(zip(captions, diagrams, strict=True)):
        left = index * (_WIDTH + _GAP)
        x, y, width, height = map(int, diagram["view"].split())
        scale = round(_WIDTH / width, 5)
        tallest = max(tallest, round(height * scale))
        elements += [
            svg.Text(class_=["heading"], x=left + _WIDTH // 2, y=_GAP + 4 + row * _LINE, text=as_text(words))
            for row, words in enumerate(caption)
        ]
        moved = [svg.Translate(left, top), svg.Scale(scale), svg.Translate(-x, -y)]
        elements.append(svg.G(transform=moved, text=diagram["body"]))
    width, height = len(panels) * (_WIDTH + _GAP) - _GAP, top + tallest
    paper = svg.Rect(class_=["paper"], width=width, height=height, rx=COMMON.measures["corner"])
    titles = [as_text(caption) for caption, _ in panels]
    description = (
        f"{title}: {one['title']}. {one['desc']}" for title, one in zip(titles, diagrams, strict=True)
    )
    styles = "".join(dict.fromkeys(diagram["css"] or "" for diagram in diagrams))
    css = styles and styles + COMMON.css(["heading"])
    return document((0, 0, width, height), " | ".join(titles), " ".join(description), css, [paper, *elements])
