// The words of the interface, in English and in German. Those of the rules come from spec/, in data.json.

import { filledIn } from "./drawing/sheet.mjs";

const WORDS = /** @type {const} */ ({
  game: ["Game", "Spiel"],
  board: ["Board", "Spielplan"],
  keys: [
    "On the board, the arrow keys move, Tab goes to what is lit, Enter picks, and Escape puts back.",
    "Auf dem Spielplan bewegen die Pfeiltasten, Tab springt zu markierten Feldern, Enter wählt und Escape bricht ab.",
  ],
  zoomIn: ["Zoom in", "Vergrößern"],
  zoomOut: ["Zoom out", "Verkleinern"],

  pickFoot: ["Pick a foot.", "Wähle einen Fuß."],
  pickSquare: ["Pick a lit square.", "Wähle ein markiertes Feld."],
  secondStep: ["Gold steps again: pick a lit square.", "Gold setzt noch einmal: Wähle ein markiertes Feld."],
  mayExchange: ["The dyade has arrived.", "Die Dyade ist angekommen."],
  exchange: ["Exchange for gold", "Gegen Gold tauschen"],
  stayPlain: ["Stay plain", "Nicht tauschen"],
  stopHere: ["Stop here", "Hier stehen bleiben"],
  throwDie: [
    "Throw here, or enter the throw of your own die.",
    "Würfle hier, oder gib den Wurf deines Würfels an.",
  ],
  roll: ["Throw the die", "Würfeln"],
  putStone: [
    "Put it on a lit field: a barrier on yellow, a bridge on green.",
    "Setze ihn auf ein markiertes Feld: auf Gelb als Sperre, auf Grün als Brücke.",
  ],
  pickFigure: ["Pick a figure.", "Wähle eine Figur."],
  pickField: ["Pick a lit field.", "Wähle ein markiertes Feld."],
  pickPath: [
    "These paths cross different bridges. Pick one.",
    "Diese Wege führen über verschiedene Brücken. Wähle einen.",
  ],
  pickBridge: [
    "Pick a crossed bridge, or end the turn.",
    "Wähle eine überquerte Brücke, oder beende den Zug.",
  ],
  shiftTo: [
    "Pick a lit field for the stone, or end the turn.",
    "Wähle ein markiertes Feld für den Stein, oder beende den Zug.",
  ],
  stuck: ["This piece has no legal move.", "Von hier gibt es keinen erlaubten Zug."],
  noMove: ["There is no legal move.", "Es gibt keinen erlaubten Zug."],
  thinking: ["The computer plays.", "Der Computer spielt."],
  pass: ["Pass", "Passen"],
  endTurn: ["End the turn", "Zug beenden"],
  cancel: ["Cancel", "Abbrechen"],
  undo: ["Undo", "Zurück"],
  redo: ["Redo", "Vor"],
  rewind: ["To the start", "Zum Anfang"],
  newGame: ["New game", "Neues Spiel"],
  moves: ["Moves", "Züge"],
  last: ["Last: {who}, {actions}", "Zuletzt: {who}, {actions}"],
  typeAction: ["Or type an action", "Oder tippe eine Aktion"],
  play: ["Play", "Spielen"],

  refused: ["{action} is not allowed.", "{action} ist nicht erlaubt."],
  rule: ["Rule: ", "Regel: "],
  legalUnder: ["Allow it with {reading}", "Mit {reading} erlauben"],
  replaced: ["This is another game now.", "Dies ist jetzt eine andere Partie."],
  restore: ["Back to the one before", "Zurück zur vorigen"],
  fromHere: [
    "The moves so far are not all legal under this reading, so the game goes on from this position.",
    "Die bisherigen Züge sind nach dieser Lesart nicht alle erlaubt; das Spiel geht ab dieser Stellung weiter.",
  ],
  badAddress: ["This address cannot be opened.", "Diese Adresse lässt sich nicht öffnen."],
  badRecord: ["This record cannot be opened.", "Dieses Protokoll lässt sich nicht öffnen."],
  badBoard: ["This board file cannot be opened.", "Diese Spielplandatei lässt sich nicht öffnen."],
  badAction: ["This is no action.", "Das ist keine Aktion."],
  badPosition: ["This position cannot be played.", "Diese Stellung lässt sich nicht spielen."],
  badReading: [
    "This position is not valid under that reading.",
    "Diese Stellung ist nach jener Lesart ungültig.",
  ],
  noData: [
    "The playground could not be loaded. Please reload the page.",
    "Das Spiel ließ sich nicht laden. Bitte lade die Seite neu.",
  ],

  seats: ["Players and board", "Spieler und Spielplan"],
  players: ["Number of players", "Spielerzahl"],
  first: ["Who begins", "Wer beginnt"],
  person: ["a person", "ein Mensch"],
  computer: ["the computer", "der Computer"],
  ownBoard: ["{name} (yours)", "{name} (eigener)"],
  openBoard: ["Open your own board file", "Eigene Spielplandatei öffnen"],
  invented: ["The shipped boards are invented.", "Die mitgelieferten Spielpläne sind erfunden."],
  readings: ["Readings", "Lesarten"],
  usual: ["{value} (default)", "{value} (Standard)"],
  share: ["Share, save and open", "Teilen, speichern und öffnen"],
  addressHolds: ["The address of this page holds the game.", "Die Adresse dieser Seite enthält die Partie."],
  copy: ["Copy the address", "Adresse kopieren"],
  copied: ["The address is copied.", "Die Adresse ist kopiert."],
  notCopied: ["Please copy it from the address bar.", "Bitte kopiere sie aus der Adresszeile."],
  saveRecord: ["Save the record", "Protokoll speichern"],
  saveBoard: ["Save the board", "Spielplan speichern"],
  keepTogether: [
    "Keep the record and {file} in one folder, and open both at once.",
    "Lege das Protokoll und {file} in denselben Ordner, und öffne beide zugleich.",
  ],
  openRecord: ["Open a record", "Protokoll öffnen"],
  record: ["The record as text", "Das Protokoll als Text"],
  openText: ["Open this text", "Diesen Text öffnen"],

  edit: ["Set up a position", "Stellung aufbauen"],
  editDyade: [
    "Pick two diagonal neighbours to add a dyade of their colour. Pick a foot to remove its dyade.",
    "Wähle zwei diagonale Nachbarn für eine Dyade ihrer Farbe. Wähle einen Fuß, um seine Dyade zu entfernen.",
  ],
  editDiabolo: [
    "Pick a field to put the piece there, or to take it off. Pick a start to play with fewer figures.",
    "Wähle ein Feld, um etwas daraufzustellen oder wegzunehmen. Wähle ein Ausgangsfeld, um mit weniger Figuren zu spielen.",
  ],
  piece: ["Piece", "Spielstein"],
  position: ["The position as text", "Die Stellung als Text"],
  onTurn: ["On turn", "Am Zug"],
  spareGold: ["Spare gold", "Gold in Reserve"],
  throw: ["Throw", "Wurf"],
  notYet: ["not yet", "noch keiner"],
  both: ["both", "beide"],
  nobody: ["nobody", "niemand"],
  showText: ["Show this text", "Diesen Text zeigen"],
  clear: ["Clear the board", "Spielplan leeren"],
  playFromHere: ["Play from here", "Ab hier spielen"],

  plain: ["Plain", "Einfach"],
  gold: ["Gold", "Gold"],
  stone: ["Stone", "Stein"],
  green: ["green", "grün"],
  bridge: ["bridge", "Brücke"],
  barrier: ["barrier", "Sperre"],
  start: ["start", "Ausgangsfeld"],
  centre: ["centre", "Mittelpunkt"],
  source: ["can move", "kann ziehen"],
  target: ["legal", "erlaubt"],
});

/** @typedef {keyof typeof WORDS} Word */

/**
 * @param {string} text
 * @returns {text is Word}
 */
export const isWord = (text) => Object.hasOwn(WORDS, text);

/** @type {(lang: string, word: Word, values?: Record<string, string | number>) => string} */
export const say = (lang, word, values = {}) => filledIn(WORDS[word][lang === "de" ? 1 : 0], values);
