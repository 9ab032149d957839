// From the bytes of a file to its text.

import { MalformedError } from "./errors.mjs";
import { checkSize } from "./text.mjs";

// Bytes 0x80 to 0x9f. Some releases of Node decode "windows-1252" as Latin-1, which loses the en dash.
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/**
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
function attempt(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return attempt(bytes, "utf-16le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return attempt(bytes, "utf-16be");
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return attempt(bytes, "utf-8");
  if (bytes.includes(0)) {
    // With no byte order mark, UTF-16 shows in the zero halves of its ASCII characters.
    const lean = bytes.reduce((sum, byte, i) => (byte === 0 ? sum + (i % 2 ? 1 : -1) : sum), 0);
    if (Math.abs(lean) * 8 < bytes.length) return undefined;
    return attempt(bytes, lean > 0 ? "utf-16le" : "utf-16be");
  }
  return (
    attempt(bytes, "utf-8") ??
    attempt(bytes, "windows-1252")?.replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252[c.charCodeAt(0) - 0x80])
  );
}

/**
 * The text of a file, with no byte order mark and with "\n" for every line end.
 * @param {string | Uint8Array} content
 * @param {"board file" | "record"} kind
 */
export function fileText(content, kind) {
  checkSize(content, kind);
  const text = typeof content === "string" ? content : decode(content);
  if (text === undefined || text.includes("\0")) {
    throw new MalformedError(`the ${kind} is not text in UTF-8, UTF-16 or Windows-1252`);
  }
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}
