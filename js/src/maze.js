import { choice, flag, wholeNumber, withDefaults } from "./arguments.js";
import * as c from "./bindings.js";
import { check, IllegalMove, shown } from "./errors.js";
import { Actions, Game, listOf, playerNumber, Timeline, timelineOf, withTimeline } from "./game.js";

/** @import { Action, Rules } from "./game.js" */

/**
 * @typedef {object} MazeOptions
 * @property {number} players
 * @property {typeof c.CLICKS[number]} clicks Whether the clicks on one column add up.
 * @property {number} roundLimit The game ends after so many rounds, unless that is 0.
 * @property {boolean} guard No clicks on c3, under another's cube, or on one column twice running.
 */

/** @type {Rules<c.gg_maze>} */
export const MAZE = {
  name: "maze",
  State: c.gg_maze,
  actions: new Actions(c.GG_MAZE_ACTIONS, c.gg_maze_action_name),
  stepLength: (state) => state.players,
  play: (state, step) => c.gg_maze_play(state, new Int32Array(step)),
  explainAction: c.gg_maze_explain_action,
  winners: c.gg_maze_winners,
  readRecord: c.gg_maze_read_record,
  explainRecord: c.gg_maze_explain_record,
  writeRecord: c.gg_maze_write_record,
  choose: c.gg_maze_choose,
  match: c.gg_maze_match,
  follow: (view, state, step) => c.gg_maze_follow(view, state, new Int32Array(step)),
  ask: c.gg_maze_ask,
  press: c.gg_maze_press,
  draw: c.gg_maze_draw,
  squareAt: c.gg_maze_square_at,
};

const SQUARES = MAZE.actions.names.slice(c.GG_MAZE_CLICKS);

/** @param {c.gg_maze | c.gg_maze_options} struct @returns {MazeOptions} */
function optionsIn({ players, clicks, round_limit, guard }) {
  return { players, clicks: c.CLICKS[clicks], roundLimit: round_limit, guard: Boolean(guard) };
}

/** @param {Partial<MazeOptions>} given */
function newState(given) {
  const options = new c.gg_maze_options();
  c.gg_maze_defaults(options, c.gg_maze_options.size);
  const { players, clicks, roundLimit, guard } = withDefaults(given, optionsIn(options));
  options.players = wholeNumber(players, "players");
  options.clicks = choice(clicks, "clicks", c.CLICKS);
  options.round_limit = wholeNumber(roundLimit, "roundLimit");
  options.guard = flag(guard, "guard");
  const state = new c.gg_maze();
  check(c.gg_maze_init(state, options));
  return state;
}

/** @param {Game} game */
const stateOf = (game) => timelineOf(game, MAZE).state;

/** A game of Maze to the Middle, on the standard field. */
export class Maze extends Game {
  /** @param {Partial<MazeOptions>} [options] */
  constructor(options = {}) {
    super();
    withTimeline(this, new Timeline(MAZE, newState(options)));
  }

  /** @returns {"maze"} */
  get name() {
    return "maze";
  }

  get options() {
    return optionsIn(stateOf(this));
  }

  /** The number of rounds completed. */
  get round() {
    return stateOf(this).round;
  }

  /** Five rows of five heights, top row first. */
  get heights() {
    const heights = [...stateOf(this).heights];
    const takeRow = () => heights.splice(-c.GG_MAZE_SIDE);
    return Array.from({ length: c.GG_MAZE_SIDE }, takeRow);
  }

  /** The square of each player's cube. */
  get cubes() {
    const { cubes, players } = stateOf(this);
    return Array.from(cubes.subarray(0, players), (square) => SQUARES[square]);
  }

  /** With guard, the column of each player's latest click. It is null where there is none. */
  get clicked() {
    const { clicked, players } = stateOf(this);
    return Array.from(clicked.subarray(0, players), (mark) => (mark ? SQUARES[mark - 1] : null));
  }

  /** What `play` was given since the start, as action numbers. */
  get history() {
    return timelineOf(this).steps.map((step) => [...step]);
  }

  /** A player's legal actions, in rising order. @param {number} player */
  legalActions(player) {
    const actions = new Uint16Array(c.GG_MAZE_ACTIONS);
    const count = c.gg_maze_legal_actions(stateOf(this), playerNumber(this, player), actions);
    return listOf(actions, 0, count);
  }

  /** Plays the clicks or the pushes, an action for each player, or throws IllegalMove.
   * @param {readonly Action[]} actions */
  play(actions) {
    const { players } = stateOf(this);
    if (!Array.isArray(actions) || actions.length !== players) {
      throw new IllegalMove(`a step takes an array of ${players} actions, not ${shown(actions)}`);
    }
    const step = [];
    for (let player = 0; player < players; player += 1) {
      step.push(MAZE.actions.number(actions[player]));
    }
    timelineOf(this).play(step);
  }

  /** Takes back the last step, and returns its actions. */
  undo() {
    return timelineOf(this).undo();
  }
}
