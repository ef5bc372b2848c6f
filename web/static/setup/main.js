// The set-up page.

import { $, answerTo } from "../common/dom.js";
import { explain, follow, newKey, post } from "../common/server.js";
import "./editor.js";
import { addTypedName, playersInOrder } from "./players.js";
import { chosenRules } from "./rules.js";

let sent = { text: "", key: "" };
let starting = false;
let touched = false;

$("#setup").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (starting || !addTypedName()) return;
  starting = true;
  try {
    const players = await playersInOrder(); // which may bring their own rules
    const body = { ...chosenRules(), players, settings: {} };
    if (!body.players.length) {
      $("#setup-error").textContent = "Add at least one player.";
      return;
    }
    document.dispatchEvent(new CustomEvent("farkle:setup", { detail: body }));
    const choice = $("#under-way").hidden ? "replace" : await answerTo($("#two-games"));
    if (!choice) return;
    body.alongside = choice === "alongside";
    // Trying again after a lost reply must not start a second game.
    if (sent.text !== JSON.stringify(body)) sent = { text: JSON.stringify(body), key: newKey() };
    location.assign((await post("/_/games", { ...body, key: sent.key })).page);
    sent.text = "";
  } catch (error) {
    $("#setup-error").textContent = explain(error);
  } finally {
    starting = false;
  }
});

for (const kind of ["input", "click"])
  $("main").addEventListener(kind, (event) => (touched ||= !event.target.closest("#invite, [data-invite]")));

document.addEventListener("farkle:players", () => ($("#setup-error").textContent = ""));

// A screen left waiting here goes to the game that someone else sets up.
let gameAtLoad;
follow("/_/events", {
  table({ game, under_way: underWay }) {
    if (!starting) $("#under-way").hidden = !underWay;
    if (gameAtLoad === undefined) gameAtLoad = game;
    if (game && game !== gameAtLoad && !starting && !touched) location.assign(`/play/${game}`);
  },
});
