// Seats without real dice: virtual dice, computers, and people who are away.

import { $, button, diceCount, el, redraw } from "../common/dom.js";
import { diceDue, isComputer } from "./entry.js";
import { note } from "./note.js";
import { line, onEntry } from "./taps.js";
import { currentView, gameRoute, onView, quoted, showView } from "./view.js";
import { explain, newKey, post } from "../common/server.js";

const isPerson = (player) => !isComputer(player);

const thrower = button("Throw", () => throwDice(), { id: "virtual-throw", class: "primary", hidden: true });
let throwing = false;
let throwWaits = false;

/** Sent with no version, since the stand-in is moving all the while. */
async function change(move, complain = note) {
  try {
    showView(await post(`${gameRoute}/moves`, { move, key: newKey() }));
  } catch (error) {
    complain(explain(error));
  }
}

async function throwDice() {
  // A keep that was tapped a moment ago decides how many dice are thrown.
  throwWaits = Boolean(line.request || line.waiting.length);
  if (throwing || throwWaits || thrower.hidden) return;
  throwing = true;
  try {
    showView(await post(`${gameRoute}/throw`, { version: currentView().version }));
  } catch (error) {
    note(explain(error));
  } finally {
    throwing = false;
  }
}

function seatRow({ name, plays, away }) {
  const complain = (text) => ($("#who-plays .error").textContent = text);
  const toggle = (label, on, move) =>
    button(label, () => change(move, complain), { "aria-pressed": on, "aria-label": `${name}: ${label}` });
  const toggles = [
    toggle("Away", away, `${away ? "back" : "away"} ${quoted(name)}`),
    toggle("Virtual dice", plays === "virtual", `plays ${quoted(name)}, ${plays === "virtual" ? "real" : "virtual"}`),
  ];
  return el("li", { class: "row" }, el("b", { class: "grow" }, name), el("span", { class: "row" }, toggles));
}

function unattended(up, away) {
  const words = up && (!isPerson(up) ? `${up.name} is playing…` : up.away && `The stand-in is playing for ${up.name}…`);
  return [
    words && el("span", {}, words),
    away.map((name) => button(`${name} is back`, () => change(`back ${quoted(name)}`))),
  ];
}

$("#pad .actions").append(thrower);
onEntry(() => throwWaits && throwDice());

onView((view) => {
  const playing = view.status === "playing" && !view.waits_for;
  const up = playing ? view.players.find(({ current }) => current) : null;
  const automatic = Boolean(up && (up.away || !isPerson(up)));
  const people = view.players.filter(isPerson).map(({ name, plays, away }) => ({ name, plays, away }));
  const away = playing ? people.filter((person) => person.away).map(({ name }) => name) : [];

  thrower.hidden = automatic || up?.plays !== "virtual";
  thrower.textContent = `Throw ${diceCount(diceDue(view))}`;
  $("#pad").classList.toggle("automatic", automatic);
  $("#pad").classList.toggle("virtual", !thrower.hidden);
  $("#unattended").hidden = !automatic && !away.length;
  redraw($("#unattended"), [automatic && up.name, away], () => unattended(up, away));
  redraw($("#who-plays ul"), people, () => people.map(seatRow));
});
