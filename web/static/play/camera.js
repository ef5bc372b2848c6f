// @ts-check
// The camera panel: its state, a still that is polled while it is on screen, and the dice marked on it.

import { $, $$ } from "../common/dom.js";
import { markDice } from "../common/marks.js";
import { explain, post } from "../common/server.js";
import { say } from "../common/words.js";
import { isTableScreen } from "./device.js";
import { note } from "./note.js";
import { currentView, onView } from "./view.js";

const STATES = {
  none: "",
  ready: say("Camera watching"),
  watching: say("Camera watching"),
  hand: say("Waiting for the dice to rest"),
  paused: say("Camera paused"),
  lost: say("Camera lost: score by hand"),
};

/** @typedef {{ state: keyof STATES, kind: string, advice: string[], recording: boolean, dice: [], area: null }} Status */

const panel = $("#camera");
const image = $("#camera-picture img");

/** @type {keyof STATES} */
let state = "none";
let onScreen = false;
let polling = false;

const isHere = () => state !== "none" && currentView().place === "table";
const hasPicture = () => isHere() && state !== "lost";
export const isWatching = () => hasPicture() && state !== "paused";

async function pollStills() {
  if (polling) return;
  polling = true;
  while (hasPicture() && onScreen && !document.hidden) {
    try {
      const response = await fetch("/_/camera/preview");
      if (response.status === 200) {
        const old = image.src;
        image.src = URL.createObjectURL(await response.blob());
        await image.decode().finally(() => URL.revokeObjectURL(old));
        $("#camera-picture").hidden = !hasPicture();
      }
    } catch {
      // The stream reports an outage.
    }
    await new Promise((next) => setTimeout(next, isTableScreen() ? 250 : 1000));
  }
  polling = false;
}

function draw() {
  panel.hidden = !isHere() || currentView().status === "finished";
  panel.dataset.state = state;
  if ($("#camera-state").textContent !== STATES[state]) $("#camera-state").textContent = STATES[state];
  // A hand comes and goes with every throw, which is no news to a screen reader.
  $("#camera-state").setAttribute("aria-live", isWatching() ? "off" : "polite");
  for (const each of $$("#camera-pause, #camera-read")) each.hidden = !isWatching();
  $("#camera-resume").hidden = state !== "paused";
  $("#camera-set-up").hidden = state !== "lost";
  if (!hasPicture()) $("#camera-picture").hidden = true;
  document.body.classList.toggle("watched", isWatching());
  pollStills();
}

/** @param {Status} status */
export function showCamera(status) {
  const wasWatching = isWatching();
  state = status.state;
  $("#camera-advice").textContent = status.advice.join(" ");
  $("#demo-flag").hidden = status.kind !== "film";
  $("#recording-flag").hidden = !status.recording;
  markDice($("#camera-picture"), status.dice, status.area);
  draw();
  if (wasWatching !== isWatching()) document.dispatchEvent(new Event("farkle:camera"));
}

for (const [id, order] of Object.entries({ pause: "pause", resume: "resume", read: "read-now" }))
  $(`#camera-${id}`).addEventListener("click", () => post(`/_/camera/${order}`).catch((error) => note(explain(error))));
document.addEventListener("visibilitychange", pollStills);
new IntersectionObserver((changes) => {
  onScreen = changes.some(({ isIntersecting }, at) => isIntersecting && at === changes.length - 1);
  pollStills();
}).observe(panel);
onView(draw);
