// Shows the server's latest state, and hands taps and keys to the game's scene.

import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { button, byId, capital, html, refill, setText } from "./dom.js";
import {
  download,
  showInvitation,
  showNews,
  showRules,
  speak,
  useColours,
  warn,
} from "./panels.js";
import { Hand } from "./hand.js";
import { MazeScene } from "./maze.js";
import { Seats, hasASay } from "./seats.js";
import { ZBotScene } from "./zbot.js";

const SCENES = { zbot: ZBotScene, maze: MazeScene };
const GO_MS = 1200;
const LOST = "Not connected. Trying again…";
const REFUSED = "This link does not fit the game. Scan its QR code, or open its whole link.";

let state, scene, goTimer;
let heard = Infinity; // the id of the latest news; what came before we did is not announced
let told = "";

const send = (type, fields) => connection.send(type, fields);
const newScene = () => new SCENES[state.game.game](state, hand, board);
const hand = new Hand({ send, changed: draw, speak, warn });
const seats = new Seats(send, warn);
const board = new Board({
  tap: (square, byPointer) => hand.active && scene.tap(square, byPointer),
  slide: (square) => hand.active && scene.slide(square),
  aim(square) {
    if (!byId("board").classList.contains("aiming") || hand.aim === (square ?? null)) return;
    hand.aim = square ?? null;
    draw();
  },
});

const handlers = {
  welcome(message) {
    heard = Infinity;
    useColours(message.colours);
    showInvitation(message);
    seats.offerBots(message.bots);
  },
  state: follow,
  record: download,
  refused({ text, late }) {
    hand.takeBack(true);
    if (!late) warn(/^[a-p]\d/.test(text) ? text : capital(text)); // squares stay small
    draw();
  },
};

const connection = new Connection(
  (message) => handlers[message.type]?.(message),
  (refused) => {
    setText(byId("offline"), refused ? REFUSED : LOST);
    hand.takeBack(false);
    draw();
  },
);

function follow(next) {
  const [before, focused] = [state, document.activeElement];
  state = next;
  hand.follow(state);
  board.resize(state.game.game, state.size);
  if (before && before.you !== null && state.you === null) warn("You are watching now");
  for (const { kind, text } of state.news.filter(({ id }) => id > heard)) {
    speak(text);
    if (kind === "Go") callGo();
  }
  heard = state.news.at(-1)?.id ?? 0;
  scene = newScene();
  if (scene.home() && (state.turn !== before?.turn || state.you !== before.you) && hand.active) {
    const onBoard = focused.dataset.square;
    board.moveCursor(scene.home());
    if (onBoard) board.focus();
  }

  document.querySelector("main").hidden = false;
  document.body.dataset.role = state.you === null ? "watcher" : "player";
  document.body.dataset.game = state.game.game;
  document.body.classList.toggle("crowded", scene.crowded);
  setText(byId("offline"), "");
  setText(byId("troubles"), state.troubles.join(" "));
  setText(byId("title"), state.title);
  setText(byId("progress"), state.progress);
  draw();
  showRules(state, scene);
  showNews(state.news);
  if (!focused.getClientRects().length) rescueFocus();
}

/** What had the focus is gone, as the name field is once a seat is taken. */
function rescueFocus() {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.querySelector("button").focus();
  else board.focus();
}

function callGo() {
  clearTimeout(goTimer);
  goTimer = setTimeout(() => {
    goTimer = undefined;
    draw();
  }, GO_MS);
}

function draw() {
  if (!state) return;
  const { game } = state;
  scene = newScene();
  const over = game.phase === "over";
  board.draw(scene.picture());
  byId("board").classList.toggle("aiming", hand.active && scene.aiming);
  seats.show(state, scene);
  refill(byId("controls"), over ? [ending()] : state.you === null ? [] : scene.controls());

  const task = hand.active ? scene.task() : over ? result() : waiting();
  setText(byId("call"), goTimer ? "Go!" : state.simultaneous && !over ? "Choose!" : "");
  setText(byId("task"), task);
  byId("prompt").className = goTimer ? "go" : hand.active || over ? "yours" : "";
  document.title = `${hand.active ? "Your turn · " : ""}${state.title}`;
  if (hand.active && task !== told && !hand.aim) speak(task);
  told = task;
}

/** It names colours, as names can be alike, or so long that they would move the board. */
function waiting() {
  if (state.you === null) return state.status;
  const others = state.players.filter((one) => one.waiting && one.seat !== state.you);
  const gone = others.find((one) => one.state === "left");
  if (gone) return `${capital(gone.colour)} has left. Hand that seat on under Seats.`;
  const chosen = state.simultaneous && !state.players[hand.player].waiting;
  const mine = chosen ? `${hand.choice ?? "Your choice"} is in. ` : "";
  const who = others.length > 1 ? `${others.length} more` : others[0]?.colour;
  return mine + (who ? `Waiting for ${who}.` : "");
}

function result() {
  const { winners } = state.game;
  if (!winners.includes(hand.player)) return state.status;
  return `${winners.length > 1 ? "You share it!" : "You win!"} ${state.status}`;
}

function ending() {
  // The buttons of the last move lay here, so a double tap must not sweep the result away.
  const rematch = hand.settled && (() => hand.act("rematch"));
  return html(
    "div",
    { class: "pair", "data-key": "ending" },
    hasASay(state) && button("rematch", rematch, { class: "primary" }, "Rematch"),
    button("record", () => send("record"), {}, "Download the record"),
  );
}

addEventListener("keydown", (event) => {
  // A key that is held down would select a move and then play it.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!state || event.target.closest("input, dialog")) return;
  if (event.key === "?") byId("rules").showModal();
  else if (event.key === "Escape") hand.select(null);
  else if (hand.active) scene.key(event.key);
});
byId("grid").addEventListener(
  "focusin",
  () => byId("board").classList.contains("aiming") && draw(),
);
byId("download").onclick = () => send("record");
for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.onclick = () => byId(opener.dataset.opens).showModal();
}
