// The score sheet: every turn, newest first, each a way in to correcting it.

import { $, button, dice, el, fill, points } from "../common/dom.js";
import { explain, get } from "../common/server.js";
import { correctThrow, correctTurn } from "./corrections.js";
import { quickRepairs } from "./repairs.js";
import { gameRoute, onView } from "./view.js";

const OUTCOMES = { farkle: "Farkle", pass: "Gave up", skip: "Skipped" };

function throwButton(thrown, player) {
  const faces = dice(thrown.dice);
  [...faces.children].forEach((face, at) =>
    face.classList.toggle("left-behind", thrown.kept.length > 0 && !thrown.kept_positions.includes(at)),
  );
  const open = button(faces, () => correctThrow({ ...thrown, player }));
  const repairs = quickRepairs({ ...thrown, player }, { onwards: true });
  return repairs.length ? el("div", { class: "row seen" }, open, el("span", { class: "repairs" }, repairs)) : open;
}

function row(turn) {
  const remarks = [
    turn.outcome !== "open" && `total ${points(turn.total)}`,
    turn.stakes && `took over ${points(turn.inherited)}`,
    turn.taken_back && "lost to High Stakes",
    turn.penalty && `${points(turn.penalty)} off for three farkles`,
  ];
  const result =
    OUTCOMES[turn.outcome] ?? (turn.outcome === "open" ? `${points(turn.points)} so far` : `+${points(turn.points)}`);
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
    button(result, () => correctTurn(turn)),
    el(
      "div",
      { class: "row" },
      turn.throws.map((thrown) => throwButton(thrown, turn.player)),
    ),
  );
}

async function draw() {
  try {
    const { turns } = await get(`${gameRoute}/turns`);
    fill($("#turns"), turns.length ? turns.reverse().map(row) : el("li", {}, "Nobody has thrown yet."));
  } catch (error) {
    fill($("#turns"), el("li", { class: "error" }, explain(error)));
  }
}

$("#open-sheet").addEventListener("click", () => {
  fill($("#turns"));
  $("#sheet").showModal();
  draw();
});
onView((view, previous) => $("#sheet").open && view.version !== previous.version && draw());
