// What both games share: a position, and the history that led to it.
import { wholeNumber } from "./arguments.js";
import * as c from "./bindings.js";
import { check, explained, IllegalMove, shown } from "./errors.js";
import { ENDS } from "./names.js";

/** @typedef {number | string} Action A number, or a name such as "NE", "e7" or "b2+". */

/**
 * A game's C functions. `State` is its struct, and a step lists actions that are played at once.
 * @template State
 * @typedef {object} Rules
 * @property {"zbot" | "maze"} name
 * @property {new () => State} State
 * @property {Actions} actions
 * @property {(state: State) => number} stepLength
 * @property {(state: State, step: number[]) => number} play
 * @property {(state: State, player: number, action: number,
 *   message: Uint8Array) => number} explainAction
 * @property {(state: State) => number} winners
 * @property {(text: Uint8Array, length: number, end: State, start: State, history: c.gg_history,
 *   line: Uint32Array) => number} readRecord
 * @property {(text: Uint8Array, length: number, message: Uint8Array) => number} explainRecord
 * @property {(state: State, history: c.gg_history, text: Uint8Array | null, capacity: number,
 *   length: Uint32Array) => number} writeRecord
 * @property {(bot: number, state: State, player: number, stream: c.gg_stream,
 *   action: Int32Array) => number} choose
 * @property {(start: State, lineup: c.gg_lineup, options: c.gg_run_options, tally: c.gg_tally,
 *   standings: c.gg_standings) => number} match
 * @property {(view: c.gg_view, state: State, step: number[]) => number} follow
 * @property {(view: c.gg_view, state: State, player: number) => number} ask
 * @property {(view: c.gg_view, state: State, press: number) => number} press
 * @property {(state: State, view: c.gg_view, panel: c.gg_panel, wait: Int32Array) => number} draw
 * @property {(state: State, panel: c.gg_panel, x: number, y: number) => number} squareAt
 */

/** `undo` replays from a copy of the position, and the history keeps one for so many steps. */
const STEPS_PER_CHECKPOINT = 32;

/** The names of a game's actions. */
export class Actions {
  /** @param {number} count @param {(action: number) => string} nameOf */
  constructor(count, nameOf) {
    this.names = Array.from({ length: count }, (_, action) => nameOf(action));
    this.numbers = new Map(this.names.map((name, action) => [name.toLowerCase(), action]));
  }

  /** @param {unknown} action */
  number(action) {
    const number = typeof action === "string" ? this.numbers.get(action.toLowerCase()) : action;
    if (typeof number === "number" && number in this.names) return number;
    throw new IllegalMove(`${shown(action)}: ${c.gg_status_message(c.GG_UNKNOWN_ACTION)}`);
  }
}

/** The private half of a game, which the package's other modules reach with `timelineOf`.
 * @template {c.gg_zbot | c.gg_maze} State */
export class Timeline {
  /** @type {number[][]} */
  steps = [];
  /** @type {State[]} */
  checkpoints;
  /** Tells a screen that steps which it has shown may be gone. */
  undoCount = 0;

  /** @param {Rules<State>} rules @param {State} start */
  constructor(rules, start) {
    this.rules = rules;
    this.checkpoints = [start];
    this.state = /** @type {State} */ (start.copy());
  }

  /** @param {number[]} step */
  play(step) {
    const { rules, state, steps } = this;
    if (rules.play(state, step) !== c.GG_OK) {
      const reasons = step.map((action, player) =>
        explained((message) => rules.explainAction(state, player, action, message)),
      );
      throw new IllegalMove(reasons.find(Boolean));
    }
    steps.push(step);
    if (steps.length % STEPS_PER_CHECKPOINT === 0) {
      this.checkpoints.push(/** @type {State} */ (state.copy()));
    }
  }

  undo() {
    const undone = this.steps.pop();
    if (!undone) throw new RangeError("there is no move to undo");
    const last = Math.floor(this.steps.length / STEPS_PER_CHECKPOINT);
    this.checkpoints.length = last + 1;
    this.state.bytes.set(this.checkpoints[last].bytes);
    for (const step of this.steps.slice(last * STEPS_PER_CHECKPOINT)) {
      this.rules.play(this.state, step);
    }
    this.undoCount += 1;
    return [...undone];
  }

  copy() {
    const twin = new Timeline(this.rules, this.state);
    twin.steps = [...this.steps];
    twin.checkpoints = [...this.checkpoints];
    return twin;
  }

  record() {
    const { rules, checkpoints } = this;
    const played = [];
    for (const step of this.steps) for (const action of step) played.push(action);
    const actions = new Uint16Array(played);
    const history = Object.assign(new c.gg_history(), { actions, count: actions.length });
    const length = new Uint32Array(1);
    rules.writeRecord(checkpoints[0], history, null, 0, length);
    const text = new Uint8Array(length[0] + 1);
    check(rules.writeRecord(checkpoints[0], history, text, text.length, length));
    return new TextDecoder().decode(text.subarray(0, length[0]));
  }
}

/** @type {WeakMap<Game, Timeline<any>>} */
const timelines = new WeakMap();

/**
 * @template {c.gg_zbot | c.gg_maze} [State=c.gg_zbot | c.gg_maze]
 * @param {Game} game
 * @param {Rules<State>} [rules] Refuses any other game.
 * @returns {Timeline<State>}
 */
export function timelineOf(game, rules) {
  const timeline = timelines.get(game);
  if (!timeline) throw new TypeError(`this takes a ZBot or a Maze, not ${shown(game)}`);
  if (rules && timeline.rules !== rules) {
    throw new TypeError(`this takes a game of ${rules.name}, not ${timeline.rules.name}`);
  }
  return timeline;
}

/**
 * @template {Game} Kind
 * @param {Kind} game
 * @param {Timeline<any>} timeline
 */
export function withTimeline(game, timeline) {
  timelines.set(game, timeline);
  return game;
}

/** @param {Game} game @param {unknown} player */
export function playerNumber(game, player) {
  return wholeNumber(player, "player", 0, timelineOf(game).state.players - 1);
}

/** @param {Game} game @param {unknown} player */
export function playerToChoose(game, player) {
  const { state } = timelineOf(game);
  if (state.end) check(c.GG_GAME_OVER);
  if (state instanceof c.gg_maze) return playerNumber(game, player);
  if (player === undefined || playerNumber(game, player) === state.turn) return state.turn;
  throw new RangeError(`player ${state.turn} is to move, not ${player}`);
}

/** Part of a typed array. Spreading it takes several times as long.
 * @param {Uint16Array} actions @param {number} first @param {number} count */
export function listOf(actions, first, count) {
  const list = [];
  for (let place = first; place < first + count; place += 1) list.push(actions[place]);
  return list;
}

/** The items whose places are set in `bits`.
 * @template Item @param {readonly Item[]} items @param {number} bits */
export function picked(items, bits) {
  return items.filter((_, place) => (bits >> place) & 1);
}

/** The base of ZBot and Maze. Players count from 0. */
export class Game {
  get players() {
    return timelineOf(this).state.players;
  }

  get phase() {
    return c.PHASES[timelineOf(this).state.phase];
  }

  get over() {
    return this.end !== null;
  }

  /** Why the game ended, or null. */
  get end() {
    return ENDS[timelineOf(this).state.end];
  }

  /** The players who won: none until the game is over, and several in a tie. */
  get winners() {
    const { rules, state } = timelineOf(this);
    return picked([...Array(state.players).keys()], rules.winners(state));
  }

  /** @param {Action} action */
  actionName(action) {
    const { actions } = timelineOf(this).rules;
    return actions.names[actions.number(action)];
  }

  /** @param {Action} action */
  actionNumber(action) {
    return timelineOf(this).rules.actions.number(action);
  }

  /** An independent game, with the same history. @returns {this} */
  copy() {
    const twin = Object.assign(Object.create(Object.getPrototypeOf(this)), this);
    return withTimeline(twin, timelineOf(this).copy());
  }

  /** The game as a record, which `loads` and the glowgrid command read. */
  dumps() {
    return timelineOf(this).record();
  }
}
