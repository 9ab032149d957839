// The words of the interface that only Diabolo needs.

export const WORDS = {
  throwDie: {
    en: "Throw here, or enter the throw of your own die.",
    de: "Würfle hier, oder gib den Wurf deines Würfels an.",
  },
  roll: { en: "Throw the die", de: "Würfeln" },
  putStone: {
    en: "Put it on a lit field: a barrier on yellow, a bridge on green.",
    de: "Setze ihn auf ein markiertes Feld: auf Gelb als Sperre, auf Grün als Brücke.",
  },
  pickFigure: { en: "Pick a figure.", de: "Wähle eine Figur." },
  pickField: { en: "Pick a lit field.", de: "Wähle ein markiertes Feld." },
  pickPath: {
    en: "These paths cross different bridges. Pick one.",
    de: "Diese Wege führen über verschiedene Brücken. Wähle einen.",
  },
  pickBridge: {
    en: "Pick a crossed bridge, or end the turn.",
    de: "Wähle eine überquerte Brücke, oder beende den Zug.",
  },
  shiftTo: {
    en: "Pick a lit field for the stone, or end the turn.",
    de: "Wähle ein markiertes Feld für den Stein, oder beende den Zug.",
  },
  endTurn: { en: "End the turn", de: "Zug beenden" },
  editDiabolo: {
    en: "Pick a field to put the piece there, or to take it off. Pick a start to play with fewer figures.",
    de: "Wähle ein Feld, um etwas daraufzustellen oder wegzunehmen. Wähle ein Ausgangsfeld, um mit weniger Figuren zu spielen.",
  },
  throw: { en: "Throw", de: "Wurf" },
  notYet: { en: "not yet", de: "noch keiner" },
  stone: { en: "Stone", de: "Stein" },
  green: { en: "green", de: "grün" },
  bridge: { en: "bridge", de: "Brücke" },
  barrier: { en: "barrier", de: "Sperre" },
  start: { en: "start", de: "Ausgangsfeld" },
  centre: { en: "centre", de: "Mittelpunkt" },
};

/** See ../../causes.mjs. */
export const CAUSES = {
  "{} is not a field, such as start, b12 or centre": "{} ist kein Feld wie start, b12 oder centre",
  "{} is not a number from 0 to 99": "{} ist keine Zahl von 0 bis 99",
  "the colours in play must be {}": "mitspielen müssen red und orange, dazu blue, oder alle vier",
  "{} is on turn, but not in play": "{} ist am Zug, spielt aber nicht mit",
  "hands must have one number for each colour in play": "hands braucht eine Zahl für jede Farbe im Spiel",
  "{} has no figure": "{} hat keine Figur",
  "the bridge on {} is not on a green field": "die Brücke auf {} liegt auf keinem grünen Feld",
  "the barrier on {} is on a green field": "die Sperre auf {} liegt auf einem grünen Feld",
  "The colours are red and orange, {}":
    "Mitspielen müssen Rot und Orange, dazu Blau, oder alle vier; wer am Zug ist, gehört dazu.",
  "No colour has more figures than the board deals.":
    "Keine Farbe darf mehr Figuren haben, als verteilt werden.",
  "Every figure stands on a field of the board.": "Jede Figur muss auf einem Feld des Spielplans stehen.",
  "Every stone lies on a ring field of the board.": "Jeder Stein muss auf einem Ringfeld liegen.",
  "No figure stands on a barrier.": "Auf einer Sperre darf keine Figur stehen.",
  "No figure stands on a green field without a bridge.": "Ohne Brücke darf keine Figur auf Grün stehen.",
  "Figures of different colours share no field {}":
    "Figuren verschiedener Farben dürfen auf keinem Ringfeld zusammen stehen.",
  "Unless figures stack, {}":
    "Nach dieser Lesart dürfen Figuren einer Farbe auf keinem Ringfeld zusammen stehen.",
  "A field holds at most one stone.": "Auf einem Feld darf nur ein Stein liegen.",
  "No stone lies on the outer ring while the ban holds.":
    "Auf dem äußeren Ring darf jetzt kein Stein liegen.",
  "In setup the mover holds stones, {}": "Die Steine in den Händen (hands) passen nicht zur Phase (next).",
  "There are no more stones, {}": "Es sind mehr Steine im Spiel, als verteilt werden.",
  "In setup all figures are on start.": "Beim Aufbau müssen alle Figuren auf dem Ausgangsfeld stehen.",
  "Crossed lists bridges with no figure, each once.":
    "Unter crossed stehen nur Brücken ohne Figur, jede einmal.",
  "Crossed is not empty in shift, {}": "Die überquerten Brücken (crossed) passen nicht zur Phase (next).",
  "There is a throw, {}": "Der Wurf passt nicht zum Würfel oder zur Phase (next).",
  "Once the game is over, {}":
    "Auf dem Mittelpunkt steht erst am Spielende eine Figur, und zwar die des Siegers.",
  "If a position is marked as over, {}": "Ist die Partie vorbei, muss gewonnen haben, wer am Zug ist.",
  "{} must be a whole number from 1 to {}": "{} muss eine ganze Zahl von 1 bis {} sein",
  "a board has 2 to 26 rings, not {}": "ein Spielplan hat 2 bis 26 Ringe, nicht {}",
  "ring {} has {}, but a field is Y or G": "Ring {} enthält {}, ein Feld ist aber Y oder G",
  "ring {} has fewer than 3 fields": "Ring {} hat weniger als 3 Felder",
  "the rings have more than 2,000 fields": "die Ringe haben mehr als 2000 Felder",
  "the rings inside ring a have {} fields, but the pieces need {}":
    "die Ringe innerhalb von Ring a haben {} Felder, das Material braucht aber {}",
  "the link {} is not of the form {}": "der Pfeil {} hat nicht die Form {}",
  "the link {} does not start on a ring field of the board": "der Pfeil {} beginnt auf keinem Ringfeld des Spielplans",
  "the link {} must lead to a field of the next ring": "der Pfeil {} muss auf ein Feld des nächsten Rings führen",
  "the link {} must lead to centre": "der Pfeil {} muss zu centre führen",
  "no link leads to centre": "kein Pfeil führt zu centre",
  "two links lead from {}": "von {} gehen zwei Pfeile aus",
  "{} has no entry field": "{} hat kein Einstiegsfeld",
  "{} lists the entry {} twice": "{} nennt das Einstiegsfeld {} zweimal",
  "{}'s entry {} is not a yellow field of ring a": "{}: Das Einstiegsfeld {} ist kein gelbes Feld von Ring a",
  "name must be a string that is not blank": "name muss ein Text sein und darf nicht leer sein",
  "the board's format must be the number 1; no other is known": "format muss die Zahl 1 sein",
  "{} must be a list of strings": "{} muss eine Liste von Texten sein",
  '"{}" is missing from {}': '"{}" fehlt',
};
