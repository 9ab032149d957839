"""Dyade's colours, symbols and words. Gold has a star, and the sides are light and dark."""

from regelwerk.translations import Text
from regelwerk_tools.diagrams.look import COMMON, INK, Look, circle, filled, polygon, stroke

_GOLD, _BLACK, _BEADS = "#f4bf2a", "#14161b", ";stroke-dasharray:0 7.07"
_STAR = polygon(*(10, 4.4) * 5)

LOOK = COMMON | Look(
    styles={
        "silver-squares": "fill:#d9dde3",
        "black-squares": "fill:#6d7583",
        "rim": stroke("#3d434e", 2),
        "cut": "fill:#fbfaf7;opacity:.55",
        "coordinate": "fill:#5b626e;font-size:13px",
        "silver-cord": stroke(INK, 9.5),
        "black-cord": stroke(_BLACK, 9),
        "silver-beads": stroke("#fff", 6.2) + _BEADS,
        "black-beads": stroke("#868e9c", 4.5) + _BEADS,
        "gold-beads": stroke(_GOLD, 6) + _BEADS,
        "silver-foot": filled("#fff", INK),
        "black-foot": filled(_BLACK, "#f4f5f7"),
        "silver-ring": stroke("#aab1bd", 1.5),
        "black-ring": stroke("#5b626e", 1.5),
        "gold-foot": filled(_GOLD, INK),
        "silver-star": filled("#fff", INK, 1),
        "black-star": f"fill:{_BLACK}",
        "over": stroke("#fff", 13),
        "ghost-casing": stroke("#fff", 6),
        "ghost-chain": stroke(INK, 2.5) + ";stroke-dasharray:1 5",
        "ghost": filled("#fff", INK) + ";fill-opacity:.55;stroke-dasharray:3 3.8",
        "taken-casing": stroke("#fff", 5),
        "taken": stroke("#d21f2b", 3),
    },
    dark={
        "silver-squares": "fill:#b6bcc6",
        "black-squares": "fill:#646c7a",
        "rim": "stroke:#12141a",
        "cut": "fill:#262a33",
        "coordinate": "fill:#aab1bd",
    },
    symbols={
        "silver": (("silver-foot", circle(13)), ("silver-ring", circle(7))),
        "black": (("black-foot", circle(13)), ("black-ring", circle(7))),
        "silver-gold": (("gold-foot", circle(14)), ("silver-star", _STAR)),
        "black-gold": (("gold-foot", circle(14)), ("black-star", _STAR)),
        "ghost": (("ghost", circle(13)),),
        "taken": (("taken-casing", "m-5-5l10 10m0-10l-10 10"), ("taken", "m-5-5l10 10m0-10l-10 10")),
    },
    measures={"square": 40, "margin": 28, "strip": 36, "stub": 10, "coin": 40},
    words={
        "title": Text("Dyade: {status}", "Dyade: {status}"),
        "empty": Text("the empty board", "der leere Spielplan"),
        "board": Text(
            "The board has files a to h and ranks 1 to 11, and a1 is silver.",
            "Der Spielplan hat die Linien a bis h und die Reihen 1 bis 11; a1 ist silbern.",
        ),
        "reconstructed": Text(
            "Dyade, reconstructed from the rulebook's text: the original may look different.",
            "Dyade, rekonstruiert aus dem Text der Anleitung: Das Original kann anders aussehen.",
        ),
        "pieces": Text(
            "Dyades: {silver} silver, {black} black, and one of gold for each side.",
            "Dyaden: {silver} silberne, {black} schwarze und je Seite eine goldene.",
        ),
        "turn": Text("{who} to move", "{who} am Zug"),
        "spare": Text("spare", "Reserve"),
        "dyade": Text("{low}–{high}", "{low}–{high}"),
        "gold": Text("{low}–{high} in gold", "{low}–{high} in Gold"),
        "side": Text("{who}'s dyades: {dyades}.", "Dyaden von {who}: {dyades}."),
        "spares": Text("Spare gold: {sides}.", "Gold in Reserve: {sides}."),
        "taken": Text("Captured: {places}.", "Geschlagen: {places}."),
    },
)
