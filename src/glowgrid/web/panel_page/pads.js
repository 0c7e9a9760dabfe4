// A stick and buttons for each player, worked by pointers and by the keyboard.

import { html, setText } from "./dom.js";

/**
 * The name of a pad's colour, that colour, and what the pad is invited to do, if anything.
 * @typedef {[string, string, string]} Label
 */

const ARROWS = { up: "ArrowUp", left: "ArrowLeft", down: "ArrowDown", right: "ArrowRight" };
const SHORT_CUTS = { undo: "KeyU", hint: "KeyH", start: "KeyM" };
/** @type {Record<string, string>[]} */
const KEYBOARD = [
  { up: "KeyW", left: "KeyA", down: "KeyS", right: "KeyD", main: "Space", ...SHORT_CUTS },
  { ...ARROWS, main: "Enter" },
  { up: "KeyI", left: "KeyJ", down: "KeyK", right: "KeyL", main: "KeyO" },
  { up: "Numpad8", left: "Numpad4", down: "Numpad5", right: "Numpad6", main: "Numpad0" },
];
/** @type {Record<string, string>} */
const ARROW_SIGNS = { ArrowUp: "↑", ArrowLeft: "←", ArrowDown: "↓", ArrowRight: "→" };
const NAMES = {
  up: "Up",
  left: "Left",
  right: "Right",
  down: "Down",
  main: "Button",
  undo: "Undo",
  hint: "Hint",
  start: "Menu",
};
const CLICKING_CODES = ["Enter", "NumpadEnter", "Space"];
const FOCUSABLE = "button, a";
// In keys, as in panel.css.
const PAD_WIDTH = 7.2;
const PAD_HEIGHT = 3.8;
const LARGEST_KEY_PIXELS = 52;
const GAP_PIXELS = 4;

/** @param {string} code */
const keyName = (code) => ARROW_SIGNS[code] ?? code.replace("Key", "").replace("Numpad", "Num ");

/** @param {Event} event */
const targetOf = (event) => (event.target instanceof Element ? event.target : document.body);

export class Pads {
  #box;
  #report;
  /** @type {Map<number, {name: HTMLElement, call: HTMLElement, section: HTMLElement}>} */
  #shown = new Map();
  /** @type {Map<string, HTMLElement>} */
  #byCode = new Map();
  /**
   * The button that each pointer, or each key of the keyboard, holds down.
   * @type {Map<string | number, HTMLElement>}
   */
  #held = new Map();

  /**
   * @param {HTMLElement} box
   * @param {(pad: number, key: string, down: boolean) => void} report
   */
  constructor(box, report) {
    this.#box = box;
    this.#report = report;
    this.#followPointers();
    this.#followKeyboard();
    addEventListener("blur", () => this.#releaseAll());
    new ResizeObserver(() => this.#fit()).observe(box);
  }

  /** @param {number[]} pads The numbers of those to show. */
  build(pads) {
    this.#releaseAll();
    this.#byCode.clear();
    this.#shown.clear();
    // A lone pad has the first two players' keys.
    const lone = pads.length === 1 ? [KEYBOARD[1], KEYBOARD[0]] : null;
    this.#box.replaceChildren(...pads.map((pad) => this.#make(pad, lone ?? [KEYBOARD[pad]])));
    const { style } = document.documentElement;
    const rows = Math.ceil(pads.length / 2);
    style.setProperty("--pads-height", `${[0, 28, 34, 38, 42][rows]}%`);
    style.setProperty("--pads-width", rows > 1 ? "48%" : "40%");
    this.#fit();
  }

  /**
   * @param {number} pad
   * @param {string} title
   * @param {Label | null} label
   */
  label(pad, title, label) {
    const shown = this.#shown.get(pad);
    if (!shown) return;
    const [name, colour, call] = label ?? ["", "", ""];
    setText(shown.name, [title, name].filter(Boolean).join(": "));
    setText(shown.call, call && `, ${call}`);
    shown.section.style.setProperty("--colour", colour);
    shown.section.classList.toggle("due", Boolean(call));
  }

  #followPointers() {
    this.#box.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#box.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.#press(event.pointerId, targetOf(event).closest("button"));
    });
    this.#box.addEventListener("click", (event) => {
      if (event.detail || event.pointerType) return; // what is left is Enter or a screen reader
      this.#press("click", targetOf(event).closest("button"));
      this.#release("click");
    });
    addEventListener("pointerup", (event) => this.#release(event.pointerId));
    addEventListener("pointercancel", (event) => this.#release(event.pointerId));
    // A button that took the focus from a click would take the next Enter too.
    addEventListener("mousedown", (event) => {
      if (targetOf(event).closest("main button")) event.preventDefault();
    });
  }

  #followKeyboard() {
    addEventListener("keydown", (event) => {
      const button = this.#byCode.get(event.code);
      if (!button || event.ctrlKey || event.altKey || event.metaKey) return;
      if (document.querySelector("dialog[open]")) return;
      const focused = targetOf(event).closest(FOCUSABLE);
      if (focused && CLICKING_CODES.includes(event.code)) return;
      if (focused instanceof HTMLElement) focused.blur(); // the keyboard is back in the game
      event.preventDefault();
      if (!event.repeat) this.#press(event.code, button);
    });
    addEventListener("keyup", (event) => this.#release(event.code));
  }

  /** Takes the number of columns that makes the keys largest. */
  #fit() {
    const count = this.#shown.size;
    let best = 0;
    for (let columns = 1; columns <= count; columns++) {
      const key = Math.min(
        LARGEST_KEY_PIXELS,
        (this.#box.clientWidth / columns - GAP_PIXELS) / PAD_WIDTH,
        (this.#box.clientHeight / Math.ceil(count / columns) - GAP_PIXELS) / PAD_HEIGHT,
      );
      if (key <= best) continue;
      best = key;
      this.#box.style.setProperty("--columns", `${columns}`);
      this.#box.style.setProperty("--key", `${key}px`);
    }
  }

  /**
   * @param {number} pad
   * @param {Record<string, string>[]} keyboards
   */
  #make(pad, keyboards) {
    const buttons = Object.entries(NAMES).map(([key, name]) => {
      const codes = keyboards.flatMap((keys) => keys?.[key] ?? []);
      const button = html(
        "button",
        { type: "button", "data-pad": pad, "data-key": key, "aria-label": name, "--area": key },
        html("span", {}, key in ARROWS ? "▲" : name),
        html("kbd", {}, codes.map(keyName).join(" ")),
      );
      for (const code of codes) this.#byCode.set(code, button);
      if (codes.includes("Enter")) this.#byCode.set("NumpadEnter", button);
      return button;
    });
    const [name, call] = [html("span", { class: "name" }), html("span", { class: "call" })];
    const section = html("section", { class: "pad" }, html("h2", {}, name, call), ...buttons);
    this.#shown.set(pad, { name, call, section });
    return section;
  }

  /**
   * @param {string | number} holder
   * @param {HTMLElement | null} button
   */
  #press(holder, button) {
    if (!button) return;
    this.#release(holder);
    this.#held.set(holder, button);
    this.#tell(button);
  }

  /** @param {string | number} holder */
  #release(holder) {
    const button = this.#held.get(holder);
    this.#held.delete(holder);
    if (button) this.#tell(button);
  }

  #releaseAll() {
    for (const holder of this.#held.keys()) this.#release(holder);
  }

  /** @param {HTMLElement} button */
  #tell(button) {
    const down = [...this.#held.values()].includes(button);
    button.classList.toggle("down", down);
    this.#report(Number(button.dataset.pad), `${button.dataset.key}`, down);
  }
}
