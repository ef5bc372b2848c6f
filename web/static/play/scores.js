// Each player's total, and what it needs to win.

import { $, el, points, redraw } from "../common/dom.js";
import { onView } from "./view.js";

const LONG_NAME = 8;

function standing(player, view) {
  if (view.winner) return player.name === view.winner ? "wins" : "";
  if (player.away) return "away";
  if (view.last_round?.leader === player.name) return "leads";
  if (view.last_round && !player.current && !view.last_round.to_play.includes(player.name)) return "finished";
  return `needs ${points(player.needs)}`;
}

function row(player, view) {
  const progress = el("i");
  progress.style.width = `${Math.min(100, Math.max(0, (100 * player.total) / view.rules.options.target))}%`;
  const current = player.current && !view.winner;
  return el(
    "li",
    { class: player.name === view.winner ? "winner" : current && "current", "aria-current": current || null },
    el("bdi", { class: player.name.length > LONG_NAME ? "name long" : "name", title: player.name }, player.name),
    el("span", { class: "total" }, points(player.total)),
    el("span", { class: "race" }, progress),
    el("span", { class: "needs" }, standing(player, view)),
  );
}

onView((view, previous) => {
  const list = $("#scores");
  redraw(list, [view.players, view.winner, view.last_round], () => view.players.map((player) => row(player, view)));
  const lit = $(".current, .winner", list);
  if (lit && view.current !== previous?.current) {
    list.scrollTo(
      lit.offsetLeft - (list.clientWidth - lit.offsetWidth) / 2,
      lit.offsetTop - (list.clientHeight - lit.offsetHeight) / 2,
    );
  }
});
