// Seats without real dice: virtual dice, computers, and people who are away.

import { $, button, el, redraw } from "../common/dom.js";
import { say, sayCount } from "../common/words.js";
import { diceDue, isComputer } from "./draft.js";
import { note } from "./note.js";
import { line, onEntry } from "./taps.js";
import { currentView, gameRoute, onView, quoted, showView } from "./view.js";
import { explain, newKey, post } from "../common/server.js";

const isPerson = (player) => !isComputer(player);

const thrower = $("#virtual-throw");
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
    toggle(say("Away"), away, `${away ? "back" : "away"} ${quoted(name)}`),
    toggle(say("Virtual dice"), plays === "virtual", `plays ${quoted(name)}, ${plays === "virtual" ? "real" : "virtual"}`),
  ];
  return el("li", { class: "row" }, el("b", { class: "grow" }, name), el("span", { class: "row" }, toggles));
}

function unattended(up, away) {
  const words = up && (!isPerson(up) ? say("{name} is playing…", up) : up.away && say("The computer is playing for {name}…", up));
  return [
    words && el("span", {}, words),
    away.map((name) => button(say("{name} is back", { name }), () => change(`back ${quoted(name)}`))),
  ];
}

thrower.addEventListener("click", throwDice);
onEntry(() => throwWaits && throwDice());

onView((view) => {
  const playing = view.status === "playing" && !view.waits_for;
  const up = playing ? view.players.find(({ current }) => current) : null;
  const automatic = Boolean(up && (up.away || !isPerson(up)));
  const people = view.players.filter(isPerson).map(({ name, plays, away }) => ({ name, plays, away }));
  const away = playing ? people.filter((person) => person.away).map(({ name }) => name) : [];

  thrower.hidden = automatic || up?.plays !== "virtual";
  thrower.textContent = sayCount("Throw {count} die", "Throw {count} dice", diceDue(view));
  $("#unattended").hidden = !automatic && !away.length;
  redraw($("#unattended"), [automatic && up.name, away], () => unattended(up, away));
  redraw($("#who-plays ul"), people, () => people.map(seatRow));
});
