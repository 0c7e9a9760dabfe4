// Checks callers' values, which WebAssembly would otherwise wrap round or turn to 0 in silence.
import { shown } from "./errors.js";

/** @typedef {number | bigint} Seed From 0 to 2^64 - 1. */

const MAX_INT32 = 2 ** 31 - 1;
const FRESH_SEEDS = 2 ** 48;

/** Without a range, it takes what fits a C int, and the core judges that.
 * @param {unknown} value @param {string} name */
export function wholeNumber(value, name, lowest = -MAX_INT32, highest = MAX_INT32) {
  if (typeof value !== "number" || !Number.isInteger(value)) {
    throw new TypeError(`${name} must be a whole number, not ${shown(value)}`);
  }
  if (value < lowest || value > highest) {
    throw new RangeError(`${name} must be ${lowest} to ${highest}, not ${value}`);
  }
  return value;
}

/** @param {unknown} value @param {string} name */
export function uint64(value, name) {
  if (typeof value !== "bigint")
    return BigInt(wholeNumber(value, name, 0, Number.MAX_SAFE_INTEGER));
  if (value !== BigInt.asUintN(64, value)) {
    throw new RangeError(`${name} must be 0 to 2^64 - 1, not ${value}`);
  }
  return value;
}

/** @param {unknown} value @param {string} name */
export function flag(value, name) {
  if (typeof value === "boolean") return Number(value);
  throw new TypeError(`${name} must be true or false, not ${shown(value)}`);
}

/** The place of a word among `words`.
 * @param {unknown} value @param {string} name @param {readonly unknown[]} words */
export function choice(value, name, words) {
  if (words.includes(value)) return words.indexOf(value);
  throw new RangeError(`${name} must be ${words.join(" or ")}, not ${shown(value)}`);
}

/** @template Options @param {Options} options */
export function optionsObject(options) {
  if (options && typeof options === "object") return options;
  throw new TypeError(`options must be an object, not ${shown(options)}`);
}

/**
 * A copy of a caller's options. It refuses a misspelt one, and takes undefined for absent.
 * @template {object} Options
 * @param {Partial<Options>} given
 * @param {Options} defaults
 * @returns {Options}
 */
export function withDefaults(given, defaults) {
  const entries = Object.entries(optionsObject(given));
  for (const [name] of entries) {
    if (Object.hasOwn(defaults, name)) continue;
    const known = Object.keys(defaults).join(", ");
    throw new TypeError(`there is no option ${shown(name)}; choose from ${known}`);
  }
  return { ...defaults, ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
}

/** @returns {Seed} */
export function freshSeed() {
  return Math.floor(Math.random() * FRESH_SEEDS);
}

/** @param {unknown} size One side of a square, or a width and a height. @param {number[]} range */
export function sides(size, ...range) {
  const [width, height] = Array.isArray(size) && size.length === 2 ? size : [size, size];
  return [width, height].map((side) => wholeNumber(side, "size", ...range));
}
