// Plays a match on the glowing panel. The package has the rules, the bots and the pictures.

import { byId, html, refill, setText } from "./dom.js";
import { followTouches, makePad } from "./gestures.js";
import * as gg from "./dist/index.js";
import { Leds } from "./leds.js";
import { explain, firstMatch, openMenu, rematch } from "./menu.js";
import { KEY, load, save } from "./saves.js";
import { Thinker } from "./thinker.js";
import { caption, nameOf, standing } from "./words.js";

/** @import { Press } from "./gestures.js" */
/** @import { Match } from "./match.js" */
/** @import { Palette } from "./saves.js" */

/** At this size a race fills the panel, and each Maze column shows its height. */
const LEDS = 51;
const DOUBLE_TAP_MS = 300;
const REMATCH_MS = 1500; // a press this soon after the end was meant for the game

const leds = new Leds(byId("stage"));
const pad = makePad(byId("pads"), act);
const thinker = new Thinker();
const troubles = { saving: "", thinking: "" };

let match = firstMatch();
/** @type {Palette} */
let palette = "standard";
/** @type {gg.Screen} */
let screen;
/** False while the browser holds a game that this page cannot open. */
let maySave = true;
let news = "";
/** @type {{player: number, action: number} | null} A bot's move, while the last one still shows. */
let answer = null;
let invitesAt = 0;
let lastPress = "";
/** @type {number | undefined} */
let nextFrame;

/** Opens the stored match, which another tab may have changed. */
function resume() {
  try {
    ({ match, palette } = load() ?? { match, palette });
    maySave = true;
    troubles.saving = "";
  } catch (error) {
    maySave = false;
    troubles.saving = `The stored game cannot be opened: ${causeOf(error)}. New game replaces it.`;
  }
  show(match, "");
}

/**
 * @param {Match} next
 * @param {string} words
 */
function show(next, words) {
  thinker.forget();
  match = next;
  news = words;
  answer = null;
  screen = new gg.Screen(match.game, { size: LEDS, palette });
  for (const player of match.choices.keys()) screen.markReady(player);
  askPerson();
  askBot();
  draw();
}

/**
 * @param {Match} next
 * @param {string} [words]
 */
function replace(next, words = "") {
  show(next, words);
  keep();
}

function keep() {
  if (!maySave) return;
  try {
    save(match, palette);
    troubles.saving = "";
  } catch (error) {
    troubles.saving = `Not saved, so a reload would lose this game: ${causeOf(error)}.`;
  }
  showWords();
}

function askPerson() {
  if (match.person !== undefined) screen.ask(match.person);
}

async function askBot() {
  const { bot: player, game, opponent: level } = match;
  troubles.thinking = "";
  if (player === undefined) return;
  try {
    const { action } = await thinker.ask({ record: game.dumps(), player, level });
    answer = { player, action };
  } catch (error) {
    troubles.thinking = `${nameOf(player)} cannot move: ${causeOf(error)}. Press to try again.`;
  }
  draw();
}

async function hint() {
  const { person: player, game } = match;
  if (player === undefined) return;
  news = "Looking for a hint.";
  try {
    const { action, line } = await thinker.ask({ record: game.dumps(), player });
    if (match.person !== player) return;
    screen.advise(action, line);
    news = "The hint blinks.";
  } catch (error) {
    news = `There is no hint: ${causeOf(error)}.`;
  }
  draw();
}

/**
 * @param {number} player
 * @param {number} action
 */
function play(player, action) {
  const { game } = match;
  const byPerson = match.isPerson(player);
  if (byPerson) news = "";
  if (game instanceof gg.ZBot && game.preview(action).crashed) {
    news = `${nameOf(player)} crashed, and loses a turn.`;
  }
  if (match.choose(player, action)) {
    thinker.forget(); // a hint for the position before
    askPerson();
    askBot();
  } else if (byPerson) askPerson();
  else screen.markReady(player);
  if (game.over) invitesAt = performance.now() + REMATCH_MS;
  else if (byPerson) invitesAt = performance.now() + DOUBLE_TAP_MS;
  keep();
}

/**
 * Returns whether the press may repeat, which one that ends a decision may not.
 * @param {Press} press
 */
function act(press) {
  const key = "key" in press ? press.key : "square";
  const isEarly = performance.now() < invitesAt;
  const isDoubleTap = isEarly && JSON.stringify(press) === lastPress;
  const { person, game } = match;
  let action = null;
  lastPress = JSON.stringify(press);
  if (troubles.thinking) askBot();
  if (key === "start") chooseGame();
  else if (key === "hint") hint();
  else if (key === "undo") undo();
  else if (game.over) {
    if (key === "main" && !isEarly) replace(rematch(match));
  } else if (!isDoubleTap || !["main", "square"].includes(key)) {
    action =
      "key" in press
        ? screen.press(/** @type {Parameters<gg.Screen["press"]>[0]} */ (key))
        : screen.touch(press.x, press.y, { hold: press.hold });
    if (action !== null && person !== undefined) play(person, action);
  }
  draw();
  return action === null;
}

function undo() {
  const earlier = match.undone();
  if (earlier) replace(earlier, "Taken back.");
  else news = "There is no move to take back.";
}

function chooseGame() {
  openMenu(match, palette, (next, colours) => {
    maySave ||= next !== match;
    palette = colours;
    replace(next);
  });
}

function draw() {
  clearTimeout(nextFrame);
  const now = performance.now();
  const { width, data, wait, animating } = screen.draw(now);
  if (answer && !animating) {
    const { player, action } = answer;
    answer = null;
    play(player, action);
    return draw();
  }
  leds.show(new ImageData(data, width));
  showWords();
  const soonest = Math.min(wait ?? Infinity, now < invitesAt ? invitesAt - now : Infinity);
  if (soonest < Infinity) nextFrame = setTimeout(draw, soonest);
}

function showWords() {
  const { person, game } = match;
  const inviting = performance.now() >= invitesAt;
  const holder = person ?? 0;
  const call = person !== undefined && inviting ? "your turn" : "";
  pad.label(0, "", [nameOf(holder), screen.colours[holder], call]);
  setText(byId("caption"), caption(match, { news, gripped: screen.gripped, inviting }));
  setText(byId("troubles"), Object.values(troubles).filter(Boolean).join("\n"));
  const standings = screen.colours.slice(0, game.players).map((colour, player) => {
    return html("span", { "data-key": player, "--colour": colour }, standing(match, player));
  });
  refill(byId("standings"), standings);
}

function download() {
  const { game } = match;
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(game.dumps())}`;
  html("a", { href, download: `${game.name}.txt` }).click();
}

/** @param {unknown} error */
function causeOf(error) {
  return (error instanceof Error ? error.message : `${error}`).replace(/\.$/, "");
}

followTouches(leds, act);
byId("choose").onclick = chooseGame;
byId("explain").onclick = () => explain(match, palette);
byId("download").onclick = download;
addEventListener("storage", ({ key }) => key === KEY && resume());
resume();
keep();
