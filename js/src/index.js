import * as c from "./bindings.js";
import * as names from "./names.js";

export { Bot } from "./bot.js";
export { IllegalMove, RecordError } from "./errors.js";
export { hint } from "./hints.js";
export { Maze } from "./maze.js";
export { COLOURS } from "./names.js";
export { loads } from "./records.js";
export { Screen } from "./screen.js";
export { simulate } from "./simulate.js";
export { solve } from "./solver.js";
export { ZBot } from "./zbot.js";

/** The levels' names, weakest first. */
export const LEVELS = Object.freeze([...names.LEVELS.keys()]);

export const VERSION = c.gg_version();
