// Computer opponents, virtual dice and the timer, on the set-up page.

import { $, $$, el, fill } from "../common/dom.js";
import { keep, kept } from "./kept.js";

const computers = new Map(kept("computers")); // name -> strength
const virtual = new Set(kept("virtual"));
let names = kept("players") ?? [];

function addComputer(strength) {
  const plain = `${strength[0].toUpperCase()}${strength.slice(1)} Bot`;
  const isTaken = (name) => names.some((other) => other.toLowerCase() === name.toLowerCase());
  let name = plain;
  for (let number = 2; isTaken(name); number += 1) name = `${plain} ${number}`;
  computers.set(name, strength);
  keep("computers", [...computers]);
  document.dispatchEvent(new CustomEvent("farkle:add-player", { detail: name }));
}

function drawPeople() {
  const choice = (name) => {
    const onchange = ({ target }) => (target.checked ? virtual.add(name) : virtual.delete(name));
    return el(
      "label",
      { class: "check" },
      el("input", { type: "checkbox", checked: virtual.has(name), onchange }),
      el("bdi", {}, name),
    );
  };
  const people = names.filter((name) => !computers.has(name));
  fill(
    $("#virtual-seats"),
    people.length ? people.map(choice) : el("span", { class: "quiet" }, "Add the players first."),
  );
}

for (const adder of $$("[data-strength]")) adder.addEventListener("click", () => addComputer(adder.dataset.strength));

document.addEventListener("farkle:players", ({ detail }) => {
  names = detail;
  for (const name of computers.keys()) if (!names.includes(name)) computers.delete(name);
  drawPeople();
});

document.addEventListener("farkle:setup", ({ detail: game }) => {
  game.players = game.players.map((name) => ({
    name,
    plays: computers.get(name) ?? (virtual.has(name) ? "virtual" : "real"),
  }));
  game.settings.timer_seconds = Number($("#timer-seconds").value);
  keep("virtual", [...virtual]);
  keep("timer", $("#timer-seconds").value);
});
$("#timer-seconds").value = kept("timer") ?? "0";

drawPeople();
