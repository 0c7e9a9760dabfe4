// What a bot's name means, and which tables that bot needs.
import * as c from "./bindings.js";
import { loadTables } from "./core.js";
import { shown } from "./errors.js";
import { BUDGET, CHANCE, LEVELS, UNITS, USUAL_BUDGETS } from "./names.js";

/** @type {readonly string[]} */
const KINDS = c.BOT_KINDS;

/** What a product of decimals may be off by. */
const ROUNDING = 1e-6;

/** @param {number} amount */
const isWhole = (amount) => Math.abs(amount - Math.round(amount)) <= ROUNDING;

/** @param {c.gg_bot_options} recipe @param {string} budget */
function setBudget(recipe, budget) {
  const [, digits = "0", unit = ""] = budget.match(BUDGET) ?? [];
  const amount = Number(digits.replace(/[,_]/g, "")) * (UNITS.get(unit) ?? 0);
  const field = unit.endsWith("s") ? "microseconds" : "nodes";
  const fits = amount >= 1 && amount < 2 ** 32 && (field !== "nodes" || isWhole(amount));
  recipe[field] = Math.round(amount);
  if (!fits || !c.gg_bot_size(recipe)) {
    throw new RangeError(
      `${shown(budget)} is no budget for this bot; write one like 5000 or 200ms`,
    );
  }
}

/** @param {c.gg_bot_options} recipe @param {string} chance */
function setSlip(recipe, chance) {
  const [, digits, percent] = chance.match(CHANCE) ?? [];
  const parts = (Number(digits) * c.GG_CERTAIN) / (percent ? 100 : 1);
  if (!isWhole(parts) || parts > c.GG_CERTAIN) {
    const range = `0 to 1 in steps of ${1 / c.GG_CERTAIN}`;
    throw new RangeError(`${shown(chance)} is no chance of a slip; after the ~ write ${range}`);
  }
  recipe.turned = 1;
  recipe.slip = Math.round(parts);
}

/** @param {string} text @param {string} mark @returns {[string, string?]} */
function splitOnce(text, mark) {
  const place = text.indexOf(mark);
  return place < 0 ? [text] : [text.slice(0, place), text.slice(place + 1)];
}

/** @param {unknown} name */
export function tidy(name) {
  if (typeof name === "string") return name.replace(/\s/g, "").toLowerCase();
  throw new TypeError(`a bot takes a name such as "hard", not ${shown(name)}`);
}

/** @param {string} name A tidy one. */
export function recipeFor(name) {
  const [plain, chance] = splitOnce(name, "~");
  const [kind, budget = USUAL_BUDGETS.get(kind)] = splitOnce(LEVELS.get(plain) ?? plain, ":");
  const recipe = new c.gg_bot_options();
  c.gg_bot_defaults(recipe, c.gg_bot_options.size);
  recipe.kind = KINDS.indexOf(kind);
  recipe.nodes = 0;
  if (recipe.kind < 0 || (budget !== undefined && !USUAL_BUDGETS.has(kind))) {
    const names = [...LEVELS.keys(), ...KINDS].join(", ");
    throw new RangeError(
      `there is no bot ${shown(name)}; choose from ${names}, or a budget such as deep:200ms`,
    );
  }
  if (budget !== undefined) setBudget(recipe, budget);
  if (chance !== undefined) setSlip(recipe, chance);
  return recipe;
}

/** The solver orders its moves by quick's tables. */
export const loadSolverTables = () => loadTables("gg_zbot_quick");

/** @param {c.gg_bot_options} recipe @param {"zbot" | "maze"} game */
export async function loadTablesFor({ kind }, game) {
  if (kind === c.GG_BOT_QUICK || kind === c.GG_BOT_MCTS) await loadTables(`gg_${game}_quick`);
  if (kind !== c.GG_BOT_DEEP) return;
  await Promise.all([loadTables(`gg_${game}_deep`), game === "zbot" && loadSolverTables()]);
}
