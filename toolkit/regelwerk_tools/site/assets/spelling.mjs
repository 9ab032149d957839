// Makes known words of unknown ones: it mends typos, completes a half-typed word, and splits German compounds.
import MiniSearch from "./vendor/minisearch/index.mjs";

const SHORTEST = 4;

export class Spelling {
  /** A typo is mended toward a word of the `wanted` texts. Words of the `other` texts are left as they are. */
  constructor(terms, wanted, other) {
    this.terms = terms;
    const words = [...new Set(terms.words(wanted.join(" ")))];
    this.wanted = new Set(words.map((word) => terms.stem(word)));
    this.other = new Set(terms.words(other.join(" ")));
    this.dictionary = new MiniSearch({ fields: ["id"] });
    this.dictionary.addAll(words.map((id) => ({ id })));
  }

  corrected(word, mayBeHalfTyped) {
    if (this.#isWanted(word) || this.other.has(word) || this.parts(word).length > 1) return word;
    const swapped = [...word.slice(1)].map((next, at) => word.slice(0, at) + next + word[at] + word.slice(at + 2));
    const fuzzy = word.length >= SHORTEST && (word.length < 2 * SHORTEST ? 1 : 2);
    const near = this.dictionary.search(word, { fuzzy, prefix: mayBeHalfTyped && word.length > 2 }).map((it) => it.id);
    // Few typos are in the first letter, and many other words differ only there.
    const likely = near.find((it) => it[0] === word[0] || word.length > SHORTEST + 1);
    return swapped.find((it) => this.dictionary.has(it)) ?? likely ?? word;
  }

  /** The two parts of a German compound, if both are known. Of a long word that is unknown, one will do. */
  parts(word) {
    if (this.terms.lang !== "de") return [];
    const cuts = [...word].map((_, at) => [word.slice(0, at), word.slice(at)]).slice(SHORTEST - 1, 1 - SHORTEST);
    const whole = cuts.find((parts) => parts.every((part) => this.#isWanted(part)));
    if (whole || this.#isWanted(word) || word.length < 2 * SHORTEST) return whole ?? [];
    const known = cuts.flat().filter((part) => part.length >= SHORTEST && this.#isWanted(part));
    return known.sort((one, other) => other.length - one.length).slice(0, 1);
  }

  #isWanted(word) {
    return this.wanted.has(this.terms.stem(word));
  }
}
