// @ts-check
// Adding or correcting a game from a notebook.

import { $, $$, button, el, fill } from "../common/dom.js";
import { explain, newKey, post } from "../common/server.js";
import { list, say, sayCount } from "../common/words.js";

/** @typedef {{ name: string, points: string, team: number | null }} Player */
/** @typedef {{ winners?: string[], sure?: boolean }} Answers */

const FEWEST_FOR_TEAMS = 3;
const form = $("#past-game");
/** @type {{ players: Player[], winners: string[] }} */
const filled = JSON.parse($("#filled").textContent);
const key = newKey();

const byTurns = () => form.elements.way.value === "turns";
const inTeams = () => form.elements.teams.checked;
/** @type {() => HTMLInputElement[][]} */
const rows = () => $$("#scores li").map((row) => $$("input, select", row));
const players = () =>
  rows()
    .map((row) => row.map(({ value }) => value.trim()))
    .filter(([name, points]) => name || points);

function draw() {
  $("#turns-help").hidden = !byTurns();
  $("#scores").classList.toggle("by-turns", byTurns());
  rows().forEach(([name, points, team], place) => {
    const number = place + 1;
    name.setAttribute("aria-label", say("Name of player {number}", { number }));
    team.setAttribute("aria-label", say("Team of player {number}", { number }));
    points.setAttribute(
      "aria-label",
      byTurns() ? say("Turns of player {number}", { number }) : say("Total of player {number}", { number }),
    );
    points.placeholder = byTurns() ? "350 0 1000" : say("Total");
    points.inputMode = byTurns() ? "text" : "numeric";
    team.hidden = !inTeams();
  });
  $("#another").hidden = rows().length >= Number(form.dataset.most);
  $("#in-teams").hidden = rows().length < FEWEST_FOR_TEAMS && !inTeams();
}

/** @param {Partial<Player>} player */
function addRow({ name = "", points = "", team = null } = {}) {
  $("#scores").append($("#score").content.cloneNode(true));
  const values = [name, points, team ?? (rows().length - 1) % 2];
  rows()[rows().length - 1].forEach((field, place) => (field.value = String(values[place])));
  draw();
}

/** @type {(words?: string, ...answers: HTMLElement[]) => void} */
function ask(words, ...answers) {
  fill($("#question"), words && el("p", { class: "error" }, words), answers);
  $("#save").hidden = answers.length > 0;
  answers[0]?.focus();
}

/** @type {(level: string[][], answers: Answers) => void} */
function askWhoWon(level, answers) {
  /** @type {(label: string, winners: string[]) => HTMLElement} */
  const answer = (label, winners) => button(label, () => save({ ...answers, winners }));
  ask(
    say("The totals are level. Who won?"),
    ...level.map((side) => answer(sayCount("{names} won", "{names} won", side.length, { names: list(side) }), side)),
    answer(say("They shared the win"), level.flat()),
  );
}

const scores = () => JSON.stringify([players(), inTeams()]);

/** @param {Answers} answers */
async function save(answers) {
  const { date, rules, note } = Object.fromEntries(new FormData(form));
  const body = {
    ...{ date, rules, note, key, like: form.dataset.like, by_turns: byTurns() },
    players: players().map(([name, points]) => [name, points]),
    teams: inTeams() ? players().map(([, , team]) => Number(team)) : [],
    winners: scores() === scoresAtFirst ? filled.winners : [],
    ...answers,
  };
  try {
    const reply = await post(form.dataset.to, body);
    if (reply.level) askWhoWon(reply.level, answers);
    else if (reply.twin) {
      const again = button(say("Add it as a second game"), () => save({ ...answers, sure: true }));
      ask(
        reply.twin,
        button(say("Do not add it"), () => ask()),
        again,
      );
    } else location.assign(reply.page);
  } catch (error) {
    ask(explain(error));
  }
}

form.addEventListener("input", () => {
  ask();
  draw();
});
form.addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  save({});
});
$("#another").addEventListener("click", () => {
  addRow();
  $("#scores li:last-child input").focus();
});

const teams = [...new Set(filled.players.map(({ team }) => team))];
form.elements.teams.checked = filled.players.some(({ team }) => team !== null);
for (const player of filled.players) addRow({ ...player, team: inTeams() ? teams.indexOf(player.team) : null });
while (rows().length < 2) addRow();
const scoresAtFirst = scores();
if (filled.players[0]?.points === "") rows()[0][1].focus();
