// Turns the pad's keys and touches of the panel into presses.

import { Pads } from "./pads.js";

/** @typedef {{key: string} | {x: number, y: number, hold: boolean}} Press */

const DIRECTIONS = ["up", "down", "left", "right"];
const HOLD_MS = 450;
const REPEAT_DELAY_MS = 350;
const REPEAT_MS = 120;

/**
 * A key acts as it goes down, and a direction repeats.
 * @param {HTMLElement} box
 * @param {(press: Press) => boolean} act Returns whether the press may repeat.
 */
export function makePad(box, act) {
  /** @type {Map<string, number>} */
  const repeats = new Map();
  /** @param {string} key @param {number} delay */
  const press = (key, delay) => {
    if (!act({ key }) || !DIRECTIONS.includes(key)) return;
    repeats.set(key, setTimeout(press, delay, key, REPEAT_MS));
  };
  const pads = new Pads(box, (_pad, key, down) => {
    clearTimeout(repeats.get(key));
    if (down) press(key, REPEAT_DELAY_MS);
  });
  pads.build([0]);
  return pads;
}

/**
 * A touch acts as it ends, or once it is held. A right click counts as held.
 * @param {import("./leds.js").Leds} leds
 * @param {(press: Press) => unknown} act
 */
export function followTouches(leds, act) {
  /** @type {number | undefined} */
  let holding;
  /** @param {PointerEvent} event @param {boolean | null} hold Null drops the touch. */
  const end = (event, hold) => {
    if (holding === undefined) return;
    clearTimeout(holding);
    holding = undefined;
    if (hold !== null) act({ ...leds.pixelAt(event), hold });
  };
  const { element } = leds;
  element.oncontextmenu = (event) => event.preventDefault();
  element.onpointerdown = (event) => {
    end(event, null);
    holding = setTimeout(end, HOLD_MS, event, true);
  };
  element.onpointerup = (event) => end(event, event.button === 2);
  element.onpointercancel = element.onpointerleave = (event) => end(event, null);
}
