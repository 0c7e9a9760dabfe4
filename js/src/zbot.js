import {
  choice,
  freshSeed,
  optionsObject,
  sides,
  uint64,
  wholeNumber,
  withDefaults,
} from "./arguments.js";
import * as c from "./bindings.js";
import { check, explained, IllegalMove } from "./errors.js";
import {
  Actions,
  Game,
  listOf,
  picked,
  playerNumber,
  Timeline,
  timelineOf,
  withTimeline,
} from "./game.js";

/** @import { Seed } from "./arguments.js" */
/** @import { Action, Rules } from "./game.js" */

/**
 * @typedef {object} ZBotOptions
 * @property {number} players
 * @property {number | readonly [number, number]} size The side, or the width and the height.
 * @property {number} shade The squares that each player shades.
 * @property {typeof c.CORNERS[number]} corners Whether a bot may slip between two walls.
 * @property {number} idleLimit The game ends after so many moves with no score, unless that is 0.
 */

/** @type {Rules<c.gg_zbot>} */
export const ZBOT = {
  name: "zbot",
  State: c.gg_zbot,
  actions: new Actions(c.GG_ZBOT_ACTIONS, c.gg_zbot_action_name),
  stepLength: () => 1,
  play: (state, [action]) => c.gg_zbot_play(state, action),
  explainAction: (state, _player, action, message) =>
    c.gg_zbot_explain_action(state, action, message),
  winners: c.gg_zbot_winners,
  readRecord: c.gg_zbot_read_record,
  explainRecord: c.gg_zbot_explain_record,
  writeRecord: c.gg_zbot_write_record,
  choose: (bot, state, _player, stream, action) => c.gg_zbot_choose(bot, state, stream, action),
  match: c.gg_zbot_match,
  follow: (view, state, [action]) => c.gg_zbot_follow(view, state, action),
  ask: c.gg_zbot_ask,
  press: c.gg_zbot_press,
  draw: c.gg_zbot_draw,
  squareAt: c.gg_zbot_square_at,
};

const SQUARES = ZBOT.actions.names.slice(c.GG_ZBOT_STEERS);

/** @param {Partial<ZBotOptions>} given */
function newState(given) {
  const options = new c.gg_zbot_options();
  c.gg_zbot_defaults(options, c.gg_zbot_options.size);
  const { players, size, shade, corners, idleLimit } = withDefaults(given, {
    players: options.players,
    size: [options.width, options.height],
    shade: options.shade,
    corners: c.CORNERS[options.corners],
    idleLimit: options.idle_limit,
  });
  options.players = wholeNumber(players, "players");
  [options.width, options.height] = sides(size);
  options.shade = wholeNumber(shade, "shade");
  options.corners = choice(corners, "corners", c.CORNERS);
  options.idle_limit = wholeNumber(idleLimit, "idleLimit");
  const state = new c.gg_zbot();
  check(c.gg_zbot_init(state, options));
  return state;
}

/** @param {c.gg_bitboard} bitboard */
function squaresIn({ bytes }) {
  return SQUARES.filter((_, square) => (bytes[square >> 3] >> (square % 8)) & 1);
}

/** @param {Game} game */
const stateOf = (game) => timelineOf(game, ZBOT).state;

/** A game of Z-Bot Racers, which starts with the shading. */
export class ZBot extends Game {
  /** @param {Partial<ZBotOptions>} [options] */
  constructor(options = {}) {
    super();
    withTimeline(this, new Timeline(ZBOT, newState(options)));
  }

  /**
   * A game that is shaded and placed like game `index` of a simulation with this seed.
   * @param {Seed} [seed]
   * @param {Partial<ZBotOptions> & {index?: Seed}} [options]
   */
  static random(seed = freshSeed(), options = {}) {
    const { index = 0, ...rules } = optionsObject(options);
    const stream = c.gg_stream_for(uint64(seed, "seed"), uint64(index, "index"));
    const game = new ZBot(rules);
    const timeline = timelineOf(game, ZBOT);
    while (timeline.state.phase < c.GG_PHASE_RACE) {
      timeline.play([c.gg_zbot_random_action(timeline.state, stream)]);
    }
    return game;
  }

  /** @returns {"zbot"} */
  get name() {
    return "zbot";
  }

  /** The options that outlast the shading. */
  get options() {
    const { players, corners, idle_limit } = stateOf(this);
    return { players, size: this.size, corners: c.CORNERS[corners], idleLimit: idle_limit };
  }

  /** @returns {[width: number, height: number]} */
  get size() {
    const { width, height } = stateOf(this);
    return [width, height];
  }

  /** The player to move, or null once the game is over. */
  get toMove() {
    return this.over ? null : stateOf(this).turn;
  }

  /** Race moves since anybody scored. */
  get idle() {
    return stateOf(this).idle;
  }

  /** The squares that still score. */
  get points() {
    return squaresIn(stateOf(this).points);
  }

  get walls() {
    return squaresIn(stateOf(this).walls);
  }

  get scores() {
    return this.bots.map((bot) => bot.score);
  }

  /** Each player's bot. `at` is null until it is placed. */
  get bots() {
    const { racers, players } = stateOf(this);
    return racers.slice(0, players).map(({ placed, square, vx, vy, score, stunned }) => ({
      at: placed ? SQUARES[square] : null,
      velocity: [vx, vy],
      score,
      stunned: Boolean(stunned),
    }));
  }

  /** What `play` was given since the start, as action numbers. */
  get history() {
    return timelineOf(this).steps.map(([action]) => action);
  }

  /** The mover's legal actions, in rising order. Other players have none.
   * @param {number} [player] */
  legalActions(player) {
    const state = stateOf(this);
    if (player !== undefined && playerNumber(this, player) !== state.turn) return [];
    const actions = new Uint16Array(c.GG_ZBOT_ACTIONS);
    return listOf(actions, 0, c.gg_zbot_legal_actions(state, actions));
  }

  /** Plays an action, or throws IllegalMove. @param {Action} action */
  play(action) {
    timelineOf(this, ZBOT).play([ZBOT.actions.number(action)]);
  }

  /** Takes back the last action, and returns it. */
  undo() {
    return timelineOf(this).undo()[0];
  }

  /** What a steer would do, legal or not. It throws IllegalMove outside the race.
   * @param {Action} steer */
  preview(steer) {
    const [state, action] = [stateOf(this), ZBOT.actions.number(steer)];
    if (action >= c.GG_ZBOT_STEERS) throw new IllegalMove("only a steer has a preview");
    const move = new c.gg_zbot_move();
    const status = c.gg_zbot_preview(state, action, move);
    if (status !== c.GG_OK && status !== c.GG_OCCUPIED) {
      throw new IllegalMove(explained((text) => c.gg_zbot_explain_action(state, action, text)));
    }
    const path = Array.from(move.path.subarray(0, move.length), (square) => SQUARES[square]);
    return {
      legal: status === c.GG_OK,
      /** The squares followed, without the start, up to any crash. */
      path,
      points: move.points,
      /** The squares of the path that are points. */
      scored: picked(path, move.scoring),
      crashed: Boolean(move.crashed),
      /** Where the bot rests; for an illegal steer, the other bot's square. */
      square: SQUARES[move.square],
      /** The velocity afterwards. */
      velocity: [move.vx, move.vy],
    };
  }
}
