// @ts-check
// The score sheet, like the paper one: a column to a player, and a row to a round.

import { $, button, el, fill, points } from "../common/dom.js";
import { say } from "../common/words.js";
import { correctAtOnce, fetchSheet } from "./corrections.js";
import { editTurn, putInTurn } from "./editor.js";
import { currentView, onView } from "./view.js";

/** @import { Sheet, Turn } from "./types.js" */

const dialog = $("#sheet");
const paper = $("#paper");

/** @type {(turn: Turn) => string} What a cell has room for. */
function shortOutcome({ outcome, points_with_best: gained }) {
  if (outcome === "farkle") return say("Farkle");
  if (outcome === "skip" || outcome === "pass") return "–";
  return outcome === "open" ? `${points(gained)}…` : points(gained);
}

/** @type {(sheet: Sheet, turn: Turn) => HTMLElement} */
function turnButton(sheet, turn) {
  const isLost = turn.taken_back || turn.outcome === "over";
  const spoken = (/** @type {string} */ text) => el("span", { class: "spoken-only" }, `${text} `);
  const shown = [
    spoken(say("{name}, round {round}:", { name: turn.player, round: turn.round })),
    el(isLost ? "s" : "b", { class: turn.outcome }, shortOutcome(turn)),
    isLost && spoken(say("Lost")),
    turn.penalty > 0 && el("span", { class: "farkle" }, points(-turn.penalty)),
    spoken(say("Total")),
    el("small", {}, points(turn.total - (turn.taken_back ? turn.points_with_best : 0))),
  ];
  return button(shown, () => editTurn(sheet, turn), { class: turn.has_conflict ? "turn conflict" : "turn" });
}

/** @type {(sheet: Sheet, round: number, column: number, turns: Turn[]) => HTMLElement} */
function cell(sheet, round, column, turns) {
  const { seat, name, left } = sheet.players[column];
  const own = turns.filter((turn) => turn.seat === seat);
  if (own.length || left)
    return el(
      "td",
      {},
      own.map((turn) => turnButton(sheet, turn)),
    );
  const columnOf = (/** @type {Turn} */ turn) => sheet.players.findIndex((player) => player.seat === turn.seat);
  const next = turns.find((turn) => columnOf(turn) > column) ?? sheet.turns.find((turn) => turn.round > round);
  const label = say("Put in a turn for {name} in round {round}", { name, round });
  return el(
    "td",
    {},
    next && button("+", () => putInTurn(sheet, seat, next.id), { class: "empty", "aria-label": label }),
  );
}

/** @type {(sheet: Sheet, adjustment: Sheet["adjustments"][0]) => HTMLElement} */
function adjustmentRow({ players, version }, { entry, turn, text }) {
  const takeBack = () =>
    correctAtOnce({ corrections: [{ do: "takeout", turn, entry }], version }, say("Take this back?"), {
      alwaysAsk: true,
    });
  const content = el("div", { class: "row" }, el("span", { class: "grow" }, text), button(say("Take back"), takeBack));
  return el("tr", { class: "adjustment" }, el("td", { colspan: players.length + 1 }, content));
}

/** @type {(sheet: Sheet) => HTMLElement} */
function table(sheet) {
  const { players, turns, adjustments } = sheet;
  const rounds = [...new Set([...turns, ...adjustments].map(({ round }) => round))].sort((a, b) => a - b);
  const rows = rounds.map((round) => {
    const played = turns.filter((turn) => turn.round === round);
    const cells = players.map((_, column) => cell(sheet, round, column, played));
    return [
      played.length > 0 && el("tr", {}, el("th", { scope: "row" }, round), cells),
      adjustments.filter((each) => each.round === round).map((each) => adjustmentRow(sheet, each)),
    ];
  });
  const corner = (/** @type {string} */ text, /** @type {string} */ scope) =>
    el("th", { scope }, el("span", { class: "spoken-only" }, text));
  const names = players.map(({ name, colour, left }) =>
    el("th", { scope: "col", "data-colour": colour, class: left && "left" }, el("bdi", {}, name)),
  );
  const totals = players.map(({ total }) => el("td", {}, points(total)));
  const element = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, corner(say("Round"), "col"), names)),
    el("tbody", {}, rows),
    el("tfoot", {}, el("tr", {}, corner(say("Total"), "row"), totals)),
  );
  element.style.setProperty("--columns", players.length);
  return element;
}

async function refresh() {
  const sheet = await fetchSheet();
  if (!sheet || sheet.version < currentView().version) return;
  const isAtTheEnd = paper.scrollTop + paper.clientHeight >= paper.scrollHeight - 2;
  fill(paper, table(sheet));
  if (isAtTheEnd) paper.scrollTop = paper.scrollHeight;
}

function open() {
  fill(paper);
  dialog.showModal();
  refresh();
}

$("#open-sheet").addEventListener("click", open);
dialog.addEventListener("close", () => dialog.classList.remove("correcting"));
onView((view, previous) => dialog.open && view.version !== previous?.version && refresh());
if (location.hash === "#correct") {
  history.replaceState(null, "", location.pathname);
  dialog.classList.add("correcting");
  open();
}
