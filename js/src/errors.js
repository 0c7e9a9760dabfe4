import * as c from "./bindings.js";

const LONGEST_SHOWN = 60;

/** An action that cannot be played. The game is left as it was. */
export class IllegalMove extends Error {
  name = "IllegalMove";
}

/** A record that cannot be read. */
export class RecordError extends Error {
  name = "RecordError";

  /** @param {string} reason @param {number | null} line */
  constructor(reason, line) {
    super(line ? `line ${line}: ${reason}` : reason);
    /** The line at fault, from 1, or null. */
    this.line = line;
  }
}

/** Throws the core's message, unless all is well. @param {number} status */
export function check(status) {
  if (status !== c.GG_OK) throw new RangeError(c.gg_status_message(status));
}

/** The message that one of the core's explain functions writes.
 * @param {(message: Uint8Array) => unknown} explain */
export function explained(explain) {
  const message = new Uint8Array(c.GG_MAX_MESSAGE);
  explain(message);
  return new TextDecoder().decode(message.subarray(0, message.indexOf(0)));
}

/** A caller's value, for a message. @param {unknown} value */
export function shown(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, LONGEST_SHOWN));
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "function") return "a function";
  return value && typeof value === "object" ? "an object" : String(value);
}
