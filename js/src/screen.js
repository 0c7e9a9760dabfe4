// The game as a panel of LEDs shows it, and the cursor that presses work.
import { choice, flag, sides, wholeNumber, withDefaults } from "./arguments.js";
import * as c from "./bindings.js";
import { check, IllegalMove, shown } from "./errors.js";
import { playerNumber, playerToChoose, timelineOf } from "./game.js";

/** @import { Action } from "./game.js" */
/** @import { Maze } from "./maze.js" */
/** @import { ZBot } from "./zbot.js" */

/**
 * @typedef {object} ScreenOptions
 * @property {number | readonly [number, number]} size In LEDs: the side, or the width and height.
 * @property {typeof c.PALETTES[number]} palette
 */

const OPAQUE = 255;

/** @param {Uint8Array} rgb */
function withAlpha(rgb) {
  const rgba = new Uint8ClampedArray((rgb.length / 3) * 4);
  for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
    rgba[to] = rgb[from];
    rgba[to + 1] = rgb[from + 1];
    rgba[to + 2] = rgb[from + 2];
    rgba[to + 3] = OPAQUE;
  }
  return rgba;
}

/** @param {unknown} milliseconds */
function clockAt(milliseconds) {
  if (Number.isFinite(milliseconds)) return Number(milliseconds) >>> 0; // the core's clock wraps
  throw new TypeError(`the time must be a number of milliseconds, not ${shown(milliseconds)}`);
}

/** Shows one game. Play on the game itself: the screen animates each new move. */
export class Screen {
  #game;
  #timeline;
  #panel = new c.gg_panel();
  #rgb;
  #view = new c.gg_view();
  /** The position that the view has followed the game to, and how it got there. */
  #position;
  #stepCount = 0;
  #undoCount = -1;

  /** @param {ZBot | Maze} game @param {Partial<ScreenOptions>} [options] */
  constructor(game, options = {}) {
    this.#game = game;
    this.#timeline = timelineOf(game);
    this.#position = this.#timeline.state.copy();
    const { size, palette } = withDefaults(options, { size: 16, palette: "standard" });
    const [width, height] = sides(size, c.GG_MIN_PANEL, c.GG_MAX_PANEL);
    this.#rgb = new Uint8Array(3 * width * height);
    Object.assign(this.#panel, { rgb: this.#rgb, width, height });
    this.#panel.palette = choice(palette, "palette", c.PALETTES);
    this.draw(); // refuses a board that does not fit
  }

  /** Follows what was played since the last call. At first, and after an undo, nothing animates. */
  #catchUp() {
    const { rules, steps, checkpoints, undoCount } = this.#timeline;
    const startsAfresh = undoCount !== this.#undoCount;
    if (startsAfresh) {
      c.gg_view_init(this.#view);
      this.#position = checkpoints[0].copy();
      this.#stepCount = 0;
      this.#undoCount = undoCount;
    }
    for (; this.#stepCount < steps.length; this.#stepCount += 1) {
      check(rules.follow(this.#view, this.#position, steps[this.#stepCount]));
    }
    if (startsAfresh) rules.press(this.#view, this.#position, c.GG_PRESS_MAIN);
    return { rules, view: this.#view, position: this.#position };
  }

  /**
   * Paints a frame. With no time it is a still picture, in which nothing blinks or moves.
   * @param {number} [milliseconds] From any origin, such as `performance.now()`.
   */
  draw(milliseconds) {
    const { rules, view, position } = this.#catchUp();
    view.still = 1;
    const animating = milliseconds !== undefined && c.gg_view_tick(view, clockAt(milliseconds)) > 0;
    const wait = new Int32Array(1);
    check(rules.draw(position, view, this.#panel, wait));
    return {
      width: this.#panel.width,
      height: this.#panel.height,
      /** RGBA, top row first, as ImageData takes it. */
      data: withAlpha(this.#rgb),
      /** The milliseconds for which the picture holds if nothing happens, or null for ever. */
      wait: wait[0] === c.GG_NONE ? null : wait[0],
      animating,
    };
  }

  /** Gives a person the cursor, until they have chosen.
   * @param {number} [player] Maze needs this. */
  ask(player) {
    const { rules, view, position } = this.#catchUp();
    check(rules.ask(view, position, playerToChoose(this.#game, player)));
  }

  /** Ends any animation, and works the cursor. Gives the legal action that this chooses, or null.
   * @param {typeof c.BUTTONS[number]} button */
  press(button) {
    return this.#take(choice(button, "button", c.BUTTONS));
  }

  /**
   * The same for a touch of an LED, counted from the top left. In Maze, `hold` lowers a column.
   * @param {number} x
   * @param {number} y
   * @param {{hold?: boolean}} [options]
   */
  touch(x, y, options = {}) {
    const { hold } = withDefaults(options, { hold: false });
    const kind = flag(hold, "hold") ? c.GG_PRESS_HOLD : c.GG_PRESS_TAP;
    const { rules, position } = this.#catchUp();
    const square = rules.squareAt(position, this.#panel, wholeNumber(x, "x"), wholeNumber(y, "y"));
    return square === c.GG_NONE ? null : this.#take(kind + square);
  }

  /** @param {number} press */
  #take(press) {
    const { rules, view, position } = this.#catchUp();
    const action = rules.press(view, position, press);
    return action < 0 ? null : action;
  }

  /**
   * Marks an action as advised, until the next move.
   * @param {Action} action
   * @param {readonly Action[]} [line] In a race, the steers expected next, as a hint gives them.
   */
  advise(action, line = []) {
    if (!Array.isArray(line)) throw new TypeError(`line must be an array, not ${shown(line)}`);
    const { actions } = this.#timeline.rules;
    const advice = new c.gg_zbot_advice();
    const steers = [...line].slice(0, c.GG_ZBOT_MAX_LINE).map((steer) => actions.number(steer));
    const number = actions.number(action);
    const players = [...Array(this.#position.players).keys()];
    const isLegal = players.some((player) => this.#game.legalActions(player).includes(number));
    if (!isLegal || steers.some((steer) => steer >= c.GG_ZBOT_STEERS)) {
      throw new IllegalMove("advice takes an action that is legal now, and a line of steers");
    }
    advice.action = number;
    advice.line.set(steers);
    advice.line_length = steers.length;
    const { view, position } = this.#catchUp();
    if (position instanceof c.gg_zbot) c.gg_zbot_mark_hint(view, position, advice);
    else view.hint = number;
  }

  /** In Maze, shows that a player who has no cursor has chosen. @param {number} player */
  markReady(player) {
    this.#catchUp().view.ready |= 1 << playerNumber(this.#game, player);
  }

  /** The selected action, or null. A Maze column is selected as its push. */
  get cursor() {
    const { cursor } = this.#catchUp().view;
    return cursor === c.GG_NONE ? null : cursor;
  }

  /** In Maze, whether the cursor holds its column, to raise or lower it. */
  get gripped() {
    return Boolean(this.#catchUp().view.gripped);
  }

  /** Each player's colour in this palette, as "#rrggbb". */
  get colours() {
    return Array.from({ length: this.#position.players }, (_, player) => {
      const colour = c.gg_player_colour(this.#panel.palette, player);
      return `#${colour.toString(16).padStart(6, "0")}`;
    });
  }
}
