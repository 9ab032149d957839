// Finds the entries of the site's index that answer a question. MiniSearch scores them, by BM25.
import { Terms } from "./terms.mjs";
import MiniSearch from "./vendor/minisearch/index.mjs";

const FIELDS = { title: 2, words: 1.5, answer: 1, examples: 0.5, text: 0.4 };
const KINDS = { rule: 1, reading: 0.9, quick: 1, page: 0.1, manual: 0.05 };
const MOST_HITS = 12;

export class Ranking {
  /** Takes the content of search_index.json. */
  constructor(index) {
    this.games = index.games;
    this.entries = index.entries;
    this.terms = new Terms(index);
    const texts = this.entries.map(searched);
    const wordsIn = (some) => new Set(this.terms.words(some.flatMap((it) => Object.values(it)).join(" ")));
    const isAnswer = (id) => "answer" in this.entries[id];
    const everyday = this.terms.words(`${index.synonyms} ${index.fillers} ${Object.values(this.games)}`);
    const ofPlayers = new Set([...wordsIn(texts.filter((_, id) => isAnswer(id))), ...everyday]);
    this.known = new Set([...ofPlayers].map((word) => this.terms.stem(word)));
    this.spelt = new Set([...wordsIn(texts)].map((word) => this.terms.stem(word)));
    this.dictionary = new MiniSearch({ fields: ["id"] });
    this.dictionary.addAll([...ofPlayers].map((id) => ({ id })));
    // Two indexes, since a word that is rare among the rules may be common in the manual.
    this.indexes = [true, false].map((ofAnswers) => {
      const tokenize = (text) => this.terms.of(this.terms.words(text).flatMap((word) => this.#withParts(word)));
      const made = new MiniSearch({ fields: Object.keys(FIELDS), tokenize });
      made.addAll(texts.map((text, id) => ({ id, ...text })).filter(({ id }) => isAnswer(id) === ofAnswers));
      return made;
    });
  }

  /** The hits, each an entry with a `heading`. Those of the game that is named, or else `open`, come first. */
  search(question, open) {
    const typed = this.terms.words(question);
    const words = typed.map((word, at) => this.#corrected(word, at === typed.length - 1));
    const named = Object.keys(this.games).filter((game) => this.#name(game).every((it) => words.includes(it)));
    const rest = words.filter((word) => !named.some((game) => this.#name(game).includes(word)));
    const wanted = named.length > 0 ? named : [open];
    const scores = this.#scores(rest);
    const isTyped = (entry) => [rest, typed].some((it) => `${it}` === `${this.terms.words(entry.question ?? entry.title)}`);
    const isHome = (entry) => named.some((game) => entry.location === `${game}/`);
    const hits = this.entries
      .map((entry, id) => ({ entry, score: scores.get(id) ?? 0, isExact: rest.length > 0 ? isTyped(entry) : isHome(entry) }))
      .filter((hit) => hit.score > 0 || hit.isExact);
    const order = ({ entry, score, isExact }) => [
      wanted.includes(entry.game) && entry.kind !== "manual",
      isExact && entry.kind !== "manual" && (entry.kind !== "page" || rest.length === 0),
      score,
    ];
    hits.sort((one, other) => order(other).map((it, at) => it - order(one)[at]).find(Boolean) ?? 0);
    const places = hits.map((hit) => hit.entry.location);
    return hits
      .filter((hit, at) => places.indexOf(hit.entry.location) === at)
      .slice(0, MOST_HITS)
      .map(({ entry }) => ({ ...entry, heading: this.#heading(entry) }));
  }

  /** Each entry's score by its id. */
  #scores(words) {
    const terms = [...new Set(this.terms.of(words.flatMap((word) => this.#withParts(word))))];
    const options = { boost: FIELDS, tokenize: () => terms, boostDocument: (id) => KINDS[this.entries[id].kind] };
    const found = this.indexes.flatMap((index) => index.search("terms", options));
    return new Map(found.map(({ id, score }) => [id, score]));
  }

  #withParts(word) {
    return [word, ...this.terms.parts(word, this.known)];
  }

  /** A word that the site does not have is taken as mistyped, or the last one as half typed. */
  #corrected(word, isLast) {
    const stem = this.terms.stem(word);
    if (this.known.has(stem) || this.spelt.has(stem) || this.#withParts(word).length > 1) return word;
    const swapped = [...word].map((letter, at) => word.slice(0, at) + word.slice(at + 1, at + 2) + letter + word.slice(at + 2));
    const fuzzy = word.length < 4 ? false : word.length < 8 ? 1 : 2;
    const near = this.dictionary.search(word, { fuzzy, prefix: isLast && word.length > 2 }).map((hit) => hit.id);
    return swapped.find((it) => this.dictionary.has(it)) ?? near.find((it) => it[0] === word[0]) ?? word;
  }

  #name(game) {
    return this.terms.words(this.games[game]);
  }

  #heading({ game, title }) {
    return game && !title.includes(this.games[game]) ? `${this.games[game]}: ${title}` : title;
  }
}

/** An entry's text for each field. A quick answer is found by its question alone. */
function searched({ kind, title, question, words = "", answer = "", changes = [], examples = "", text = "" }) {
  if (kind === "quick") return { title: question };
  return { title, words, answer: [answer, ...changes].join(" "), examples, text };
}
