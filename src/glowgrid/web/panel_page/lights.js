// The key to the lights.

import { html, refill } from "./dom.js";

/** @typedef {Record<string, string[]>} Inks The colours of a palette, by their use. */

/**
 * Each light's ink, how many of that ink's colours to show, and what it means.
 * @type {Record<string, [string, number, string][]>}
 */
const KEYS = {
  zbot: [
    ["player", Infinity, "The racers. One that blinks has crashed, and loses a turn."],
    ["point", 1, "A point. Drive over it to score, and it becomes a wall."],
    ["wall", 1, "A wall. Hitting it, or the edge, is a crash."],
    ["soft", Infinity, "Where the racer can land. It keeps its speed from turn to turn."],
    ["crash", 1, "A landing square that crashes."],
    ["white", 1, "Blinking: the square that you have picked. It is pink if it crashes."],
    ["trail", Infinity, "Each racer's last path."],
    ["hint", 1, "Blinking: a hint, and dimly the route after it."],
  ],
  maze: [
    ["player", Infinity, "The cubes. The first to reach the centre wins."],
    ["point", 1, "The corners of the centre."],
    ["height", 5, "Heights 0 to 4, which then repeat, paler. A cube slides along one colour."],
    ["white", 1, "The cursor's ring: white above to raise a column, and below to lower it."],
    ["wall", 1, "A grey ring: that choice is not allowed."],
    ["trail", Infinity, "The rim shows who chooses. It is solid to click, and dotted to push."],
    ["hint", 1, "Blinking: a hint."],
  ],
};

/**
 * @param {HTMLElement} list
 * @param {string} game
 * @param {Inks} inks
 */
export function showLights(list, game, inks) {
  const lamp = (/** @type {string} */ colour) => html("i", { "--colour": colour });
  const rows = KEYS[game].map(([ink, count, meaning]) => {
    const lamps = html("span", { "aria-hidden": true }, ...inks[ink].slice(0, count).map(lamp));
    return html("li", {}, lamps, meaning);
  });
  refill(list, rows);
}
