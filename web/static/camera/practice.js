// Practice throws. They score nothing because no game is scoring, so a game that is on must be paused for them.

import { $, die, el, fill } from "../common/dom.js";
import { explain, newKey, post } from "../common/server.js";
import { say, sayCount } from "../common/words.js";
import { offerPhoto } from "./photo.js";
import { noteReds } from "./reds.js";
import { hasPicture, setText } from "./state.js";

let news;
let lastNumber;

const complain = (error) => ($("#practice-error").textContent = explain(error));

function verdict({ kind, sure, dice }) {
  if (kind === "missed") return say("They were picked up before they could be read. Let them lie a moment.");
  return sure
    ? sayCount("The camera is sure of this die.", "The camera is sure of these {count} dice.", dice.length)
    : say("The camera is not sure of these dice. In a game, the table would ask.");
}

function showThrow(thrown, scored) {
  $("#practice-error").textContent = "";
  const dice = thrown.dice.map((each) => el("span", { class: each.doubtful && "doubtful" }, die(each.die)));
  const words = scored ? say("The throw counts in the game.") : say("Nothing was scored.");
  fill($("#practice"), el("div", { class: "dice" }, dice), el("p", {}, verdict(thrown), " ", words));
}

function showScoring({ game }) {
  $("#scoring").hidden = !(game?.scoring || game?.status === "paused") || !hasPicture(news);
  setText(
    $("#scoring span"),
    game?.scoring ? say("A game is on, so throws are scored.") : say("The game is paused, so throws are practice."),
  );
  setText($("#scoring button"), game?.scoring ? say("Pause it, and practise") : say("Resume the game"));
}

$("#scoring button").addEventListener("click", () => {
  const move = news.game.scoring ? "pause" : "resume";
  post(`/api/games/${news.game.id}/moves`, { move, key: newKey() }).catch(complain);
});
$("#read-now").addEventListener("click", () => post("/_/camera/read-now").catch(complain));
offerPhoto(
  "/_/camera/photo",
  (thrown) => {
    showThrow(thrown, false);
    noteReds(thrown.dice);
  },
  complain,
);

export function showPractice(latest) {
  news = latest;
  const number = news.throw?.number ?? 0;
  if (number && lastNumber !== undefined && number !== lastNumber) showThrow(news.throw, news.throw.scored);
  lastNumber = number;
  $("#read-now").hidden = !hasPicture(news);
  showScoring(news);
}
