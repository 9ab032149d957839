// A position's fields in words. It mirrors `captions` in regelwerk_tools/diagrams/captions.py.

/** @import { GameData } from "./session.mjs" */

// How zero, false, None and an empty list are written.
const NOTHING = ["0", "no", "-", "none"];

/** @type {(data: GameData, lang: string, position: string) => string[]} */
export function captions({ fields, colours }, lang, position) {
  return position.split(" ").flatMap((word) => {
    const [key, value] = word.split("=");
    if (!Object.hasOwn(fields, key) || NOTHING.includes(value)) return [];
    const items = value.split(",").map((item) => colours[item]?.[lang] ?? item);
    return value === "yes" ? fields[key][lang] : `${fields[key][lang]}: ${items.join(", ")}`;
  });
}
