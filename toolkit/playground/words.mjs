// The words of the interface, in English and in German. Those of the rules come from spec/, in data.json.

import { GAME_WORDS } from "./games/index.mjs";
import { filledIn } from "./sheet.mjs";

const WORDS = {
  ...GAME_WORDS,
  game: { en: "Game", de: "Spiel" },
  board: { en: "Board", de: "Spielplan" },
  keys: {
    en: "On the board, the arrow keys move, Tab goes to what is lit, Enter picks, and Escape puts back.",
    de: "Auf dem Spielplan bewegen die Pfeiltasten, Tab springt zu markierten Feldern, Enter wählt und Escape bricht ab.",
  },
  zoomIn: { en: "Zoom in", de: "Vergrößern" },
  zoomOut: { en: "Zoom out", de: "Verkleinern" },
  stuck: { en: "This piece has no legal move.", de: "Von hier gibt es keinen erlaubten Zug." },
  noMove: { en: "There is no legal move.", de: "Es gibt keinen erlaubten Zug." },
  noResult: {
    en: "No action is legal, but the rules give no result.",
    de: "Keine Aktion ist erlaubt, aber die Regeln nennen kein Ergebnis.",
  },
  pickPlace: { en: "Pick a lit place.", de: "Wähle ein markiertes Feld." },
  pickPiece: { en: "Pick a ringed piece.", de: "Wähle einen markierten Spielstein." },
  pickAction: { en: "Pick an action.", de: "Wähle eine Aktion." },
  byChance: { en: "Let chance choose", de: "Den Zufall wählen lassen" },
  editText: { en: "Change the position in the text below.", de: "Ändere die Stellung im Text unten." },
  settled: { en: "Settled:", de: "Festgelegt:" },
  thinking: { en: "The computer plays.", de: "Der Computer spielt." },
  lookingBack: {
    en: "You are looking back. Redo shows how the game went on.",
    de: "Du blickst zurück. „Vor“ zeigt, wie die Partie weiterging.",
  },
  goOn: { en: "Let the computer play from here", de: "Den Computer ab hier spielen lassen" },
  branched: {
    en: "The game now goes another way. The one before is under Recent games.",
    de: "Die Partie geht jetzt anders weiter. Die vorige steht unter „Letzte Partien“.",
  },
  notNow: { en: "Nothing can be picked there now.", de: "Dort lässt sich jetzt nichts wählen." },
  illegalAt: {
    en: "Line {line} holds an illegal action, and the game stops before it.",
    de: "Zeile {line} enthält eine unerlaubte Aktion; davor hält die Partie an.",
  },
  takenAsBoard: {
    en: "The record names {named}; {file} is taken for it.",
    de: "Das Protokoll nennt {named}; dafür gilt {file}.",
  },
  typedText: {
    en: "This text is not the game on the board. It is saved as you typed it.",
    de: "Dieser Text ist nicht die Partie auf dem Spielplan. Er wird gespeichert, wie du ihn getippt hast.",
  },
  showSource: { en: "Show the text that was opened", de: "Den geöffneten Text zeigen" },
  dropText: { en: "Show the present game instead", de: "Stattdessen die laufende Partie zeigen" },
  inEnglish: { en: "Cause:", de: "Die Ursache, auf Englisch:" },
  pass: { en: "Pass", de: "Passen" },
  cancel: { en: "Cancel", de: "Abbrechen" },
  undo: { en: "Undo", de: "Zurück" },
  redo: { en: "Redo", de: "Vor" },
  rewind: { en: "To the start", de: "Zum Anfang" },
  newGame: { en: "New game", de: "Neues Spiel" },
  moves: { en: "Moves", de: "Züge" },
  last: { en: "Last: {who}, {actions}", de: "Zuletzt: {who}, {actions}" },
  typeAction: { en: "Or type an action", de: "Oder tippe eine Aktion" },
  play: { en: "Play", de: "Spielen" },
  refused: { en: "{action} is not allowed.", de: "{action} ist nicht erlaubt." },
  rule: { en: "Rule: ", de: "Regel: " },
  legalUnder: { en: "Allow it with {reading}", de: "Mit {reading} erlauben" },
  recent: { en: "Recent games", de: "Letzte Partien" },
  actionCount: { en: "{count} actions", de: "{count} Aktionen" },
  fromPosition: { en: "from a position", de: "ab einer Stellung" },
  fromRecord: { en: "from a record", de: "aus einem Protokoll" },
  hasDraft: { en: "a position is being set up", de: "eine Stellung ist im Aufbau" },
  hasText: { en: "with typed text", de: "mit getipptem Text" },
  listAll: { en: "Show all {count}", de: "Alle {count} zeigen" },
  keptHere: { en: "They are kept in this browser only.", de: "Sie liegen nur in diesem Browser." },
  notKept: {
    en: "The browser's storage is full or switched off. Save the record before you leave, or remove old games.",
    de: "Der Speicher des Browsers ist voll oder abgeschaltet. Speichere das Protokoll, bevor du gehst, oder entferne alte Partien.",
  },
  remove: { en: "Remove {game}", de: "{game} entfernen" },
  removed: { en: "The game is removed.", de: "Die Partie ist entfernt." },
  discarded: { en: "Your draft is thrown away.", de: "Dein Entwurf ist verworfen." },
  restore: { en: "Bring it back", de: "Zurückholen" },
  badEntry: {
    en: "This game does not fit the rules of this site.",
    de: "Diese Partie passt nicht zu den Regeln dieser Website.",
  },
  fromHere: {
    en: "The moves so far are not all legal under this reading, so the game goes on from this position.",
    de: "Die bisherigen Züge sind nach dieser Lesart nicht alle erlaubt; das Spiel geht ab dieser Stellung weiter.",
  },
  badAddress: { en: "This address cannot be opened.", de: "Diese Adresse lässt sich nicht öffnen." },
  opened: { en: "The record is open.", de: "Das Protokoll ist geöffnet." },
  takenAsTitle: { en: "Line {line} is taken as a title: {text}", de: "Zeile {line} gilt als Titel: {text}" },
  notBorneOut: {
    en: "Line {line} says {text}, which the game does not bear out.",
    de: "Zeile {line} nennt {text}, was die Partie nicht bestätigt.",
  },
  badRecord: { en: "This record cannot be opened.", de: "Dieses Protokoll lässt sich nicht öffnen." },
  badBoard: { en: "This board file cannot be opened.", de: "Diese Spielplandatei lässt sich nicht öffnen." },
  badAction: { en: "This is no action.", de: "Das ist keine Aktion." },
  badPosition: { en: "This position cannot be played.", de: "Diese Stellung lässt sich nicht spielen." },
  badReading: {
    en: "This position is not valid under that reading.",
    de: "Diese Stellung ist nach jener Lesart ungültig.",
  },
  noData: {
    en: "The playground could not be loaded. Please reload the page.",
    de: "Das Spiel ließ sich nicht laden. Bitte lade die Seite neu.",
  },
  seats: { en: "Players and board", de: "Spieler und Spielplan" },
  players: { en: "Number of players", de: "Spielerzahl" },
  first: { en: "Who begins", de: "Wer beginnt" },
  person: { en: "a person", de: "ein Mensch" },
  computer: { en: "the computer", de: "der Computer" },
  ownBoard: { en: "{name} (yours)", de: "{name} (eigener)" },
  openBoard: { en: "Open your own board file", de: "Eigene Spielplandatei öffnen" },
  invented: { en: "The shipped boards are invented.", de: "Die mitgelieferten Spielpläne sind erfunden." },
  readings: { en: "Readings", de: "Lesarten" },
  usual: { en: "{value} (default)", de: "{value} (Standard)" },
  share: { en: "Share, save and open", de: "Teilen, speichern und öffnen" },
  addressHolds: {
    en: "The address of this page holds the game.",
    de: "Die Adresse dieser Seite enthält die Partie.",
  },
  copy: { en: "Copy the address", de: "Adresse kopieren" },
  copied: { en: "The address is copied.", de: "Die Adresse ist kopiert." },
  notCopied: { en: "Please copy it from the address bar.", de: "Bitte kopiere sie aus der Adresszeile." },
  saveRecord: { en: "Save the record", de: "Protokoll speichern" },
  saveBoard: { en: "Save the board", de: "Spielplan speichern" },
  keepTogether: {
    en: "Keep the record and {file} in one folder, and open both at once.",
    de: "Lege das Protokoll und {file} in denselben Ordner, und öffne beide zugleich.",
  },
  openRecord: { en: "Open a record", de: "Protokoll öffnen" },
  record: { en: "The record as text", de: "Das Protokoll als Text" },
  openText: { en: "Open this text", de: "Diesen Text öffnen" },
  edit: { en: "Set up a position", de: "Stellung aufbauen" },
  piece: { en: "Piece", de: "Spielstein" },
  position: { en: "The position as text", de: "Die Stellung als Text" },
  onTurn: { en: "On turn", de: "Am Zug" },
  showText: { en: "Show this text", de: "Diesen Text zeigen" },
  clear: { en: "Clear the board", de: "Spielplan leeren" },
  playFromHere: { en: "Play from here", de: "Ab hier spielen" },
  source: { en: "can move", de: "kann ziehen" },
  target: { en: "legal", de: "erlaubt" },
};

/** @typedef {keyof typeof WORDS} Word */

/**
 * @param {string} text
 * @returns {text is Word}
 */
export const isWord = (text) => Object.hasOwn(WORDS, text);

/** @type {(lang: string, word: Word, values?: Record<string, string | number>) => string} */
export const say = (lang, word, values = {}) => filledIn(WORDS[word][lang === "de" ? "de" : "en"], values);
