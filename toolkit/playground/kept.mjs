// What the visitor has typed, kept for as long as the tab is open: across a reload and a change of language too.

const PREFIX = "regelwerk:";
/** @type {Map<string, string | null>} stands in where the browser allows no storage, or it is full */
const atHand = new Map();

/** @type {(key: string) => string | null} */
export function kept(key) {
  try {
    return atHand.has(key) ? (atHand.get(key) ?? null) : sessionStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @type {(key: string, text: string | null) => void} null forgets it */
export function keep(key, text) {
  atHand.set(key, text);
  try {
    sessionStorage.removeItem(PREFIX + key);
    if (text !== null) sessionStorage.setItem(PREFIX + key, text);
  } catch {
    // It is still at hand until the page is left.
  }
}

/**
 * Makes a field keep what is typed, and show it whenever it is built anew.
 * @template {HTMLInputElement | HTMLTextAreaElement} Field
 * @param {Field} field
 */
export function keeping(field, key = field.name) {
  field.value = kept(key) ?? field.value;
  field.oninput = () => keep(key, field.value);
  return field;
}
