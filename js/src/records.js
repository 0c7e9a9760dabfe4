import * as c from "./bindings.js";
import { explained, RecordError, shown } from "./errors.js";
import { listOf, Timeline, withTimeline } from "./game.js";
import { MAZE, Maze } from "./maze.js";
import { ZBOT, ZBot } from "./zbot.js";

/** @import { Rules } from "./game.js" */

/**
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
  if (status !== c.GG_OK) {
    const reason = explained((message) => rules.explainRecord(text, text.length, message));
    throw new RecordError(reason, line[0] || null);
  }

  const timeline = new Timeline(rules, start);
  const length = rules.stepLength(start);
  for (let first = 0; first < history.count; first += length) {
    timeline.play(listOf(actions, first, length));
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
  const status = c.gg_zbot_read_record(text, text.length, new c.gg_zbot(), null, null, null);
  if (status === c.GG_OTHER_GAME) return withTimeline(new Maze(), read(MAZE, text));
  return withTimeline(new ZBot(), read(ZBOT, text));
}
