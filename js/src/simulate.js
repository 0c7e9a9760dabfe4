import { choice, flag, freshSeed, uint64, wholeNumber, withDefaults } from "./arguments.js";
import * as c from "./bindings.js";
import { host } from "./core.js";
import { check, shown } from "./errors.js";
import { timelineOf } from "./game.js";
import { ENDS } from "./names.js";
import { loadTablesFor, recipeFor, tidy } from "./recipes.js";

/** @import { Seed } from "./arguments.js" */
/** @import { Maze } from "./maze.js" */
/** @import { ZBot } from "./zbot.js" */

/**
 * @typedef {object} SimulateOptions
 * @property {string | readonly string[]} bots A name for each seat, or one for all.
 * @property {boolean} rotate Plays each set-up once from every seat.
 * @property {typeof c.SETUPS[number]} setup Who shades and places.
 * @property {Seed} seed
 * @property {Seed} firstGame The index of the first game, for sharing a run among workers.
 * @property {(games: number) => unknown} progress Gets the games done, about 20 times a second.
 *   What it throws ends the run.
 */

/** @param {unknown} bots @param {number} players */
function seatNames(bots, players) {
  const names = (Array.isArray(bots) ? [...bots] : [bots]).map(tidy);
  if (names.length === players) return names;
  if (names.length === 1) return Array.from({ length: players }, () => names[0]);
  throw new RangeError(`${names.length} bots cannot fill ${players} seats; name one or all`);
}

/** An exception must not pass through C, so it stops the run and is thrown afterwards.
 * @param {SimulateOptions["progress"]} progress @param {() => number} run */
function runWith(progress, run) {
  /** @type {unknown[]} */
  const thrown = [];
  host.progress = (games) => {
    try {
      if (!thrown.length) progress(games);
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length;
  };
  const status = run();
  if (thrown.length) throw thrown[0];
  check(status);
}

/** @param {c.gg_tally} tally @param {number} players */
function totalsOf(tally, players) {
  const ends = Array.from(tally.ends, (count, end) => [ENDS[end], Number(count)]);
  return {
    games: Number(tally.games),
    /** Z-Bot: race moves. Maze: rounds. */
    moves: Number(tally.moves),
    shortest: Number(tally.shortest),
    longest: Number(tally.longest),
    /** Outright wins, for each seat. */
    wins: Array.from(tally.wins.subarray(0, players), Number),
    /** Games with several winners. */
    ties: Number(tally.ties),
    /** @type {Record<string, number>} The games that came to each end, where any did. */
    ends: Object.fromEntries(ends.filter(([, count]) => count)),
    crashes: Number(tally.crashes),
    points: Number(tally.points),
    /** The sum of the games' hashes, which is the same on every platform. */
    digest: tally.digest,
  };
}

/**
 * Plays games between bots, all from the position of `game`, and adds them up.
 * @param {ZBot | Maze} game
 * @param {number} games
 * @param {Partial<SimulateOptions>} [options]
 */
export async function simulate(game, games, options = {}) {
  const { rules, state } = timelineOf(game);
  const start = state.copy();
  const { bots, rotate, setup, seed, firstGame, progress } = withDefaults(options, {
    bots: "random",
    rotate: false,
    setup: "random",
    seed: freshSeed(),
    firstGame: 0,
    progress: () => {},
  });
  if (typeof progress !== "function") {
    throw new TypeError(`progress must be a function, not ${shown(progress)}`);
  }

  const run = new c.gg_run_options();
  c.gg_run_defaults(run, c.gg_run_options.size);
  c.gg_report_to_host(run);
  run.games = BigInt(wholeNumber(games, "games", 1, c.GG_MAX_MATCH_GAMES));
  run.seed = uint64(seed, "seed");
  run.first_game = uint64(firstGame, "firstGame");
  uint64(run.first_game + run.games - 1n, "the last game's index");

  const seats = seatNames(bots, start.players);
  const names = [...new Set(seats)];
  const recipes = names.map(recipeFor);
  const lineup = new c.gg_lineup();
  c.gg_lineup_defaults(lineup, c.gg_lineup.size);
  lineup.setup = choice(setup, "setup", c.SETUPS);
  lineup.rotate = flag(rotate, "rotate");
  lineup.seats.set(seats.map((name) => names.indexOf(name)));
  lineup.bots = recipes;
  await Promise.all(recipes.map((recipe) => loadTablesFor(recipe, rules.name)));

  const [tally, standings] = [new c.gg_tally(), new c.gg_standings()];
  runWith(progress, () => rules.match(start, lineup, run, tally, standings));
  const byBot = names.map((name, index) => {
    const { wins, ties, score } = standings.bots[index];
    const share = Number(score) / c.GG_SCORE_OF_GAME / games;
    return { name, wins: Number(wins), ties: Number(ties), score: share };
  });
  return {
    ...totalsOf(tally, start.players),
    /** Each bot's results in all its seats. `score` is its share of all the games. */
    byBot,
    seed,
  };
}
