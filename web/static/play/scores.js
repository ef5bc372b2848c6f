// @ts-check
// The scoreboard: a row to each player, or to each team.

import { $, el, points, redraw } from "../common/dom.js";
import { say } from "../common/words.js";
import { onView } from "./view.js";

/** @import { Player, View } from "./types.js" */
/** @typedef {{ members: Player[], total: number }} Side */

const LONG_NAME = 11;

/** @type {(view: View) => Side[]} */
const sidesOf = ({ players, teams }) =>
  teams?.map((team) => ({ members: players.filter(({ name }) => team.players.includes(name)), total: team.total })) ??
  players.map((player) => ({ members: [player], total: player.total }));

/** @type {(side: Side, view: View) => [text: string, matters: boolean]} What matters is shown even where room is short. */
function standing({ members }, { winners, status, last_round: lastRound, rules }) {
  const [{ name, needs, opened, leads }] = members;
  if (status === "finished") return [winners.includes(name) ? say("wins") : "", false];
  if (members.every(({ away }) => away)) return [say("away"), true];
  if (lastRound && !members.some((each) => each.current || lastRound.to_play.includes(each.name)))
    return [leads ? say("leads") : say("has finished"), false];
  if (!opened && rules.options.opening) return [say("{points} to open", { points: rules.options.opening }), true];
  return [say("needs {points}", { points: needs }), false];
}

/** @type {(side: Side, view: View) => HTMLElement} */
function row(side, view) {
  const { members, total } = side;
  const hasWon = view.winners.includes(members[0].name);
  const isUp = members.some(({ current }) => current);
  const [words, matters] = standing(side, view);
  const names = members.map(({ name, current }, at) => [at > 0 && " & ", el("bdi", { class: current && "up" }, name)]);
  const isLong = members.map(({ name }) => name).join(" & ").length > LONG_NAME;
  const crowned = view.winners.length ? hasWon : members[0].leads;
  const element = el(
    "li",
    { class: hasWon ? "winner" : isUp && "current", "aria-current": isUp || null, "data-colour": members[0].colour },
    el("span", { class: isLong ? "name long" : "name" }, names),
    el("span", { class: matters ? "needs matters" : "needs" }, words),
    crowned && el("span", { class: "leader", role: "img", "aria-label": say("leads") }, "★"),
    el("span", { class: "total" }, points(total)),
  );
  element.style.setProperty("--done", Math.min(1, Math.max(0, total / view.rules.options.target)));
  return element;
}

onView((view) => {
  const { players, winners, status, last_round: lastRound, rules, round } = view;
  const sides = sidesOf(view);
  $("#scores").style.setProperty("--rows", sides.length);
  $("#scores").style.setProperty("--digits", Math.max(6, ...sides.map(({ total }) => points(total).length)));
  redraw($("#scores"), [players, winners, status, lastRound, rules], () => sides.map((side) => row(side, view)));
  $("#round").textContent = say("Round {round}", { round });
  $("#target").textContent = say("to {points}", { points: rules.options.target });
});
