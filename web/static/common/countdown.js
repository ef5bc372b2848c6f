// @ts-check
// The countdown to the bank that would end the game.

import { el } from "./dom.js";
import { number } from "./words.js";

/** @typedef {{ now: number, last_bank: { text: string, at: number, seconds: number } | null }} Counted */

const TICK_MS = 100;

/**
 * Fills `element`, and gives a function to call with each view.
 * @param {HTMLElement} element
 */
export function countdownIn(element) {
  element.classList.add("countdown");
  const [words, seconds] = [el("span"), el("b", { role: "timer" })];
  element.append(words, seconds);
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let ticking;
  return (/** @type {Counted} */ { now, last_bank: bank }) => {
    clearInterval(ticking);
    element.hidden = !bank;
    if (!bank) return;
    const endsAt = performance.now() + (bank.at - now) * 1000; // this device's clock may differ from the table's
    const tick = () => {
      const left = Math.max(endsAt - performance.now(), 0) / 1000;
      seconds.textContent = number(Math.ceil(left));
      element.style.setProperty("--left", `${(100 * left) / bank.seconds}%`);
    };
    words.textContent = bank.text;
    tick();
    ticking = setInterval(tick, TICK_MS);
  };
}
