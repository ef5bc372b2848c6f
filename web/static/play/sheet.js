// The score sheet: every turn, newest first, each a way in to correcting it.

import { $, button, el, fill, points } from "../common/dom.js";
import { explain, get } from "../common/server.js";
import { propose } from "./confirm.js";
import { correctThrow, dieButton } from "./fix-throw.js";
import { correctTurn } from "./fix-turn.js";
import { quickRepairs } from "./repairs.js";
import { currentView, gameRoute, onView } from "./view.js";

const OUTCOMES = { farkle: "Farkle", over: "Too many", pass: "Gave up", skip: "Skipped" };

function throwRow(thrown) {
  const faces = thrown.dice.map((face, at) => {
    const picker = dieButton(face, () => correctThrow(thrown, at));
    picker.classList.toggle("left-behind", thrown.kept.length > 0 && !thrown.kept_positions.includes(at));
    return picker;
  });
  const repairs = quickRepairs(thrown, { onwards: true });
  return el(
    "div",
    { class: "row seen" },
    el("span", { class: "faces", role: "group", "aria-label": `${thrown.player}’s throw` }, faces),
    repairs.length > 0 && el("span", { class: "repairs" }, repairs),
  );
}

function row(turn, at, turns) {
  const remarks = [
    turn.outcome !== "open" && `total ${points(turn.total - (turn.taken_back ? turn.points : 0))}`,
    turn.stakes && `took over ${points(turn.inherited)}`,
    turn.taken_back && "lost to High Stakes",
    turn.penalty && `${points(turn.penalty)} off for the farkle`,
    turn.given_to && `${points(turn.points)} to ${turn.given_to}`,
  ];
  const result =
    OUTCOMES[turn.outcome] ?? (turn.outcome === "open" ? `${points(turn.points_with_best)} so far` : `+${points(turn.points)}`);
  return el(
    "li",
    {},
    el(
      "span",
      {},
      el("strong", {}, `${turn.number}. ${turn.player}`),
      " ",
      el("span", { class: "quiet" }, remarks.filter(Boolean).join(", ")),
    ),
    button(result, () => correctTurn(turn, turns[at - 1], turns[at + 1]), { class: turn.taken_back && "lost" }),
    turn.throws.map((thrown) => throwRow({ ...thrown, player: turn.player })),
  );
}

function bendRow({ entry, text }) {
  const takeBack = button("Take back", () => propose(`strike ${entry}`, "Take this back?"), { "aria-label": `Take back: ${text}` });
  return el("li", { class: "bend" }, el("em", {}, text), takeBack);
}

async function draw() {
  try {
    const { turns, bends, version } = await get(`${gameRoute}/turns`);
    if (version < currentView().version) return; // a newer one is on its way
    const rows = turns.map((...turn) => [row(...turn)]);
    const lines = [[], ...rows].flatMap((own, number) => [...own, ...bends.filter(({ after }) => after === number).map(bendRow)]);
    fill($("#turns"), lines.length ? lines.reverse() : el("li", {}, "Nobody has thrown yet."));
  } catch (error) {
    fill($("#turns"), el("li", { class: "error" }, explain(error)));
  }
}

function open() {
  fill($("#turns"));
  $("#sheet").showModal();
  draw();
}

$("#open-sheet").addEventListener("click", open);
onView((view, previous) => $("#sheet").open && view.version !== previous.version && draw());

// History's Correct leads here. Nothing plays itself until this sheet is closed.
if (location.hash === "#correct") {
  history.replaceState(null, "", location.pathname);
  $("#sheet").classList.add("correcting");
  $("#sheet").addEventListener("close", () => $("#sheet").classList.remove("correcting"));
  open();
}
