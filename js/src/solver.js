import { wholeNumber, withDefaults } from "./arguments.js";
import * as c from "./bindings.js";
import { check, shown } from "./errors.js";
import { timelineOf } from "./game.js";
import { loadSolverTables } from "./recipes.js";
import { ZBOT } from "./zbot.js";

/** @import { ZBot } from "./zbot.js" */

/** A standoff up to the highest idle limit, after a slow way to each point. */
const LONGEST_LINE = 1 << 16;

/** In bytes. The module has 4 GiB in all, and never gives any back. */
const [LEAST_MEMORY, USUAL_MEMORY, MOST_MEMORY] = [2 ** 23, 2 ** 28, 2 ** 31];

/** @type {Map<number, "time" | "size">} */
const UNFINISHED = new Map([
  [c.GG_OUT_OF_TIME, "time"],
  [c.GG_TOO_HARD, "size"],
]);

/** @param {unknown} seconds */
function microsecondsIn(seconds) {
  if (typeof seconds !== "number" || !(seconds >= 0)) {
    throw new RangeError(`seconds must be a number from 0, not ${shown(seconds)}`);
  }
  const microseconds = Math.max(1, Math.round(seconds * 1e6));
  return Number.isSafeInteger(microseconds) ? BigInt(microseconds) : 0n;
}

/** @param {c.gg_lead_bounds} bounds */
const exact = ({ least, most }) => (least === most ? least : null);

/** The solution's actions with their bounds, best first for the mover.
 * @param {c.gg_zbot_solution} solution @param {number} mover @param {number | undefined} best */
function ranked({ actions, leads, action_count }, mover, best) {
  const rows = leads.slice(0, action_count).map((bounds, index) => ({
    action: actions[index],
    bounds,
    worth: (mover ? -1 : 1) * (bounds.least + bounds.most),
  }));
  return rows.sort(
    (a, b) => b.worth - a.worth || Number(b.action === best) - Number(a.action === best),
  );
}

/**
 * Proves the result of a two-player race, or of the placing of its starts. A lead is red's final
 * score less green's, with best play by both.
 * @param {ZBot} game
 * @param {{seconds?: number, memory?: number}} [limits] By default, no time limit and 256 MiB.
 */
export async function solve(game, limits = {}) {
  const position = timelineOf(game, ZBOT).state.copy();
  if (position.phase === c.GG_PHASE_SHADE) {
    throw new RangeError("the shading must be done before a race can be solved");
  }
  const { seconds, memory } = withDefaults(limits, { seconds: Infinity, memory: USUAL_MEMORY });
  const options = new c.gg_solve_options();
  c.gg_solve_defaults(options, c.gg_solve_options.size);
  options.microseconds = microsecondsIn(seconds);
  options.memory = BigInt(wholeNumber(memory, "memory", LEAST_MEMORY, MOST_MEMORY));
  await loadSolverTables();

  const solution = new c.gg_zbot_solution();
  const actions = new Uint16Array(LONGEST_LINE);
  const history = Object.assign(new c.gg_history(), { actions, capacity: actions.length });
  const status = c.gg_zbot_solve(position, options, solution, history);
  if (!UNFINISHED.has(status)) check(status);
  const { names } = ZBOT.actions;
  const line = [...actions.subarray(0, history.count)];
  const rows = ranked(solution, position.turn, line[0]);
  return {
    /** It is null unless it is proven. */
    lead: exact(solution.lead),
    proven: exact(solution.lead) !== null,
    /** The least and the most that the lead can be. */
    bounds: [solution.lead.least, solution.lead.most],
    /** The lead after each legal action, best first, or null where that is not proven. */
    actions: Object.fromEntries(rows.map(({ action, bounds }) => [names[action], exact(bounds)])),
    /** Best play to the end of the game. It may be cut short if the solver is `unfinished`. */
    line: line.map((action) => names[action]),
    /** Why not everything is proven, or else null. */
    unfinished: UNFINISHED.get(status) ?? null,
  };
}
