// @ts-check
// Who plays, in what order and teams, and with what dice. The first on the list starts.

import { $, $$, button, el, fill } from "../common/dom.js";
import { post } from "../common/server.js";
import { byName, isolated, list, say, sayCount } from "../common/words.js";
import { given, keep, kept } from "./data.js";
import { offerLastPlayed } from "./rules.js";

/** @typedef {{ name: string, plays: string }} Seat `plays` is "real", "virtual", or a computer's strength. */

/** @type {Record<string, string>} */
const COMPUTER_NAMES = { easy: say("Easy Bot"), steady: say("Steady Bot"), coach: say("Coach Bot") };
const SMALLEST_TEAM = 2;

/** @type {{ seats: Seat[], arranged: boolean, teams: number }} */
const table = kept("table") ?? { seats: [], arranged: false, teams: 0 };
/** Whose turn it is to start, going by these people's last game. It counts until someone arranges the list. */
let due = "";
let askingWhoIsDue = Promise.resolve();

/** @type {(one: string, other: string) => boolean} */
const same = (one, other) => one.toLowerCase() === other.toLowerCase();
/** @param {string} name */
const isSeated = (name) => table.seats.some((seat) => same(seat.name, name));
const mostTeams = () => Math.floor(table.seats.length / SMALLEST_TEAM);

function inOrder() {
  const first = table.arranged ? 0 : table.seats.findIndex((seat) => same(seat.name, due));
  return first > 0 ? [...table.seats.slice(first), ...table.seats.slice(0, first)] : [...table.seats];
}

/**
 * Partners sit alternately, so a player's place gives their team.
 * @param {number} place
 */
const teamAt = (place) => (table.teams ? place % table.teams : null);

/** @param {Seat[]} seats */
function arrange(seats) {
  Object.assign(table, { seats, arranged: true });
  draw();
}

/**
 * The first player goes to the end, which passes the start on and keeps the seating.
 * @param {number} place
 */
function move(place) {
  const seats = inOrder();
  const [seat] = seats.splice(place, 1);
  const to = place ? place - 1 : seats.length;
  seats.splice(to, 0, seat);
  arrange(seats);
  $$("#players .move")[to].focus();
}

/** @type {(seat: Seat, place: number) => HTMLElement} */
function playerRow(seat, place) {
  const { name } = seat;
  const team = teamAt(place);
  const several = table.seats.length > 1;
  const moving = place ? say("Move {name} up", { name }) : say("Move {name} to the end", { name });
  const leave = () => reseat(table.seats.filter((other) => other !== seat));
  return el(
    "li",
    {},
    el(
      "span",
      { class: "who" },
      el("strong", {}, el("bdi", {}, name)),
      several && !place && el("small", { class: "tag starts" }, say("Goes first")),
      team !== null && el("small", { class: "tag" }, say("Team {number}", { number: team + 1 })),
    ),
    several && button(place ? "↑" : "↓", () => move(place), { class: "move", "aria-label": moving, title: moving }),
    button("✕", leave, { class: "plain", "aria-label": say("Remove {name}", { name }) }),
  );
}

function drawTeams() {
  const counts = Array.from({ length: mostTeams() + 1 }, (_, count) => count).filter((count) => count !== 1);
  /** @param {number} count */
  const wording = (count) => (count ? sayCount("{count} team", "{count} teams", count) : say("No teams"));
  $("#teams").hidden = counts.length < 2;
  fill(
    $("#team-count"),
    counts.map((count) => el("option", { value: count, selected: count === table.teams }, wording(count))),
  );
  const names = inOrder().map((seat) => seat.name);
  const teams = Array.from({ length: table.teams }, (_, team) => names.filter((_, place) => teamAt(place) === team));
  fill(
    $("#partners"),
    teams.map((partners) => el("li", {}, list(partners))),
  );
  $("#teams-hint").hidden = !table.teams;
}

function drawVirtualDice() {
  /** @param {Seat} seat */
  const choice = (seat) => {
    const onchange = () => {
      seat.plays = seat.plays === "virtual" ? "real" : "virtual";
      keep("table", table);
    };
    const box = el("input", { type: "checkbox", checked: seat.plays === "virtual", onchange });
    return el("label", { class: "check" }, box, el("bdi", {}, seat.name));
  };
  const people = table.seats.filter((seat) => !(seat.plays in COMPUTER_NAMES));
  const nobody = el("span", { class: "quiet" }, say("Add the players first."));
  fill($("#virtual-seats"), people.length ? people.map(choice) : nobody);
}

function draw() {
  keep("table", table);
  fill($("#players"), inOrder().map(playerRow));
  const absent = given.known.filter((name) => !isSeated(name)).sort(byName);
  fill(
    $("#known"),
    absent.map((name) => button(`+ ${isolated(name)}`, () => add(name), { "aria-label": say("Add {name}", { name }) })),
  );
  drawTeams();
  drawVirtualDice();
}

/** @param {Seat[]} seats */
function reseat(seats) {
  table.seats = seats;
  if (table.teams > mostTeams()) table.teams = mostTeams() > 1 ? mostTeams() : 0;
  due = "";
  $("#setup-error").textContent = "";
  draw();
  if (seats.length < 2) return;
  askingWhoIsDue = post("/_/first-player", { players: seats.map((seat) => seat.name) }).then(
    (reply) => {
      if (table.seats !== seats) return;
      offerLastPlayed(reply.rules);
      due = reply.name;
      if (inOrder()[0] !== seats[0]) draw();
    },
    () => {}, // the first listed starts
  );
}

/**
 * False if the name was refused.
 * @param {string} name
 */
function add(name, plays = "real") {
  let problem = "";
  if (isSeated(name)) problem = say("{name} is playing already. Give each player a different name.", { name });
  else if (table.seats.length >= given.most) problem = say("A game takes up to {most} players.", { most: given.most });
  else reseat([...table.seats, { name, plays }]);
  $("#name-error").textContent = problem;
  return !problem;
}

/** @param {string} strength */
function addComputer(strength) {
  let name = COMPUTER_NAMES[strength];
  for (let number = 2; isSeated(name); number += 1) name = `${COMPUTER_NAMES[strength]} ${number}`;
  add(name, strength);
}

/** False if the name was refused. */
export function addTypedName() {
  const name = $("#name").value.trim().replace(/\s+/g, " ");
  if (name && !add(name)) return false;
  $("#name").value = "";
  return true;
}

/** @returns {Promise<import("./data.js").Player[]>} */
export async function chosenPlayers() {
  await askingWhoIsDue;
  return inOrder().map((seat, place) => ({ ...seat, team: teamAt(place) }));
}

$("#add").addEventListener("click", () => {
  addTypedName();
  $("#name").focus();
});
$("#name").addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.isComposing || !$("#name").value) return;
  event.preventDefault();
  addTypedName();
});
$("#team-count").addEventListener("change", () => {
  table.teams = Number($("#team-count").value);
  arrange(inOrder());
});
for (const adder of $$("[data-strength]")) adder.addEventListener("click", () => addComputer(adder.dataset.strength));
reseat(table.seats);
