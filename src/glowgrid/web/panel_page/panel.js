// The browser panel: it shows the board's frames, and sends the presses of its pads.

import { Connection, recall, remember } from "./connection.js";
import { button, byId, refill, setText } from "./dom.js";
import { Leds } from "./leds.js";
import { showLights } from "./lights.js";
import { Pads } from "./pads.js";

/** @import { Label } from "./pads.js" */
/**
 * Each pad's player counts from 0, and is null for one that everyone shares.
 * @typedef {{width: number, height: number, limit: number | null, pads: (number | null)[]}} Welcome
 * @typedef {object} Frame
 * @property {string} rgba
 * @property {number} milliamps
 * @property {string} caption
 * @property {(Label | null)[]} labels
 * @property {string[]} troubles
 * @property {{game: string, inks: import("./lights.js").Inks} | null} lights
 */

// The server takes 30 messages a second, of 1,024 bytes each.
const SEND_MS = 40;
const EDGES_A_MESSAGE = 40;
const LOST = "The board has stopped. Carry its game on, and this page comes back.";
const REFUSED = "This link is not the panel's. Open the one that glowgrid printed last.";
const ALL = "all";
const PHONE = "(pointer: coarse) and ((max-width: 700px) or (max-height: 500px))";

/** @type {Welcome} */
let board;
/** @type {Frame | undefined} */
let frame;
let picked = recall("sessionStorage", "pad") ?? (matchMedia(PHONE).matches ? "0" : ALL);
let resting = false;
/** @type {[number, string, boolean][]} */
const unsent = [];

const leds = new Leds(byId("stage"));
const pads = new Pads(byId("pads"), (...edge) => {
  unsent.push(edge);
  if (!resting) send();
});
const connection = new Connection({
  onMessage(/** @type {{type: string} & Welcome & Frame} */ message) {
    if (message.type === "welcome") build(message);
    if (message.type === "frame") show(message);
  },
  onLoss(/** @type {boolean} */ refused) {
    setText(byId("offline"), refused ? REFUSED : LOST);
    if (frame) show({ ...frame, caption: "", labels: [], troubles: [] }); // no press would count
    frame = undefined;
  },
  onUnanswered() {}, // presses that are made while the board is away are not played late
});

function send() {
  const edges = unsent.splice(0, EDGES_A_MESSAGE);
  resting = edges.length > 0;
  if (!resting) return;
  connection.send("keys", { edges });
  setTimeout(send, SEND_MS);
}

/** @param {Welcome} welcome */
function build(welcome) {
  board = welcome;
  setText(byId("offline"), "");
  setText(byId("size"), `${board.width}×${board.height} LEDs`);
  byId("meter").hidden = board.limit === null;
  pick(picked in board.pads ? picked : ALL);
}

/** @param {string} choice The number of this device's pad, or ALL. */
function pick(choice) {
  picked = choice;
  remember("sessionStorage", "pad", choice);
  pads.build(choice === ALL ? [...board.pads.keys()] : [Number(choice)]);
  showPads();
}

function showPads() {
  const choices = board.pads.map((player, pad) => {
    const label = frame?.labels[pad] ?? null;
    const number = player === null ? "" : `${player + 1}`;
    const title = `Pad ${number}`.trim();
    pads.label(pad, title, label);
    const looks = { "aria-label": title, class: label?.[2] && "due", "--colour": label?.[1] ?? "" };
    return choice(`${pad}`, board.pads.length > 3 ? number : title, looks);
  });
  refill(byId("picker"), choices.length > 1 ? [...choices, choice(ALL, "All", {})] : []);
}

/**
 * @param {string} value
 * @param {string} text
 * @param {object} looks
 */
function choice(value, text, looks) {
  return button(value, () => pick(value), { "aria-pressed": value === picked, ...looks }, text);
}

/** @param {Frame} next */
function show(next) {
  frame = next;
  const light = Uint8ClampedArray.from(atob(frame.rgba), (byte) => byte.charCodeAt(0));
  leds.show(new ImageData(light, board.width));
  const { limit } = board;
  const allowed = limit === null ? "no limit" : `limit ${limit.toLocaleString("en")} mA`;
  setText(byId("current"), `about ${frame.milliamps.toLocaleString("en")} mA, ${allowed}`);
  byId("meter").setAttribute("value", `${limit === null ? 0 : frame.milliamps / limit}`);
  setText(byId("caption"), frame.caption);
  setText(byId("troubles"), frame.troubles.join("\n"));
  byId("explain").hidden = !frame.lights;
  showPads();
}

byId("explain").onclick = () => {
  if (frame?.lights) showLights(byId("lights"), frame.lights.game, frame.lights.inks);
  /** @type {HTMLDialogElement} */ (byId("key")).showModal();
};
