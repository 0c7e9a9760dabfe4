// What the page says about a match.

import { capital } from "./dom.js";
import { FACTS } from "./facts.js";
import * as gg from "./dist/index.js";
import { PERSON } from "./match.js";

/** @import { Match } from "./match.js" */

/** @type {Record<string, string>} */
const INSTRUCTIONS = {
  race: "Drive over the gold points: tap a dim dot to go there. You keep your speed.",
  click: "Level a way to the centre: tap a column to raise it, or hold to lower it.",
  push: "Slide over columns of your own height: tap a square, or your own to stay.",
};
const GRIPPED = "Up raises this column, down lowers it, and sideways lets go.";

/** @param {number} player */
export const nameOf = (player) => capital(gg.COLOURS[player]);

/**
 * A heading, and on the next line what to do.
 * @param {Match} match
 * @param {{news: string, gripped: boolean, inviting: boolean}} moment
 */
export function caption(match, { news, gripped, inviting }) {
  const { game, person } = match;
  let advice = "";
  if (game.over) advice = inviting ? "Press the button for a rematch." : "";
  else if (person !== undefined) advice = gripped ? GRIPPED : INSTRUCTIONS[game.phase];
  return `${heading(match)}\n${[news, advice].filter(Boolean).join(" ")}`;
}

/** @param {Match} match */
function heading({ game, opponent, person, bot }) {
  const phrase = FACTS.games[game.name].phrases[game.end ?? game.phase];
  if (game.over) {
    const [first, second] = game.winners;
    const winner = first === undefined ? "Nobody" : nameOf(first);
    return `${second === undefined ? `${winner} wins` : "A tie"}: ${phrase}.`;
  }
  if (person === undefined) return `${nameOf(bot ?? 0)} is thinking.`;
  if (game instanceof gg.ZBot) return `${nameOf(person)} ${phrase}.`;
  const secrecy = opponent === PERSON ? `; ${gg.COLOURS[1 - person]} looks away` : "";
  return `Round ${game.round + 1}: ${gg.COLOURS[person]} ${phrase}${secrecy}.`;
}

/**
 * Who plays a colour, and any score.
 * @param {Match} match
 * @param {number} player
 */
export function standing({ game, opponent }, player) {
  const who = opponent === PERSON ? "" : ` (${player ? opponent : "you"})`;
  return `${nameOf(player)}${who}${game instanceof gg.ZBot ? `: ${game.scores[player]}` : ""}`;
}
