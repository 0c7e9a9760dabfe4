// Who is playing, and the ways to take, leave and hand over a seat.

import { recall, remember } from "./connection.js";
import { badge, button, byId, capital, html, refill, tint } from "./dom.js";

const STATES = { bot: "a bot", free: "free", here: "here", away: "away", left: "has left" };

const vacant = ({ state }) => state === "free" || state === "left";
const stateOf = (player) =>
  player.state === "free" && player.local ? "at the table" : STATES[player.state];
const nameOf = (player) => player.name ?? capital(player.colour);

export class Seats {
  constructor(send, warn) {
    Object.assign(this, { send, warn });
    byId("name").value = recall("localStorage", "name") ?? "";
    byId("name").addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) byId("vacancies").firstChild?.click();
    });
  }

  offerBots(names) {
    byId("level").replaceChildren(...names.map((name) => html("option", {}, name)));
    byId("level").selectedIndex = names.length >> 1;
  }

  show(state, scene) {
    const { players, you } = state;
    const open = [...players.keys()].filter((player) => you === null && vacant(players[player]));
    // Enter takes the first, which should not be one that somebody has been playing.
    const inUse = (player) => Number(players[player].local || players[player].state === "left");
    open.sort((a, b) => inUse(a) - inUse(b));
    byId("join").hidden = !open.length;
    refill(
      byId("vacancies"),
      open.map((player) => this.#vacancy(players, player)),
    );
    refill(
      byId("players"),
      players.map((_, player) => chip(state, player, scene.score(player))),
    );
    refill(
      byId("seat-list"),
      players.map((_, player) => this.#row(state, player)),
    );
  }

  #vacancy(players, player) {
    const one = players[player];
    const note =
      stateOf(one) !== STATES.free &&
      html("small", {}, html("bdi", {}, one.name), ` ${stateOf(one)}`);
    const text = html("span", {}, `Play ${one.colour}`, note);
    return button(one.seat, () => this.#sit(one.seat), {}, badge(players, player), text);
  }

  #sit(seat) {
    const name = byId("name").value.trim();
    if (!name) {
      this.warn("Type a name first");
      return byId("name").focus();
    }
    remember("localStorage", "name", name);
    this.send("sit", { seat, name });
  }

  #row(state, player) {
    const one = state.players[player];
    const own = one.seat === state.you;
    const hand = (key, text, to) => {
      // The opposite button takes this one's place, so the second half of a double tap is dropped.
      const action = ({ detail }) => detail < 2 && this.send("hand", { seat: one.seat, to: to() });
      return button(key, action, { "aria-label": `${text}: ${one.colour}` }, text);
    };
    const [person, bot] = [() => "human", () => byId("level").value];
    const allowed = hasASay(state);
    return html(
      "li",
      { "data-key": one.seat },
      badge(state.players, player),
      html("span", {}, html("bdi", {}, nameOf(one)), html("small", {}, own ? "you" : stateOf(one))),
      own && hand("free", "Leave", person),
      allowed && (one.state === "bot" || one.state === "left") && hand("free", "Free it", person),
      allowed && (own || vacant(one)) && hand("bot", "To a bot", bot),
    );
  }
}

export const hasASay = ({ you, players }) =>
  you !== null || players.every(({ state }) => state === "bot");

function chip({ players, you, game }, player, { figure, note }) {
  const one = players[player];
  const won = game.winners.includes(player);
  const presence = one.state !== "here" && one.state !== "bot" && stateOf(one);
  const doing = won ? (game.winners.length > 1 ? "★ ties" : "★ wins") : one.ready && "✓ ready";
  const status = doing || (!one.local && presence) || note || (one.waiting && "to move");
  return html(
    "li",
    { class: won || one.ready ? "done" : one.waiting ? "due" : "", ...tint(player) },
    badge(players, player),
    html(
      "span",
      {},
      html("span", { class: "unseen" }, `${one.colour}: `),
      html("bdi", {}, nameOf(one)),
      html("small", {}, [one.seat === you && "you", status].filter(Boolean).join(" · ")),
    ),
    figure && html("b", {}, html("span", { class: "unseen" }, "score "), figure),
  );
}
