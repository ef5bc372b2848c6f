// Who plays, in what order, and who starts.

import { $, button, el, fill } from "../common/dom.js";
import { post } from "../common/server.js";
import { keep, kept } from "./kept.js";
import { offerLastPlayed } from "./rules.js";

const { known, most } = JSON.parse($("#setup-data").textContent);
const same = (one, other) => one.toLowerCase() === other.toLowerCase();

let names = [];
let picked = null; // who someone said should start
let due = null; // whose turn it is to start, going by these people's last game
let askingWhoIsDue = Promise.resolve();

const starter = () => [picked, due, names[0]].find((name) => names.includes(name));

function draw() {
  const row = (name) =>
    el(
      "li",
      {},
      el("strong", {}, name),
      button("Starts", () => pick(name), { "aria-pressed": name === starter(), "aria-label": `${name} starts` }),
      button("✕", () => change(names.filter((other) => other !== name)), {
        class: "plain",
        "aria-label": `Remove ${name}`,
      }),
    );
  fill($("#players"), names.map(row));
  const absent = known.filter((name) => !names.some((other) => same(name, other)));
  fill(
    $("#known"),
    absent.map((name) => button(`+ ${name}`, () => add(name), { "aria-label": `Add ${name}` })),
  );
}

function pick(name) {
  picked = name;
  draw();
}

function change(players) {
  names = players;
  due = null;
  keep("players", names);
  draw();
  document.dispatchEvent(new CustomEvent("farkle:players", { detail: [...names] }));
  if (names.length < 2) return;
  askingWhoIsDue = post("/_/first-player", { players }).then(
    (reply) => {
      if (names !== players) return;
      offerLastPlayed(reply.rules);
      due = names.find((name) => same(name, reply.name));
      if (due !== names[0]) draw();
    },
    () => {}, // the first listed starts
  );
}

function add(name) {
  let problem = "";
  if (names.some((other) => same(name, other)))
    problem = `${name} is playing already. Give each player a different name.`;
  else if (names.length >= most) problem = `A game takes up to ${most} players.`;
  else change([...names, name]);
  $("#name-error").textContent = problem;
  return !problem;
}

/** False if the name was refused. */
export function addTypedName() {
  const name = $("#name").value.trim().replace(/\s+/g, " ");
  if (name && !add(name)) return false;
  $("#name").value = "";
  return true;
}

export async function playersInOrder() {
  await askingWhoIsDue;
  const first = names.indexOf(starter());
  return [...names.slice(first), ...names.slice(0, first)];
}

$("#add").addEventListener("click", () => {
  addTypedName();
  $("#name").focus();
});
$("#name").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.value) return;
  event.preventDefault();
  addTypedName();
});
document.addEventListener("farkle:add-player", (event) => add(event.detail));
change(kept("players") ?? []);
