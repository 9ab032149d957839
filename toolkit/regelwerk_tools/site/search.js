// The site's search, as a web worker in place of the theme's. That one knows neither inflections nor compounds,
// and ranks whole pages, where a player wants one rule.

const FILLERS = {
  en: `a am an and any are as at be by can could do does for from get has have how i if in is it its may me my of on
    or s should that the their then there they this to we what when which will with you your allowed happens go now`,
  de: `als am an auch auf bei beim bin da darf das dass dem den der des die du durfen ein eine einem einen einer eines
    er es fur gibt hat habe ich im in ist kann konnen man mein meine meinem meinen meiner mir mit noch oder sich sie sind
    und vom von wann was welche wenn werden wie wir wird zu zum zur erlaubt passiert`,
};
const ENDINGS = { en: /(?<=.{3})(ing|ed|es|(?<!s)s|e)$/, de: /(?<=.{3})(e[mnrs]|e?s?t|te|[es]|(?<=[lr])n)$/ };
const WEIGHTS = { title: 3, words: 3, answer: 1.3, text: 0.5 };
const SETUP = 0, READY = 1, QUERY = 2, RESULT = 3; // the theme's messages

const place = new URL(location.href).searchParams;
const lang = place.get("lang");
const fillers = new Set(FILLERS[lang].split(/\s+/));
let entries = [];

/** The words of a text or of HTML, such that "Brücke" and "Bruecke" are spelt alike. */
function wordsOf(text = "") {
  const plain = text.replace(/<[^>]*>|&#?\w+;/g, " ").toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return (lang === "de" ? plain.replaceAll("ß", "ss").replace(/([aou])e/g, "$1") : plain).match(/[\p{L}\d]+/gu) ?? [];
}

function stemsOf(text) {
  const stem = (word) => word.replace(ENDINGS[lang], "").replace(/(.)\1$/, "$1");
  return [...new Set(wordsOf(text).filter((word) => !fillers.has(word)).map(stem))];
}

/** How well two stems match, from 0 to 1. One may be half typed, or a part of a German compound. */
function likeness(asked, known) {
  if (asked === known) return 1;
  const [short, long] = asked.length < known.length ? [asked, known] : [known, asked];
  const isPart = lang === "de" ? short.length > 3 && long.includes(short) : short.length > 3 && long.startsWith(short);
  return isPart || (asked.length > 2 && known.startsWith(asked)) ? 0.25 + (0.5 * short.length) / long.length : 0;
}

const best = (asked, stems) => stems.reduce((most, known) => Math.max(most, likeness(asked, known)), 0);

function search(query) {
  const games = [...new Set(entries.map((entry) => entry.game))].filter(Boolean);
  const named = games.filter((game) => stemsOf(game).every((stem) => stemsOf(query).includes(stem)));
  const rest = stemsOf(query).filter((stem) => !stemsOf(named.join(" ")).includes(stem));
  const asked = rest.length ? rest : stemsOf(query);
  const fits = entries.map(({ stems }) =>
    asked.map((stem) => Object.entries(WEIGHTS).map(([field, weight]) => weight * best(stem, stems[field]))),
  );
  // A word tells the more, the fewer rules have it.
  const rarity = asked.map((_, word) => {
    const count = fits.reduce((sum, fit, at) => sum + (entries[at].answer ? Math.min(1, Math.max(...fit[word]) / 3) : 0), 0);
    return Math.log(1 + 30 / (1 + count));
  });
  const hits = entries.map((entry, at) => {
    const points = fits[at].map((fields) => Math.max(...fields) + 0.15 * fields.reduce((sum, one) => sum + one));
    const title = entry.stems.title;
    const ofTitle = title.filter((stem) => asked.includes(stem)).length / Math.max(title.length, asked.length);
    const isTitle = wordsOf(entry.title).join() === wordsOf(query).join();
    const ofGame = named.length ? (named.includes(entry.game) ? 1 : 0.2) : entry.folder === place.get("folder") ? 1.15 : 1;
    const sum = points.reduce((total, one, word) => total + one * rarity[word], 0) + 100 * isTitle;
    return { entry, score: sum * (1 + 0.4 * ofTitle) * ofGame * entry.boost };
  });
  return hits.filter((hit) => hit.score > 0).sort((one, other) => other.score - one.score).slice(0, 20);
}

function shown({ entry: { location, title, game, answer }, score }) {
  const head = game && !title.includes(game) ? `${game}: ${title}` : title;
  return [{ location, title: answer ? `${head}<small>${answer}</small>` : head, text: "", score, terms: {} }];
}

onmessage = ({ data: { type, data } }) => {
  if (type === SETUP) {
    const stems = (doc) => Object.fromEntries(Object.keys(WEIGHTS).map((field) => [field, stemsOf(doc[field])]));
    entries = data.docs.map((doc) => ({ ...doc, folder: doc.location.split("/")[0], stems: stems(doc) }));
    postMessage({ type: READY });
  }
  if (type === QUERY) postMessage({ type: RESULT, data: { items: search(data).map(shown) } });
};
