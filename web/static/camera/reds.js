// "Show your six reds": ticks each red face that the camera is sure of, and teaches it the set's own red.

import { $, $$, el, fill } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { list, say } from "../common/words.js";
import { setText } from "./state.js";

let seen = null; // a set, once the check has begun
let news;
let lesson = ""; // what came of teaching
let taughtFrom; // the dice that lay in view then

async function teach() {
  lesson = await post("/_/camera/reds").then(() => say("It has learnt this set's red."), explain);
  draw();
}

function draw() {
  const faces = $$("#reds li");
  for (const face of faces) {
    const ticked = seen.has(face.dataset.red);
    face.classList.toggle("seen", ticked);
    fill(face.lastElementChild, ticked && el("span", { role: "img", "aria-label": say("Seen as red") }, "✓"));
  }
  const missing = faces.filter((face) => !seen.has(face.dataset.red)).map((face) => face.dataset.red[0]);
  const sentences = [
    missing.length
      ? say("Not yet seen as red: {faces}.", { faces: list(missing) })
      : say("The camera sees all six reds."),
    missing.length > 0 && missing.length < 6 && say("If a red face is up, colour it more boldly or add light."),
    lesson,
  ];
  setText($("#reds-verdict"), sentences.filter(Boolean).join(" "));
}

export function noteReds(dice) {
  if (!seen) return;
  for (const { die, doubtful } of dice) if (!doubtful) seen.add(die);
  draw();
}

export function showReds(latest) {
  news = latest;
  if (news.state !== "ready") return; // only dice at rest
  noteReds(news.dice);
  const values = news.dice.map(({ die }) => die[0]).sort();
  const lying = JSON.stringify(news.dice.map(({ die, box }) => [die, box.map((side) => side.toFixed(1))]));
  if (!seen || values.join("") !== "123456" || lying === taughtFrom) return;
  taughtFrom = lying;
  teach();
}

$("#check-reds").addEventListener("click", () => {
  if (news.game?.scoring && news.state !== "none") {
    return setText($("#reds-verdict"), say("Pause the game first, under the picture, or these dice would be scored."));
  }
  seen = new Set();
  lesson = taughtFrom = "";
  $("#check-reds").textContent = say("Start again");
  draw();
  showReds(news);
});
