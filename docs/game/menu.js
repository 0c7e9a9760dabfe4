// The dialogs: one sets up a new game, and the other explains the present one.

import { byId, capital, html, refill, setText } from "./dom.js";
import { FACTS } from "./facts.js";
import * as gg from "./dist/index.js";
import { showLights } from "./lights.js";
import { Match, PERSON } from "./match.js";

/** @import { Palette } from "./saves.js" */

const { zbot, maze } = FACTS.games;
const BOARDS = {
  small: { title: `${zbot.title}, 8×8`, start: () => race({ size: 8, shade: 5 }) },
  large: { title: `${zbot.title}, 16×16`, start: () => race({ size: 16 }) },
  maze: { title: maze.title, start: () => new gg.Maze(maze.options) },
};
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (byId(id));
const form = /** @type {HTMLFormElement} */ (byId("settings"));

/** @param {object} options */
function race(options) {
  return gg.ZBot.random(undefined, { ...zbot.options, ...options });
}

/** @param {Match} match */
function boardOf({ game }) {
  if (game instanceof gg.Maze) return "maze";
  return game.size[0] <= 8 ? "small" : "large";
}

export const firstMatch = () => new Match(BOARDS.small.start(), gg.LEVELS[0]);

/** @param {Match} match */
export const rematch = (match) => new Match(BOARDS[boardOf(match)].start(), match.opponent);

/**
 * @param {string} name
 * @param {[value: string, title: string][]} options
 * @param {string} chosen
 */
function offer(name, options, chosen) {
  const labels = options.map(([value, title]) => {
    const input = html("input", { type: "radio", name, value });
    input.checked = value === chosen;
    return html("label", {}, input, title);
  });
  const group = byId(`${name}s`);
  group.replaceChildren(group.children[0], ...labels);
}

/**
 * A change of colours also holds for someone who goes back to their game.
 * @param {Match} match
 * @param {Palette} palette
 * @param {(match: Match, palette: Palette) => void} choose
 */
export function openMenu(match, palette, choose) {
  offer(
    "board",
    Object.entries(BOARDS).map(([id, { title }]) => [id, title]),
    boardOf(match),
  );
  /** @type {[string, string][]} */
  const levels = gg.LEVELS.map((level) => [level, capital(level)]);
  offer("opponent", [...levels, [PERSON, "A second person"]], match.opponent);
  form.palette.checked = palette === form.palette.value;
  byId("replacing").hidden = match.game.over || !match.undone();
  form.onsubmit = ({ submitter }) => {
    const board = BOARDS[/** @type {keyof typeof BOARDS} */ (form.board.value)];
    const next = submitter?.id === "start" ? new Match(board.start(), form.opponent.value) : match;
    const colours = form.palette.checked ? form.palette.value : "standard";
    if (next !== match || colours !== palette) choose(next, colours);
  };
  dialog("menu").showModal();
}

/**
 * @param {Match} match
 * @param {Palette} palette
 */
export function explain({ game }, palette) {
  const { title, credit, rules } = FACTS.games[game.name];
  setText(byId("key-title"), `${title}, ${credit}`);
  const paragraphs = rules.map((runs) =>
    html("p", {}, ...runs.map(([text, bold]) => (bold ? html("b", {}, text) : text))),
  );
  refill(byId("rules"), paragraphs);
  showLights(byId("lights"), game.name, FACTS.inks[palette]);
  dialog("key").showModal();
}
