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
  "there is no dyade on the board": "auf dem Spielplan steht keine Dyade",
  "{} is off the board": "{} liegt außerhalb des Spielplans",
  "{} is not a {} square": "{} ist kein Feld von {}",
  "{} and {} are not diagonal neighbours": "{} und {} sind keine diagonalen Nachbarn",
  "{} holds two feet": "auf {} stehen zwei Füße",
  "{} and {} cross": "{} und {} kreuzen sich",
  "{} has more than eight dyades": "{} hat mehr als acht Dyaden",
  "{} has more than one gold dyade, counting its spare": "{} hat mit der Reserve mehr als eine Golddyade",
  "spare names {} twice": "spare nennt {} zweimal",
};
