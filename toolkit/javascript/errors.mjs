// The kinds of failure in spec/README.md. Every message is plain text, meant for people.

/** Input that cannot be used. Catch this class to catch the three below. */
export class InputError extends Error {
  name = "InputError";
}

/** Text that does not follow the notation, or is over its limit. */
export class MalformedError extends InputError {
  name = "MalformedError";
}

/** A well-formed position or board that breaks a condition. */
export class InvalidError extends InputError {
  name = "InvalidError";
}

/** A game, reading, value or board that this implementation does not have. */
export class UnsupportedError extends InputError {
  name = "UnsupportedError";
}

/** A well-formed action that a rule refuses. */
export class IllegalActionError extends Error {
  name = "IllegalActionError";

  /**
   * @param {string} action its canonical text
   * @param {string} rule the id of the refusing rule
   */
  constructor(action, rule) {
    super(`${action} is refused under ${rule}`);
    this.rule = rule;
  }
}

/**
 * @param {boolean} condition
 * @param {string} message what is wrong if the condition fails
 * @returns {asserts condition}
 */
export function demand(condition, message) {
  if (!condition) throw new InvalidError(message);
}

/** @type {<Result>(work: () => Result) => Result | undefined} gives nothing where the input is bad */
export function unlessBad(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
