// The engine gives the cause of bad input in English. This module says it in German.

import { GAME_CAUSES } from "./games/index.mjs";

/** `{}` stands for something typed, which stays as it is, and `[]` for words that are in this table too. */
const CAUSES = {
  ...GAME_CAUSES,
  'unknown [] "{}"; did you mean "{}"?': 'unbekannt: [] "{}"; ist "{}" gemeint?',
  'unknown [] "{}" (known: {})': 'unbekannt: [] "{}" (bekannt: {})',
  'unknown [] "{}"': 'unbekannt: [] "{}"',
  "unknown format {}; only 1 is known": "das Format {} ist unbekannt; es gibt nur 1",
  "value of {}": "Wert von {}",
  "key in []": "Schlüssel in []",
  ...{ game: "Spiel", board: "Spielplan", reading: "Lesart", header: "Kopfzeile", key: "Schlüssel", colour: "Farbe" },
  ...{ player: "Spieler", side: "Seite", phase: "Phase", "kind of action": "Art der Aktion", action: "Aktion" },
  ...{ record: "Protokoll", "board file": "Spielplandatei", position: "Stellung" },
  "it lacks its version, v={}": "ihr fehlt die Version, v={}",
  "this release reads version {}, not {}": "diese Ausgabe liest Version {}, nicht {}",
  "it names no game": "sie nennt kein Spiel",
  "it names two boards": "sie nennt zwei Spielpläne",
  "the board in it is damaged or cut short": "ihr Spielplan ist beschädigt oder abgeschnitten",
  "action {}, {}, is refused under {}, and more follow": "Aktion {}, {}, verstößt gegen {}, und es folgen weitere",
  "the action {} ahead is refused under {}": "die spätere Aktion {} verstößt gegen {}",
  "the file cannot be read": "die Datei lässt sich nicht lesen",
  "it needs the board file {}; open both files at once": "es braucht die Spielplandatei {}; öffne beide Dateien zugleich",
  "the [] is larger than the limit of {}": "[]: größer als die Grenze von {}",
  "the [] is not text in UTF-8, UTF-16 or Windows-1252": "[]: kein Text in UTF-8, UTF-16 oder Windows-1252",
  'the header "game" is given twice; a file holds one game, so give each a file of its own':
    'die Kopfzeile "game" steht zweimal da; jede Partie braucht eine eigene Datei',
  "the header {} is given twice": "die Kopfzeile {} steht zweimal da",
  "the header {} must come before the first action": "die Kopfzeile {} muss vor der ersten Aktion stehen",
  "a tag sets nothing here; write {}": "eckige Klammern legen hier nichts fest; schreibe {}",
  "{} may be meant to set the {}; {}": "{} soll vielleicht {} festlegen; schreibe dafür eine Kopfzeile mit Doppelpunkt, oder setze # davor",
  "a + joins two players' moves into {}; it marks no check, so leave it out":
    "ein + verbindet die Züge zweier Spieler zu {}; es bedeutet kein Schach, lass es also weg",
  "the key {} is given twice": "der Schlüssel {} steht zweimal da",
  "the reading {} is given twice": "die Lesart {} steht zweimal da",
  "the position is empty": "die Stellung ist leer",
  "the position lacks the key {}": "der Stellung fehlt der Schlüssel {}",
  '{} is not of the form key=value; an empty list is written "-"': '{} hat nicht die Form Schlüssel=Wert; für eine leere Liste steht "-"',
  "{} is not of the form {}": "{} hat nicht die Form {}",
  "{} is not an action, such as {} or {}": "{} ist keine Aktion wie {} oder {}",
  "{} is not an action like {}": "{} ist keine Aktion wie {}",
  "{} is ambiguous; write one of {}": "{} ist mehrdeutig; schreibe eines davon: {}",
  "{} is a number from {} to {}, not {}": "{} ist eine Zahl von {} bis {}, nicht {}",
  "{} lists an item twice": "{} nennt einen Eintrag zweimal",
  "{} does not apply to {}": "{} gibt es bei {} nicht",
  "{} is for {} players": "{} hat diese Spielerzahlen: {}",
  'the record lacks the header "game: NAME"': 'dem Protokoll fehlt die Kopfzeile "game: NAME"',
  "this line reads as actions; leave out {}, or put # in front": "diese Zeile liest sich wie Aktionen; lass {} weg, oder setze # davor",
  "{} may be a move number or an action": "{} kann eine Zugnummer oder eine Aktion sein",
  "{} has {} items at most": "{} hat höchstens {} Einträge",
  "{} has {} items at least": "{} hat mindestens {} Einträge",
  "{} has {} items": "{} hat {} Einträge",
  "the position is outside the bounds of its type": "die Stellung liegt außerhalb der Grenzen ihres Typs",
  "{} settles the board: it is {}": "{} legt den Spielplan fest: Es ist {}",
  "{} is no such {} as a board may have": "{} hat einen Wert, den ein Spielplan dort nicht haben darf",
  'the {} key "{}" is missing': 'in {} fehlt der Schlüssel "{}"',
  "a board file has format = 1": "eine Spielplandatei braucht format = 1",
  "a board has a name": "ein Spielplan braucht einen Namen",
  ...{ "a key": "ein Schlüssel", "the board": "der Spielplandatei", entries: "entries", "the end of the line": "das Zeilenende" },
  ...{ '"]"': '"]"', '"="': '"="', '"," or "{}"': '"," oder "{}"' },
  "a string in quotes, a whole number, a list or a table": "ein Text in Anführungszeichen, eine ganze Zahl, eine Liste oder eine Tabelle",
  "[] key": "Schlüssel in []",
  "[] must be a table": "in [] muss eine Tabelle stehen",
  "{} is given twice in []": "{} steht zweimal in []",
  "{} has no value in []": "{} hat keinen Wert in []",
  "{} is given twice": "{} steht zweimal da",
  "expected [], but found the end of the line": "erwartet wird [], aber die Zeile ist zu Ende",
  "expected [], but found {}": "erwartet wird [], aber da steht {}",
  "a board file has no arrays of tables": "eine Spielplandatei hat keine Listen von Tabellen",
  "a key may have at most {} parts between dots": "ein Schlüssel hat höchstens {} Teile zwischen Punkten",
  "values are nested too deeply": "die Werte sind zu tief verschachtelt",
  "the string lacks its closing {}": "dem Text fehlt das schließende {}",
  "the string has a control character": "der Text enthält ein Steuerzeichen",
  "the string has a backslash that starts no valid escape": "der Text enthält einen Rückstrich ohne gültige Bedeutung",
  "{} cannot begin here": "{} kann hier nicht anfangen",
};

/** @type {(lang: string, cause: string) => string | undefined} gives nothing where it has no words for it */
export function inLanguage(lang, cause) {
  if (lang !== "de") return cause;
  const [, line, rest] = /^line (\d+): (.*)/s.exec(cause) ?? [];
  if (line) return inLanguage(lang, rest)?.replace(/^/, `Zeile ${line}: `);
  for (const [english, german] of Object.entries(CAUSES)) {
    const literals = english.split(/\{\}|\[\]/).map((text) => text.replace(/[.+?()]/g, "\\$&"));
    const parts = new RegExp(`^${literals.join("(.*?)")}$`, "s").exec(cause)?.slice(1);
    const slots = english.match(/\{\}|\[\]/g) ?? [];
    const said = parts?.map((part, at) => (slots[at] === "[]" ? inLanguage(lang, part) : part));
    if (said && !said.includes(undefined)) return german.replace(/\{\}|\[\]/g, () => said.shift() ?? "");
  }
  return undefined;
}
