// @ts-check
// The menu, the ways to finish a game, and the rematch.

import { $, $$, el, redraw } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { list, say } from "../common/words.js";
import { ask, closeDialogs, propose } from "./confirm.js";
import { belongTo, ownPlayer } from "./device.js";
import { note } from "./note.js";
import { sendMove } from "./taps.js";
import { currentView, gameRoute, onView, table } from "./view.js";

async function startRematch() {
  try {
    location.assign((await post(`${gameRoute}/rematch`)).page);
  } catch (error) {
    note(explain(error));
  }
}

export function rematch() {
  const { place, status, rules } = currentView();
  const isUnderWay = place ? ["playing", "paused"].includes(status) : table.under_way;
  if (!isUnderWay) return startRematch();
  const words = [
    place
      ? say("This game is not over. It waits in History, to finish later.")
      : say("Another game is being played. It waits in History, to finish later."),
    rules.changed.length ? say("A rematch keeps what was changed: {rules}.", { rules: list(rules.changed) }) : "",
  ];
  ask(say("Start a rematch now?"), el("p", {}, words.join(" ")), { [say("Start the rematch")]: startRematch });
}

function endNow() {
  const { turn, current } = currentView();
  const values = { name: current ?? "", points: turn.points_with_best };
  const remark = values.points ? say("{name}’s {points} are not banked, and do not count.", values) : "";
  propose("end", say("End the game now?"), { remark });
}

for (const item of $$(".menu-buttons button")) item.addEventListener("click", closeDialogs);
for (const item of $$("[data-opens]")) item.addEventListener("click", () => $(`#${item.dataset.opens}`).showModal());
for (const item of $$("[data-move]")) item.addEventListener("click", () => sendMove(item.dataset.move));
$("#end-now").addEventListener("click", endNow);
$("#rematch").addEventListener("click", rematch);
$("#seat").addEventListener("change", () => belongTo($("#seat").value || null));

onView(({ players, status }) => {
  const people = [{ name: say("Everyone"), person: "" }, ...players.map(({ name, person }) => ({ name, person }))];
  redraw($("#seat"), people, () =>
    people.map(({ name, person }) => el("option", { value: person, selected: person === ownPlayer()?.person }, name)),
  );
  for (const item of $$("[data-while]")) item.hidden = !item.dataset.while.includes(status);
});
