// Turns text into the terms that the search compares: the stems of its words, and the ideas that they name.
import { stemmer as de } from "./vendor/stemmers/de.mjs";
import { stemmer as en } from "./vendor/stemmers/en.mjs";

const LONGEST_PHRASE = 3;

export class Terms {
  #stems = new Map();
  #ideas = new Map();

  /** `fillers` is text. Each of the `synonyms` lists words and phrases for one idea, between commas. */
  constructor({ lang, fillers, synonyms }) {
    this.lang = lang;
    this.fillers = new Set(this.words(fillers));
    for (const group of synonyms) {
      const phrases = group.split(",").map((phrase) => this.words(phrase));
      for (const phrase of phrases) {
        const key = phrase.map((word) => this.stem(word)).join(" ");
        this.#ideas.set(key, [...(this.#ideas.get(key) ?? []), `~${phrases[0].join("-")}`]);
      }
    }
  }

  /** Spells "Brücke" and "Bruecke" alike, and "can't" and "cant". */
  words(text) {
    const plain = text.toLowerCase().normalize("NFD").replace(/\p{M}|['’]s\b|['’]/gu, "");
    const spelt = this.lang === "de" ? plain.replaceAll("ß", "ss").replace(/([aou])e/g, "$1") : plain;
    return spelt.match(/[\p{L}\d]+/gu) ?? [];
  }

  stem(word) {
    // The English stemmer makes "fli" of "flies", but leaves "fly".
    if (!this.#stems.has(word)) this.#stems.set(word, { en, de }[this.lang](word).replace(/y$/, "i"));
    return this.#stems.get(word);
  }

  /** The stems of the words that are no fillers. */
  stems(words) {
    return words.filter((word) => !this.fillers.has(word)).map((word) => this.stem(word));
  }

  /** Those stems, and each idea that the words name. Fillers may stand within a phrase. */
  of(words) {
    const stems = this.stems(words);
    const ideas = this.#ideasIn(words.map((word) => this.stem(word)));
    return [...stems, ...ideas, ...this.#ideasIn(stems).filter((idea) => !ideas.includes(idea))];
  }

  /** At each word, only the longest phrase counts: to "take up" is not to capture. */
  #ideasIn(stems) {
    const found = [];
    for (let at = 0; at < stems.length; at++) {
      for (let length = Math.min(LONGEST_PHRASE, stems.length - at); length > 0; length--) {
        const ideas = this.#ideas.get(stems.slice(at, at + length).join(" "));
        if (!ideas) continue;
        found.push(...ideas);
        break;
      }
    }
    return found;
  }
}
