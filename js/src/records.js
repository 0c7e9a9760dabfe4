import * as c from "./bindings.js";
import { RecordError, shown } from "./errors.js";
import { Timeline, withTimeline } from "./game.js";
import { MAZE, Maze } from "./maze.js";
import { ZBOT, ZBot } from "./zbot.js";

/** @import { Rules } from "./game.js" */

/**
 * Gives null for a record of another game.
 * @template {c.gg_zbot | c.gg_maze} State
 * @param {Rules<State>} rules
 * @param {Uint8Array} text
 */
function read(rules, text) {
  const [end, start] = [new rules.State(), new rules.State()];
  const actions = new Uint16Array(text.length >> 1);
  const history = Object.assign(new c.gg_history(), { actions, capacity: actions.length });
  const line = new Uint32Array(1);
  const status = rules.readRecord(text, text.length, end, start, history, line);
  if (status === c.GG_OTHER_GAME) return null;
  if (status !== c.GG_OK) throw new RecordError(c.gg_status_message(status), line[0] || null);

  const timeline = new Timeline(rules, start);
  const length = rules.stepLength(start);
  for (let first = 0; first < history.count; first += length) {
    timeline.play([...actions.subarray(first, first + length)]);
  }
  return timeline;
}

/**
 * The game that a record leads to, with its moves as the history. It may throw RecordError.
 * @param {string} record
 * @returns {ZBot | Maze}
 */
export function loads(record) {
  if (typeof record !== "string") throw new TypeError(`a record is a string, not ${shown(record)}`);
  const text = new TextEncoder().encode(record);
  const race = read(ZBOT, text);
  if (race) return withTimeline(new ZBot(), race);
  const maze = read(MAZE, text);
  if (maze) return withTimeline(new Maze(), maze);
  throw new RecordError("the record is of neither game", null);
}
