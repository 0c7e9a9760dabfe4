// The WebSocket. It comes back by itself, and says when a message may have been lost.
// @ts-nocheck

const WRONG_CODE = 4403;
const PING_MS = 10000;
const SILENCE_MS = 5000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

const code = location.hash.slice(1).toLowerCase();

/** Storage can be switched off or full. The seat then lasts as long as the page does. */
export function recall(store, key) {
  try {
    return window[store].getItem(key);
  } catch {
    return null;
  }
}

export function remember(store, key, value) {
  try {
    window[store].setItem(key, value);
  } catch {}
}

export class Connection {
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #retry;
  #silence;
  #version;
  #unanswered;
  // A tab keeps its own seat, and a new tab gets the browser's latest.
  #token = recall("sessionStorage", code) ?? recall("localStorage", code) ?? "";

  /**
   * `onLoss` gets true if the link's code was refused. Its game may yet be resumed.
   * `onUnanswered` gets the type of a message that could not be sent, or had no answer.
   */
  constructor({ onMessage, onLoss, onUnanswered }) {
    Object.assign(this, { onMessage, onLoss, onUnanswered });
    this.#keep(this.#token);
    this.#open();
    setInterval(() => this.#check(), PING_MS);
    addEventListener("online", () => this.#check());
    addEventListener("hashchange", () => location.reload());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  get hasToken() {
    return this.#token !== "";
  }

  /** The token of a seat that another tab has taken since this one was opened. */
  get newerToken() {
    const latest = recall("localStorage", code);
    return latest !== this.#token && latest;
  }

  rejoin(token) {
    this.#keep(token);
    if (this.#socket) this.#drop();
    this.#open();
  }

  /** For a seat that its owner gives up. */
  forgetToken() {
    if (!this.newerToken) remember("localStorage", code, "");
    this.#keep("");
  }

  #keep(token) {
    this.#token = token;
    remember("sessionStorage", code, token);
  }

  send(type, fields) {
    const sent = this.#write(type, fields);
    if (sent) this.#unanswered = type;
    else this.onUnanswered(type);
    return sent;
  }

  #write(type, fields) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ type, ...fields }));
    this.#expectAnswer();
    return true;
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/socket`));
    socket.onopen = () => this.#write("join", { code, token: this.#token });
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = (event) => this.#lose(event.code === WRONG_CODE);
    this.#expectAnswer();
  }

  #hear(message) {
    this.#stopWaiting();
    this.#retryMs = FIRST_RETRY_MS;
    // The server was upgraded while this page stayed open, so its files have changed too.
    if (message.type === "welcome" && message.version !== (this.#version ??= message.version))
      return location.reload();
    if (message.type === "seated") {
      this.#keep(message.token);
      remember("localStorage", code, message.token);
    }
    this.onMessage(message);
  }

  /** A phone that has slept can hold a dead socket that still looks open. */
  #check() {
    if (this.#socket) this.#write("ping");
    else this.#open();
  }

  #expectAnswer() {
    this.#silence ??= setTimeout(() => this.#lose(false), SILENCE_MS);
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    this.#silence = this.#unanswered = undefined;
  }

  #drop() {
    this.#stopWaiting();
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #lose(refused) {
    if (this.#unanswered) this.onUnanswered(this.#unanswered);
    this.#drop();
    this.#retry = setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    this.onLoss(refused);
  }
}
