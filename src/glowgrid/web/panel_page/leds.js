// A picture as a panel of glowing LEDs, as large as its stage allows.

import { html } from "./dom.js";

const UNLIT = 22;
const ROUND_FROM_PIXELS = 5;

export class Leds {
  #lenses = html("canvas", { id: "leds" });
  #glow = html("canvas", { id: "glow" });
  element = html("div", { id: "panel", role: "img", "aria-label": "The LED panel" });

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.element.append(this.#lenses, this.#glow);
    stage.append(this.element);
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** @param {ImageData} light */
  show(light) {
    const { width, height } = light;
    if (width !== this.#glow.width || height !== this.#glow.height) {
      for (const canvas of [this.#lenses, this.#glow]) Object.assign(canvas, { width, height });
      this.element.style.setProperty("--across", `${width}`);
      this.element.style.setProperty("--down", `${height}`);
      this.#fit();
    }
    const lenses = light.data.map((level, at) => (at % 4 === 3 ? level : Math.max(level, UNLIT)));
    this.#glow.getContext("2d")?.putImageData(light, 0, 0);
    this.#lenses.getContext("2d")?.putImageData(new ImageData(lenses, width), 0, 0);
  }

  /**
   * The LED under a pointer, counted from the top left.
   * @param {PointerEvent} event
   */
  pixelAt({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    /** @param {number} share @param {number} count */
    const place = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
    return {
      x: place((clientX - box.left) / box.width, this.#glow.width),
      y: place((clientY - box.top) / box.height, this.#glow.height),
    };
  }

  #fit() {
    const round = this.element.clientWidth >= ROUND_FROM_PIXELS * this.#lenses.width;
    this.element.classList.toggle("round", round);
  }
}
