// @ts-check
// Whose turn it is, the throw and its sum.

import { $, button, dice, die, el, points, redraw } from "../common/dom.js";
import { list, say, sayCount } from "../common/words.js";
import { diceDue, standingKeep } from "./draft.js";
import { findAndEdit } from "./editor.js";
import { rematch } from "./menu.js";
import { keptPositions, onPick, pickDie, pickedDie, pickedDiePanel, throwAsButtons } from "./picked-die.js";
import { currentView, isInPlay, onView } from "./view.js";

/** @import { LatestThrow, Turn, View } from "./types.js" */

const LONG_HEADING = 18;

/** @type {(view: View) => string} */
function heading({ winners, status, current, waits_for: waits }) {
  if (winners.length) return sayCount("{names} wins!", "{names} win!", winners.length, { names: list(winners) });
  if (status === "finished") return say("No winner");
  if (status === "abandoned") return say("Abandoned");
  return status === "paused" || waits ? say("Paused") : say("{name}’s turn", { name: current ?? "" });
}

/** @type {(view: View) => string} */
function lastRoundWords({ last_round: round, status }) {
  if (!round || status === "finished") return "";
  if (!round.to_beat) return say("Last round");
  const values = { name: round.leader, total: round.to_beat };
  return round.kind === "playoff"
    ? say("Play-off at {total}", values)
    : say("Last round: beat {name}’s {total}", values);
}

/** @type {(view: View) => unknown} */
const afterTheGame = ({ id, rules }) => [
  el(
    "div",
    { class: "row" },
    button(say("Rematch"), rematch, { class: "primary big" }),
    el("a", { class: "button big", href: `/history/games/${id}` }, say("How it went")),
  ),
  rules.changed.length > 0 &&
    el("p", {}, say("A rematch keeps what was changed: {rules}.", { rules: list(rules.changed) })),
];

/** @type {(view: View, thrown: LatestThrow) => string} */
function sum(view, { farkle, player: name, explanation }) {
  if (farkle) return say("{name} farkled: nothing scores", { name });
  return name === view.current ? (standingKeep(view)?.explanation ?? explanation) : "";
}

/** @type {(view: View, thrown: LatestThrow, isFresh: boolean) => HTMLElement} */
function thrownDice(view, thrown, isFresh) {
  const look = `thrown${isFresh ? " fresh" : ""}${thrown.player === view.current ? "" : " past"}`;
  if (pickedDie() || thrown.source === "virtual")
    return el("div", { class: look, role: "group", "aria-label": say("The throw") }, throwAsButtons(view, thrown));
  // One control, though it knows which die was tapped.
  const kept = keptPositions(view, thrown);
  const faces = thrown.dice.map((face, at) =>
    el("span", { class: kept.includes(at) && "kept", "data-at": at }, die(face)),
  );
  const pick = (/** @type {{ target: HTMLElement }} */ { target }) =>
    pickDie(Number(target.closest("[data-at]")?.getAttribute("data-at")));
  return button([el("span", { class: "spoken-only" }, say("Change this throw:")), faces], pick, { class: look });
}

/** @type {(view: View) => HTMLElement} */
const emptyPlaces = (view) =>
  el(
    "div",
    { class: "thrown waiting" },
    Array.from({ length: view.dice_to_roll }, () => el("span", {}, el("span", { class: "die" }))),
  );

/** @type {(view: View) => HTMLElement} */
function setAside(view) {
  const { turn } = view;
  const earlier = turn.throws.filter(({ entry }) => entry !== view.throw?.entry);
  const toThrow = turn.hot_dice
    ? say("Hot dice: throw all {count} again", { count: diceDue(view) })
    : sayCount("{count} die to throw", "{count} dice to throw", diceDue(view));
  return el(
    "p",
    { class: "set-aside" },
    turn.inherited > 0 && el("span", {}, say("High Stakes: {points}", { points: turn.inherited })),
    earlier.map((each) => el("span", {}, dice(each.kept), ` ${points(each.points)}`)),
    el("span", {}, toThrow),
  );
}

/** @type {(turn: Turn) => HTMLElement} The way into the editor for the turn that was played last. */
function lastTurn({ id, player: name, outcome, points_with_best: gained }) {
  const words = {
    open: "",
    bank: say("{name} banked {points}", { name, points: gained }),
    farkle: say("{name} farkled", { name }),
    over: say("{name} went past the target", { name }),
    pass: say("{name} scored nothing", { name }),
    skip: say("{name} was skipped", { name }),
  }[outcome];
  const correct = button(say("Correct"), () => findAndEdit((turn) => turn.id === id), { id: "correct-turn" });
  return el("p", { class: "caption" }, words && el("span", { id: "last-turn" }, words), correct);
}

/** @type {(view: View, entered: number | null | undefined) => void} `entered` is what this device's pad would bank. */
export function showTurnPoints(view, entered) {
  const shown = isInPlay(view) && (entered || view.turn.points_with_best);
  redraw(
    $("#turn-points"),
    shown,
    () => shown !== false && [el("b", {}, points(shown)), el("small", {}, say("this turn"))],
  );
  $("#turn-points").classList.toggle("none", !shown);
}

/** @type {(view: View, previous: View | null) => unknown} */
function inPlay(view, previous) {
  const last = view.turns.at(-1);
  const thrown = view.throw?.dice.length ? view.throw : null;
  if (!thrown) return [emptyPlaces(view), setAside(view), last && lastTurn(last)];
  const shown = thrownDice(view, thrown, Boolean(previous && previous.throw?.entry !== thrown.entry));
  if (pickedDie()) return [shown, pickedDiePanel(view, thrown)];
  return [shown, el("p", { id: "sum" }, sum(view, thrown)), setAside(view), last && lastTurn(last)];
}

/** @type {(view: View, previous: View | null) => void} */
function draw(view, previous) {
  const { status, turn, turns, throw: thrown, current, rules } = view;
  const title = heading(view);
  $("#felt").classList.toggle("won", view.winners.length > 0);
  $("#throw").classList.toggle("fixing", Boolean(pickedDie()));
  $("#whose-turn").classList.toggle("long", title.length > LONG_HEADING);
  redraw($("#whose-turn"), title, () => title);
  $("#ending").textContent = lastRoundWords(view);
  const shown = [status, isInPlay(view), current, thrown, turn, turns.at(-1), view.dice_to_roll, rules, pickedDie()];
  redraw($("#throw"), shown, () =>
    status === "finished" ? afterTheGame(view) : isInPlay(view) && inPlay(view, previous),
  );
}

onView((view, previous) => {
  if (view.moment !== previous?.moment && !view.question_count) $(".view").scrollTo(0, 0);
  draw(view, previous);
});
onPick(() => draw(currentView(), null));
