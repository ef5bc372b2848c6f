// @ts-check
// The set-up page.

import { $, $$, answerTo } from "../common/dom.js";
import { explain, follow, newKey, post } from "../common/server.js";
import { say } from "../common/words.js";
import { given, keep, kept } from "./data.js";
import "./editor.js";
import { addTypedName, chosenPlayers } from "./players.js";
import { chosenRules } from "./rules.js";

/** @typedef {import("./data.js").NewGame} NewGame */

const timer = $("#timer-seconds");
let sent = { text: "", key: "" };
let starting = false;
let touched = false;

/** The phone that is the camera goes back to filming. */
const goTo = (/** @type {string} */ page) =>
  location.assign(new URLSearchParams(location.search).get("then") === "camera" ? "/camera/phone" : page);

/** @returns {Promise<NewGame | null>} */
async function filledIn() {
  if (!addTypedName()) return null;
  const players = await chosenPlayers(); // who may bring their own rules
  if (players.length) return { ...chosenRules(), players, settings: { timer_seconds: Number(timer.value) } };
  $("#setup-error").textContent = say("Add at least one player.");
  return null;
}

/** @param {() => Promise<NewGame | null>} wanted */
async function start(wanted) {
  if (starting) return;
  starting = true;
  try {
    const game = await wanted();
    const choice = game && ($("#under-way").hidden ? "replace" : await answerTo($("#two-games")));
    if (!choice) return;
    const { game: before, alongside } = given.follows;
    const place = choice === "alongside" ? { alongside: true } : { alongside, instead_of: alongside ? before : null };
    const body = { ...game, ...place };
    // Trying again after a lost reply must not start a second game.
    if (sent.text !== JSON.stringify(body)) sent = { text: JSON.stringify(body), key: newKey() };
    goTo((await post("/_/games", { ...body, key: sent.key })).page);
    sent.text = "";
  } catch (error) {
    $("#setup-error").textContent = explain(error);
  } finally {
    starting = false;
  }
}

$("#setup").addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  start(filledIn);
});
$("#again")?.addEventListener("click", () => start(async () => given.again));

timer.value = kept("timer") ?? "0";
timer.addEventListener("change", () => keep("timer", timer.value));

for (const kind of ["input", "click"])
  $("main").addEventListener(kind, (/** @type {Event} */ { target }) => {
    touched ||= target instanceof Element && !target.closest("#invite, [data-invite]");
  });

// A screen left waiting here goes to the game that someone else sets up.
/** @type {string | undefined} */
let gameAtLoad;
follow("/_/events", {
  /** @param {{ game: string | null, under_way: boolean }} news */
  table({ game, under_way: underWay }) {
    if (given.follows.alongside || starting) return;
    $("#under-way").hidden = !underWay;
    gameAtLoad ??= game ?? "";
    for (const names of $$(".their-names")) names.hidden = game !== given.follows.game;
    if (game && game !== gameAtLoad && !touched) goTo(`/play/${game}`);
  },
});
