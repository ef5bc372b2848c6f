// Renaming, adding, removing and reordering players in the middle of a game.

import { $, $$, button, el, redraw } from "../common/dom.js";
import { explain, newKey, post } from "../common/server.js";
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
    el("input", { value: name, "aria-label": `Name of player ${place + 1}`, autocomplete: "off", onchange }),
    button("↑", () => shift(name, -1), { "aria-label": `Move ${name} earlier`, disabled: place === 0 }),
    button("↓", () => shift(name, 1), { "aria-label": `Move ${name} later`, disabled: place === players.length - 1 }),
    button("✕", () => propose(`remove ${quoted(name)}`, `Remove ${name}?`), {
      class: "danger",
      "aria-label": `Remove ${name}`,
      disabled: players.length < 2,
    }),
  );
}

$("#add-seat").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await change(`add ${quoted(event.target.elements.player.value)}`)) event.target.reset();
});
for (const known of $$("#known button")) known.addEventListener("click", () => change(`add ${quoted(known.value)}`));

onView(({ players }) => {
  const names = players.map(({ name }) => name);
  redraw($("#seat-list"), names, () => players.map(row));
  for (const known of $$("#known button")) known.hidden = names.includes(known.value);
});
