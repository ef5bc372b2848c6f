// Adding a game from a notebook.
import { $, $$, el, redraw } from "../common/dom.js";
import { explain, post } from "../common/server.js";

const form = $("#past-game");
const byTurns = () => form.elements.way.value === "turns";
const filled = () =>
  $$("#scores li")
    .map((row) => $$("input", row).map(({ value }) => value.trim()))
    .filter(([name, points]) => name || points);

function draw() {
  $("#turns-help").hidden = !byTurns();
  $("#scores").classList.toggle("by-turns", byTurns());
  $$("#scores li").forEach((row, place) => {
    const [name, points] = $$("input", row);
    name.setAttribute("aria-label", `Name of player ${place + 1}`);
    points.setAttribute("aria-label", `${byTurns() ? "Turns" : "Total"} of player ${place + 1}`);
    Object.assign(points, { placeholder: byTurns() ? "350 0 1,000" : "Total", inputMode: byTurns() ? "text" : "numeric" });
  });
  $("#another").hidden = $$("#scores li").length >= Number(form.dataset.most);
  const totals = filled().map(([name, points]) => [name, Number(points.replace(/[^\d-]/g, ""))]);
  const level = totals.filter(([, total]) => total && total === Math.max(...totals.map((each) => each[1])));
  $("#tie").hidden = byTurns() || level.length < 2;
  redraw(form.elements.winner, level, () => [
    el("option", { value: "" }, "Choose"),
    level.map(([name]) => el("option", { value: name }, name)),
  ]);
}

function addRow() {
  $("#scores").append($("#score").content.cloneNode(true));
  draw();
}

form.addEventListener("input", draw);
$("#another").addEventListener("click", () => {
  addRow();
  $("#scores li:last-child input").focus();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { date, rules, winner } = Object.fromEntries(new FormData(form));
  const body = { date, rules, players: filled(), by_turns: byTurns(), winner: $("#tie").hidden ? "" : winner };
  try {
    location.assign((await post("/_/history/games", body)).page);
  } catch (error) {
    $(".error", form).textContent = explain(error);
  }
});
addRow();
addRow();
