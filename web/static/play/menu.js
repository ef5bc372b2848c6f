// The menu, and the buttons that open dialogs.

import { $, $$, el, redraw } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { propose } from "./corrections.js";
import { belongTo, ownPlayer } from "./device.js";
import { note } from "./note.js";
import { sendMove } from "./taps.js";
import { gameRoute, onView } from "./view.js";

export async function rematch() {
  try {
    location.assign((await post(`${gameRoute}/rematch`)).page);
  } catch (error) {
    note(explain(error));
  }
}

for (const item of $$(".menu-buttons button")) item.addEventListener("click", () => $("#menu").close());
for (const item of $$("[data-opens]")) item.addEventListener("click", () => $(`#${item.dataset.opens}`).showModal());
for (const item of $$("[data-move]")) item.addEventListener("click", () => sendMove(item.dataset.move));
$("#abandon").addEventListener("click", () =>
  propose("abandon", "Abandon the game?", "Nobody wins, and the game stays in History."),
);
$("#rematch").addEventListener("click", rematch);
$("#seat").addEventListener("change", (event) => belongTo(event.target.value || null));

onView(({ players, status }) => {
  const option = ({ name, person }) => el("option", { value: person, selected: person === ownPlayer()?.person }, name);
  const people = [{ name: "Everyone", person: "" }, ...players.map(({ name, person }) => ({ name, person }))];
  redraw($("#seat"), people, () => people.map(option));
  for (const item of $$("[data-while]")) item.hidden = !item.dataset.while.includes(status);
});
