// The words and colours that the other front ends use. docs/site/game.py writes them.

/** @import { Inks } from "./lights.js" */
/**
 * @typedef {object} GameFacts
 * @property {string} title
 * @property {string} credit
 * @property {object} options Those that `rules` explain.
 * @property {[text: string, bold: boolean][][]} rules
 * @property {Record<string, string>} phrases For each phase and each end.
 */

/**
 * @type {{
 *   games: Record<string, GameFacts>,
 *   inks: Record<string, Inks>,
 * }}
 */
export const FACTS = await (await fetch(new URL("facts.json", import.meta.url))).json();
