// Finds the entries of the site's index that answer a question. MiniSearch scores them, by BM25.
import { Spelling } from "./spelling.mjs";
import { Terms } from "./terms.mjs";
import MiniSearch from "./vendor/minisearch/index.mjs";

// What a match counts in each kind of entry; in its best sentence, beside its whole text; and in an example.
const KINDS = { rule: 1, reading: 0.8, page: 0.3, manual: 0.2 };
const SENTENCE = 0.3;
const EXAMPLE = 0.7;
const BM25 = { k: 3, b: 0.6, d: 0 };
const MOST_HITS = 12;

export class Ranking {
  /** Takes the content of search_index.json. */
  constructor(index) {
    this.games = index.games;
    this.entries = index.entries;
    this.terms = new Terms(index);
    const wholes = this.entries.map((entry) => ({ entry, text: wholeText(entry) }));
    const [answers, others] = [true, false].map((is) => wholes.filter(({ entry }) => "answer" in entry === is));
    const everyday = [...index.synonyms, index.fillers, ...Object.values(this.games)];
    this.spelling = new Spelling(this.terms, [...everyday, ...answers.map((it) => it.text)], others.map((it) => it.text));
    // Each has an index of its own, since a word that is rare among the rules may be common in the manual.
    this.wholes = [answers, others].map((some) => this.#indexed(some));
    this.sentences = this.#indexed(answers.flatMap(({ entry }) => sentencesOf(entry)));
  }

  /**
   * The hits. Those of the game that is named, or else of the one that is `open`, come first.
   * Each is an entry with a `heading`, and with the `question` of a quick answer if that is what matched.
   */
  search(query, open) {
    const typed = this.terms.words(query);
    const words = typed.map((word, at) => this.spelling.corrected(word, at === typed.length - 1));
    const name = (game) => this.terms.words(this.games[game]);
    const named = Object.keys(this.games).filter((game) => name(game).every((word) => words.includes(word)));
    const rest = words.filter((word) => !named.flatMap(name).includes(word));
    const wanted = named.length > 0 ? named : [open].filter((game) => game in this.games);
    const terms = [...new Set(this.#termsOf(rest))];
    if (typed.length === 0) return [];
    if (terms.length === 0) return (wanted.length > 0 ? wanted : Object.keys(this.games)).flatMap((it) => this.#pages(it));

    // A title or a quick answer that has just the words of the query is what was asked for.
    const asked = [words, rest].map((it) => `${this.terms.stems(it)}`);
    const isTyped = (text) => asked.includes(`${this.terms.stems(this.terms.words(text))}`);
    const hits = this.#scored(terms).map(({ entry, score, sentence }) => {
      const questions = Object.keys(entry.quick ?? {});
      const isWanted = entry.kind !== "manual" && wanted.includes(entry.game);
      const isExact = "answer" in entry && [entry.title, ...questions].some(isTyped);
      const question = questions.find(isTyped) ?? questions.find((it) => it === sentence);
      return { entry, question, order: [isWanted, isExact, score] };
    });
    hits.sort((one, other) => other.order.map((it, at) => it - one.order[at]).find(Boolean) ?? 0);
    return hits.slice(0, MOST_HITS).map(({ entry, question }) => this.#hit(entry, question));
  }

  /** Each entry that matches, with its score and its best sentence. */
  #scored(terms) {
    const best = new Map();
    for (const found of this.sentences(terms)) {
      if (found.score > (best.get(found.entry)?.score ?? 0)) best.set(found.entry, found);
    }
    return this.wholes.flatMap((search) => search(terms)).map(({ entry, score }) => ({
      entry,
      score: KINDS[entry.kind] * (score + SENTENCE * (best.get(entry)?.score ?? 0)),
      sentence: best.get(entry)?.text,
    }));
  }

  /** Makes a function that scores these texts for some terms. */
  #indexed(texts) {
    const index = new MiniSearch({ fields: ["text"], tokenize: (text) => this.#termsOf(this.terms.words(text)) });
    index.addAll(texts.map(({ text }, id) => ({ id, text })));
    // MiniSearch multiplies by the number of matching terms, which would favour a word that names several ideas.
    return (terms) =>
      index.search(terms.join(" "), { bm25: BM25, tokenize: () => terms }).map(({ id, score, queryTerms }) => ({
        ...texts[id],
        score: ((texts[id].weight ?? 1) * score) / queryTerms.length,
      }));
  }

  #termsOf(words) {
    return this.terms.of(words.flatMap((word) => [word, ...this.spelling.parts(word)]));
  }

  /** A game's pages, for a query that has only its name, or only fillers. */
  #pages(game) {
    const pages = this.entries.filter((entry) => entry.game === game && !entry.location.includes("#"));
    return pages.sort((one, other) => one.location.length - other.location.length).map((entry) => this.#hit(entry));
  }

  #hit(entry, question) {
    const game = this.games[entry.game] ?? "";
    return { ...entry, question, heading: entry.title.includes(game) ? entry.title : `${game}: ${entry.title}` };
  }
}

/** All that an entry says. What is repeated counts more. */
function wholeText({ title, words = "", answer = "", changes = [], quick = {}, asked = [], examples = [], text }) {
  const repeated = [title, title, title, words, words, answer, answer, ...changes, ...Object.keys(quick), ...asked];
  return [...repeated, ...examples, text].join(" . ");
}

function sentencesOf(entry) {
  const { title, answer, changes, quick = {}, asked, examples = [] } = entry;
  const stated = [title, ...answer.split(/[.;] /), ...changes, ...Object.keys(quick), ...asked];
  return [...stated.map((text) => ({ entry, text })), ...examples.map((text) => ({ entry, text, weight: EXAMPLE }))];
}
