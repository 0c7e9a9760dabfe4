import { freshSeed, uint64 } from "./arguments.js";
import * as c from "./bindings.js";
import { check } from "./errors.js";
import { playerToChoose, timelineOf } from "./game.js";
import { loadTablesFor, recipeFor, tidy } from "./recipes.js";
import { workspaceFor } from "./workspace.js";

/** @import { Seed } from "./arguments.js" */
/** @import { Maze } from "./maze.js" */
/** @import { ZBot } from "./zbot.js" */

/** A built-in player of both games. */
export class Bot {
  #name;
  #recipe;
  #seed;
  #stream;

  /**
   * @param {string} name A level; random, greedy or quick; or deep, search or mcts, with or without
   *   a budget, as in "deep:5000" or "deep:200ms". After any, "~0.1" is the chance of a slip.
   * @param {Seed} [seed]
   */
  constructor(name, seed = freshSeed()) {
    this.#name = tidy(name);
    this.#recipe = recipeFor(this.#name);
    this.#seed = seed;
    this.#stream = c.gg_stream_for(uint64(seed, "seed"), 0n);
  }

  get name() {
    return this.#name;
  }

  get seed() {
    return this.#seed;
  }

  /**
   * The number of the action that it picks, in the game as it stands at the call.
   * @param {ZBot | Maze} game
   * @param {number} [player] Maze needs this.
   */
  async choose(game, player) {
    const seat = playerToChoose(game, player);
    const { rules, state } = timelineOf(game);
    const position = state.copy();
    await loadTablesFor(this.#recipe, rules.name);
    const action = new Int32Array(1);
    const workspace = workspaceFor(this.#name, this.#recipe);
    check(rules.choose(workspace, position, seat, this.#stream, action));
    return action[0];
  }
}
