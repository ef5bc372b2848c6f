// Renaming, adding, removing and reordering players in the middle of a game.

import { $, $$, button, el, fill, redraw } from "../common/dom.js";
import { explain, newKey, post } from "../common/server.js";
import { say } from "../common/words.js";
import { propose } from "./confirm.js";
import { currentView, gameRoute, onView, quoted, showView } from "./view.js";

/** Sent with no version, since these name whom they are about, and a throw meanwhile does not change their meaning. */
async function change(move) {
  try {
    showView(await post(`${gameRoute}/moves`, { move, key: newKey() }));
    $("#seats .error").textContent = "";
    return true;
  } catch (error) {
    $("#seats .error").textContent = explain(error);
    return false;
  }
}

/** A latecomer is offered the lowest total as a start. */
async function add(name) {
  const lowest = Math.min(...currentView().players.map(({ total }) => total));
  const seats = currentView().players.map(({ seat }) => seat);
  if (!(await change(`add ${quoted(name)}`))) return false;
  const added = currentView().players.find(({ seat }) => !seats.includes(seat));
  const start = () => {
    fill($("#head-start"));
    change(`adjust ${quoted(added.name)}, ${lowest}`);
  };
  const label = say("Start {name} on {total}, the lowest total", { name: added?.name, total: lowest });
  fill($("#head-start"), lowest > 0 && added?.total === 0 && button(label, start, { class: "primary grow" }));
  return true;
}

function shift(name, step) {
  const names = currentView().players.map((player) => player.name);
  const from = names.indexOf(name);
  names.splice(from + step, 0, ...names.splice(from, 1));
  change(`order ${names.map(quoted).join(", ")}`);
}

function row({ name }, place, players) {
  async function onchange({ target }) {
    if (!(await change(`rename ${quoted(name)}, ${quoted(target.value)}`))) target.value = name;
  }
  return el(
    "li",
    {},
    el("input", { value: name, "aria-label": say("Name of player {number}", { number: place + 1 }), autocomplete: "off", onchange }),
    button("↑", () => shift(name, -1), { "aria-label": say("Move {name} earlier", { name }), disabled: place === 0 }),
    button("↓", () => shift(name, 1), { "aria-label": say("Move {name} later", { name }), disabled: place === players.length - 1 }),
    button("✕", () => propose(`remove ${quoted(name)}`, say("Remove {name}?", { name })), {
      class: "danger",
      "aria-label": say("Remove {name}", { name }),
      disabled: players.length < 2,
    }),
  );
}

$("#add-seat").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await add(event.target.elements.player.value)) event.target.reset();
});
for (const known of $$("#known button")) known.addEventListener("click", () => add(known.value));

$("#seats").addEventListener("close", () => fill($("#head-start")));

onView(({ players }) => {
  const names = players.map(({ name }) => name);
  redraw($("#seat-list"), names, () => players.map(row));
  for (const known of $$("#known button")) known.hidden = names.includes(known.value);
});
