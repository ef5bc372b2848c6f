// @ts-check
// What the game itself asks: High Stakes, a turn that cannot be banked, a move that no longer fits, a paused game.

import { $, button, el, redraw } from "../common/dom.js";
import { say, sayCount } from "../common/words.js";
import { correctAtOnce } from "./corrections.js";
import { isComputer } from "./draft.js";
import { findAndEdit } from "./editor.js";
import { sendMove } from "./taps.js";
import { currentView, onView } from "./view.js";

/** @import { Conflict, View } from "./types.js" */

/** @type {(id: string, text: string, detail: string, buttons: unknown) => HTMLElement} */
const card = (id, text, detail, buttons) =>
  el(
    "div",
    { class: "ask", id },
    el("p", {}, text, " ", detail && el("small", {}, detail)),
    el("div", { class: "row" }, buttons),
  );

/** @type {(label: string, move: string, isUsual?: boolean) => HTMLElement} */
const moveButton = (label, move, isUsual) => button(label, () => sendMove(move), { class: isUsual && "primary" });

/** @type {(conflicts: Conflict[]) => HTMLElement} */
function conflictCard([{ entry, turn, text, reason, is_on_the_sheet: isOnTheSheet }, ...others]) {
  const more = others.length ? sayCount("{count} more does not fit.", "{count} more do not fit.", others.length) : "";
  const takeOut = () =>
    correctAtOnce(
      { corrections: [{ do: "takeout", turn, entry }], version: currentView().version },
      say("Leave it out?"),
    );
  return card("conflict", text, `${reason}. ${more}`, [
    isOnTheSheet && button(say("Correct that turn"), () => findAndEdit(({ id }) => id === turn)),
    button(say("Leave it out"), takeOut),
  ]);
}

/** @type {(view: View) => string} */
function whyItWaits({ status, waits_for: waits }) {
  if (status === "paused") return say("This game is paused. It waits for as long as you like.");
  if (status === "abandoned") return say("This game was abandoned.");
  if (status === "finished" || !waits) return "";
  return waits === "table"
    ? say("Another game has been started since. This one waits until you play on.")
    : say("This game was left hours ago. Nothing is scored until you play on.");
}

/** @type {(view: View) => HTMLElement | null} */
function waitingCard(view) {
  const words = whyItWaits(view);
  if (!words) return null;
  const newGame = el("a", { class: "button", href: `/new?from=${view.id}` }, say("New game"));
  return card("waiting", words, "", [moveButton(say("Play on"), "resume", true), newGame]);
}

/** @type {(view: View) => unknown} */
function turnCards({ players, stakes, cannot_bank: cannotBank, turn, rules }) {
  if (!players.some((each) => each.current && !each.away && !isComputer(each))) return null;
  if (stakes)
    return card("stakes-offer", stakes.text, stakes.warning, [
      moveButton(say("Take the stakes"), "stakes", true),
      moveButton(say("No thanks"), `dice ${rules.options.dice}`),
    ]);
  return (
    cannotBank &&
    turn.throws.length > 0 &&
    card("stuck", `${cannotBank}.`, "", moveButton(say("Give up the turn"), "pass"))
  );
}

onView((view) => {
  const cards = [waitingCard(view) ?? turnCards(view), view.conflicts.length > 0 && conflictCard(view.conflicts)];
  const wording = cards.map((each) => each instanceof HTMLElement && each.textContent);
  redraw($("#asks"), [wording, view.conflicts], () => cards);
});
