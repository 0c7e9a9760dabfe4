// The match, as the browser keeps it across a reload.

import { FACTS } from "./facts.js";
import * as gg from "./dist/index.js";
import { isDealing, Match, PERSON } from "./match.js";

export const KEY = "glowgrid game";
const FORMAT = 1;

/** @typedef {"standard" | "colour-blind"} Palette */

/**
 * Throws if the browser will not store it.
 * @param {Match} match
 * @param {Palette} palette
 */
export function save({ game, opponent, choices }, palette) {
  const fields = {
    format: FORMAT,
    record: game.dumps(),
    opponent,
    choices: [...choices].map(([player, action]) => [player, game.actionName(action)]),
    palette,
  };
  localStorage.setItem(KEY, JSON.stringify(fields));
}

/**
 * Null if nothing is stored. Throws if what is stored cannot be opened.
 * @returns {{match: Match, palette: Palette} | null}
 */
export function load() {
  const text = localStorage.getItem(KEY);
  if (text === null) return null;
  const { format, record, opponent, choices, palette } = JSON.parse(text);
  if (format !== FORMAT) throw new RangeError(`this page does not read format ${format}`);
  if (![PERSON, ...gg.LEVELS].includes(opponent)) throw new RangeError(`${opponent} is no level`);
  if (!Object.hasOwn(FACTS.inks, palette)) throw new RangeError(`${palette} is no palette`);
  const game = gg.loads(record);
  if (isDealing(game)) throw new RangeError("its record stops before the race begins");
  const match = new Match(game, opponent);
  for (const [player, name] of choices) match.choose(player, match.game.actionNumber(name));
  return { match, palette };
}
