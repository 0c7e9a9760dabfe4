// One game and who plays it. Red is a person, and green is a bot or a second person.

import * as gg from "./dist/index.js";

export const PERSON = "human";

/** The page deals a race itself, so nobody plays that part.
 * @param {gg.ZBot | gg.Maze} game */
export const isDealing = (game) => ["shade", "place"].includes(game.phase);

export class Match {
  /**
   * @param {gg.ZBot | gg.Maze} game
   * @param {string} opponent A level, or PERSON.
   */
  constructor(game, opponent) {
    this.game = game;
    this.opponent = opponent;
    /**
     * The Maze choices that are still secret, by player.
     * @type {Map<number, number>}
     */
    this.choices = new Map();
  }

  /** The person who is to act, if any. */
  get person() {
    return this.#waiting().find((player) => this.isPerson(player));
  }

  /** The player whose bot is to act, if any. */
  get bot() {
    return this.#waiting().find((player) => !this.isPerson(player));
  }

  /** @param {number} player */
  isPerson(player) {
    return player === 0 || this.opponent === PERSON;
  }

  /**
   * Plays a move or, in Maze, takes a secret choice. Returns whether the position has changed.
   * @param {number} player
   * @param {number} action
   */
  choose(player, action) {
    const { game, choices } = this;
    if (game instanceof gg.ZBot) {
      game.play(action);
      return true;
    }
    if (!game.legalActions(player).includes(action)) {
      throw new gg.IllegalMove(`${gg.COLOURS[player]} cannot choose ${game.actionName(action)}`);
    }
    choices.set(player, action);
    if (this.#waiting().length) return false;
    game.play([...choices].sort(([a], [b]) => a - b).map(([, chosen]) => chosen));
    choices.clear();
    return true;
  }

  /** The match as it stood before a person's last decision, or null. */
  undone() {
    const earlier = new Match(this.game.copy(), this.opponent);
    if ([...this.choices.keys()].some((player) => this.isPerson(player))) return earlier;
    do {
      if (!earlier.game.history.length) return null;
      earlier.game.undo();
    } while (earlier.person === undefined);
    return isDealing(earlier.game) ? null : earlier;
  }

  #waiting() {
    const { game } = this;
    if (game instanceof gg.ZBot) return game.toMove === null ? [] : [game.toMove];
    const players = game.over ? [] : [...Array(game.players).keys()];
    return players.filter((player) => !this.choices.has(player));
  }
}
