// The memory that bots think in. They remember nothing between calls, so they can share it.
import * as c from "./bindings.js";
import { allocate, wasm } from "./core.js";
import { check } from "./errors.js";

/** A bot's first choice prepares its memory, so one is kept for each seat, within this. */
const MOST_BYTES = 128 << 20;

/** @type {Map<string, {memory: number, size: number, bot: number}>} The oldest is first. */
const kept = new Map();

/** @param {number} wanted */
function makeRoom(wanted) {
  let total = [...kept.values()].reduce((sum, { size }) => sum + size, wanted);
  for (const [key, { memory, size }] of kept) {
    if (total <= MOST_BYTES && kept.size < c.GG_MAX_PLAYERS) return;
    wasm.free(memory);
    kept.delete(key);
    total -= size;
  }
}

/** The address of a gg_bot, which holds until the next call.
 * @param {string} name @param {c.gg_bot_options} recipe What that name means. */
export function workspaceFor(name, recipe) {
  const found = kept.get(name);
  if (found) return found.bot;
  const size = c.gg_bot_size(recipe);
  makeRoom(size);
  const memory = allocate(size);
  const bot = new Uint32Array(1);
  check(c.gg_bot_init(memory, size, recipe, bot));
  kept.set(name, { memory, size, bot: bot[0] });
  return bot[0];
}
