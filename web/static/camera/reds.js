// "Show your six reds": ticks each red face that the camera is sure of.

import { $, $$, el, fill } from "../common/dom.js";
import { setText } from "./state.js";

let seen = null; // a set, once the check has begun
let news;

function draw() {
  const faces = $$("#reds li");
  for (const face of faces) {
    const ticked = seen.has(face.dataset.red);
    face.classList.toggle("seen", ticked);
    fill(face.lastElementChild, ticked && el("span", { role: "img", "aria-label": "seen" }, "✓"));
  }
  const missing = faces.filter((face) => !seen.has(face.dataset.red)).map((face) => face.dataset.red[0]);
  const help = missing.length < 6 ? " If it is face up, ink it more boldly or add light." : "";
  setText(
    $("#reds-verdict"),
    missing.length ? `Not yet seen as red: ${missing.join(", ")}.${help}` : "The camera sees all six reds.",
  );
}

export function noteReds(dice) {
  if (!seen) return;
  for (const { die, doubtful } of dice) if (!doubtful) seen.add(die);
  draw();
}

export function showReds(latest) {
  news = latest;
  if (news.state === "ready") noteReds(news.dice); // only dice at rest
}

$("#check-reds").addEventListener("click", () => {
  if (news.game?.scoring && news.state !== "none") {
    return setText($("#reds-verdict"), "Pause the game first, under the picture, or these dice would be scored.");
  }
  seen = new Set();
  $("#check-reds").textContent = "Start again";
  draw();
  showReds(news);
});
