// @ts-check
// The rematch that starts by itself, as it stands until it is clearly being played.

import { dice, el, redraw } from "./dom.js";
import { number } from "./words.js";

/** @typedef {{ name: string, total: number, current: boolean }} Standing */
/** @typedef {{ text: string, players: Standing[], dice: string[] }} Rematch */

/** @param {Standing[]} players */
export const totalsList = (players) =>
  el(
    "ul",
    { class: "totals-list" },
    players.map(({ name, total, current }) =>
      el("li", { "aria-current": current || null }, el("bdi", {}, name), " ", el("b", {}, number(total))),
    ),
  );

/** @type {(element: HTMLElement, rematch: Rematch | null) => void} */
export function showRematch(element, rematch) {
  element.classList.add("rematch-so-far");
  element.hidden = !rematch;
  if (!rematch) return;
  const { text, players, dice: thrown } = rematch;
  redraw(element, rematch, () => [el("p", {}, text), players.length > 0 && [dice(thrown), totalsList(players)]]);
}
