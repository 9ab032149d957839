// protocol.mjs on standard input and output. Only this module and engine.mjs need Node.

import { failure, respond } from "./protocol.mjs";
import { LIMITS, tooLarge } from "./text.mjs";

const NEWLINE = 0x0a;

/** @param {Buffer} line */
function reply(line) {
  if (line.length > LIMITS.line) return failure(tooLarge("line"));
  const text = line.toString();
  return Buffer.from(text).equals(line) ? respond(text.replace(/^\ufeff/, "")) : failure("the line is not UTF-8");
}

/** @param {NodeJS.Process} process */
export async function serve(process) {
  // A runner that has heard enough may close the pipe.
  process.stdout.on("error", (error) => {
    if (error.code !== "EPIPE") throw error;
    process.exit(0);
  });

  let unfinished = Buffer.alloc(0);
  for await (const chunk of process.stdin) {
    let rest = Buffer.concat([unfinished, chunk]);
    // One write for all the requests that have arrived: quick in bulk, and nobody waits for an answer.
    let answers = "";
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      answers += `${reply(rest.subarray(0, end))}\n`;
      rest = rest.subarray(end + 1);
    }
    // One byte over the limit is enough to refuse a line, however long it gets.
    unfinished = rest.subarray(0, LIMITS.line + 1);
    if (!process.stdout.write(answers)) await new Promise((drained) => process.stdout.once("drain", drained));
  }
  if (unfinished.length > 0) process.stdout.write(`${reply(unfinished)}\n`);
}
