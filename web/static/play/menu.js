// The menu, and the buttons that open dialogs.

import { $, $$, button, el, redraw } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { ask, propose } from "./confirm.js";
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
  const { place, status } = currentView();
  const isUnderWay = place ? ["playing", "paused"].includes(status) : table.under_way;
  if (!isUnderWay) return startRematch();
  const lines = [`${place ? "This game" : "The game at the table"} is not over. It waits in History, to finish later.`];
  ask("Start a rematch now?", lines, button("Start the rematch", startRematch));
}

for (const item of $$(".menu-buttons button")) item.addEventListener("click", () => $("#menu").close());
for (const item of $$("[data-opens]")) item.addEventListener("click", () => $(`#${item.dataset.opens}`).showModal());
for (const item of $$("[data-move]")) item.addEventListener("click", () => sendMove(item.dataset.move));
$("#abandon").addEventListener("click", () =>
  propose("abandon", "Abandon the game?", { remark: "Nobody wins, and the game stays in History." }),
);
$("#rematch").addEventListener("click", rematch);
$("#seat").addEventListener("change", (event) => belongTo(event.target.value || null));

onView(({ players, status }) => {
  const option = ({ name, person }) => el("option", { value: person, selected: person === ownPlayer()?.person }, name);
  const people = [{ name: "Everyone", person: "" }, ...players.map(({ name, person }) => ({ name, person }))];
  redraw($("#seat"), people, () => people.map(option));
  for (const item of $$("[data-while]")) item.hidden = !item.dataset.while.includes(status);
});
