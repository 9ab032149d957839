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
