// The words of the interface that only Dyade needs.

export const WORDS = {
  pickFoot: { en: "Pick a foot.", de: "Wähle einen Fuß." },
  pickSquare: { en: "Pick a lit square.", de: "Wähle ein markiertes Feld." },
  secondStep: {
    en: "Gold steps again: pick a lit square.",
    de: "Gold setzt noch einmal: Wähle ein markiertes Feld.",
  },
  mayExchange: { en: "The dyade has arrived.", de: "Die Dyade ist angekommen." },
  exchange: { en: "Exchange for gold", de: "Gegen Gold tauschen" },
  stayPlain: { en: "Stay plain", de: "Nicht tauschen" },
  stopHere: { en: "Stop here", de: "Hier stehen bleiben" },
  editDyade: {
    en: "Pick two diagonal neighbours to add a dyade of their colour. Pick a foot to remove its dyade.",
    de: "Wähle zwei diagonale Nachbarn für eine Dyade ihrer Farbe. Wähle einen Fuß, um seine Dyade zu entfernen.",
  },
  spareGold: { en: "Spare gold", de: "Gold in Reserve" },
  both: { en: "both", de: "beide" },
  nobody: { en: "nobody", de: "niemand" },
  plain: { en: "Plain", de: "Einfach" },
  gold: { en: "Gold", de: "Gold" },
};

/** See ../../causes.mjs. */
export const CAUSES = {
  "{} is not a dyade, such as a1b2 or a1b2G": "{} ist keine Dyade wie a1b2 oder a1b2G",
  "A side has at most eight dyades, and there is at least one in all.":
    "Eine Seite hat höchstens acht Dyaden, und insgesamt gibt es mindestens eine.",
  "Every foot stands on the board.": "Jeder Fuß muss auf dem Spielplan stehen.",
  "Every foot stands on its side's colour.": "Jeder Fuß muss auf der Farbe seiner Seite stehen.",
  "The feet of a dyade are diagonal neighbours.": "Die Füße einer Dyade müssen diagonale Nachbarn sein.",
  "No two feet share a square.": "Auf keinem Feld dürfen zwei Füße stehen.",
  "No two chains cross.": "Ketten dürfen sich nicht kreuzen.",
  "Unless gold is unlimited, {}":
    "Ist Gold nicht unbegrenzt, hat eine Seite mit der Reserve höchstens eine Golddyade.",
  "spare names {} twice": "spare nennt {} zweimal",
};
