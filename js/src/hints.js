// What a search makes of a position.
import { uint64, withDefaults } from "./arguments.js";
import * as c from "./bindings.js";
import { check } from "./errors.js";
import { picked, timelineOf } from "./game.js";
import { MAZE } from "./maze.js";
import { USUAL_ADVISERS } from "./names.js";
import { loadSolverTables, loadTablesFor, recipeFor, tidy } from "./recipes.js";
import { workspaceFor } from "./workspace.js";
import { ZBOT } from "./zbot.js";

/** @import { Seed } from "./arguments.js" */
/** @import { Maze } from "./maze.js" */
/** @import { ZBot } from "./zbot.js" */
/** @typedef {ReturnType<typeof zbotHint>} ZBotHint */
/** @typedef {ReturnType<typeof mazeHint>} MazeHint */

const STEERS = [...Array(c.GG_ZBOT_STEERS).keys()];
const PARTS_OF_A_POINT = 100;

/** @param {number} parts */
const share = (parts) => parts / c.GG_CERTAIN;

/** @param {number} steer */
const steerName = (steer) => ZBOT.actions.names[steer];

/** @param {number} workspace @param {c.gg_zbot} state @param {c.gg_stream} stream */
function zbotHint(workspace, state, stream) {
  const advice = new c.gg_zbot_advice();
  check(c.gg_zbot_hint(workspace, state, stream, advice));
  const { action, values, leads, win, tie, loss } = advice;
  const hasChances = win + tie + loss > 0;
  const ranked = picked(STEERS, advice.legal).sort(
    (a, b) =>
      Number(b === action) - Number(a === action) || values[b] - values[a] || leads[b] - leads[a],
  );
  /** @param {ArrayLike<number>} figures @param {number} unit */
  const bySteer = (figures, unit) =>
    Object.fromEntries(ranked.map((steer) => [steerName(steer), figures[steer] / unit]));
  return {
    player: state.turn,
    /** The best action. */
    action,
    /** The mover's expected result: 1 for a win, 0.5 for a tie, 0 for a loss. */
    value: share(advice.value),
    /** Whether `value` is exact. */
    proven: Boolean(advice.proven),
    /** The value of each legal steer, best first. It is empty before the race. */
    values: bySteer(values, c.GG_CERTAIN),
    provenSteers: picked(STEERS, advice.proven_steers & advice.legal).map(steerName),
    /** The steers expected next, of all players, from the best one on. */
    line: Array.from(advice.line.subarray(0, advice.line_length), steerName),
    /** The chance of a win after the best action. Only deep gives chances and leads. */
    win: hasChances ? share(win) : null,
    tie: hasChances ? share(tie) : null,
    loss: hasChances ? share(loss) : null,
    /** The mover's expected final score less the best of the others'. */
    lead: hasChances ? advice.lead / PARTS_OF_A_POINT : null,
    provenLead: Boolean(advice.proven_lead),
    leads: hasChances ? bySteer(leads, PARTS_OF_A_POINT) : {},
  };
}

/** @param {number} workspace @param {c.gg_maze} state @param {c.gg_stream} stream */
function mazeHint(workspace, state, stream) {
  const advice = new c.gg_maze_advice();
  check(c.gg_maze_hint(workspace, state, stream, advice));
  const values = Array.from(advice.values.subarray(0, state.players), share);
  const probabilities = values.map((_, player) => {
    const parts = advice.probabilities.subarray(player * c.GG_MAZE_ACTIONS);
    const { names } = MAZE.actions;
    const played = [...names.keys()].filter((action) => parts[action]);
    played.sort((a, b) => parts[b] - parts[a]);
    return Object.fromEntries(played.map((action) => [names[action], share(parts[action])]));
  });
  return {
    /** For each player, the actions that it may play, likeliest first. They add up to 1. */
    probabilities,
    /** Each player's expected share of the win. */
    values,
  };
}

/**
 * Searches an unfinished game, with the budget of `bot`, which names a level, deep or search.
 * @template {ZBot | Maze} Kind
 * @param {Kind} game
 * @param {{bot?: string, seed?: Seed}} [options]
 * @returns {Promise<Kind extends ZBot ? ZBotHint : MazeHint>}
 */
export async function hint(game, options = {}) {
  const { rules, state } = timelineOf(game);
  const position = state.copy();
  /** @type {typeof options} */
  const defaults = { bot: USUAL_ADVISERS.get(rules.name), seed: 0 };
  const { bot, seed } = withDefaults(options, defaults);
  const name = tidy(bot);
  const recipe = recipeFor(name);
  if (recipe.turned || (recipe.kind !== c.GG_BOT_DEEP && recipe.kind !== c.GG_BOT_SEARCH)) {
    throw new RangeError(`${name} gives no hints; name a search with no ~, such as deep:2s`);
  }
  const stream = c.gg_stream_for(uint64(seed, "seed"), 0n);
  const isRace = position instanceof c.gg_zbot;
  await Promise.all([loadTablesFor(recipe, rules.name), isRace && loadSolverTables()]);
  const workspace = workspaceFor(name, recipe);
  const found = isRace
    ? zbotHint(workspace, position, stream)
    : mazeHint(workspace, position, stream);
  return /** @type {Kind extends ZBot ? ZBotHint : MazeHint} */ (found);
}
