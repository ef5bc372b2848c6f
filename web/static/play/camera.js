// The camera panel: its state, a still that is polled while it is on screen, and the dice marked on it.

import { $ } from "../common/dom.js";
import { markDice } from "../common/marks.js";
import { explain, post } from "../common/server.js";
import { isTableScreen } from "./device.js";
import { note } from "./note.js";

const STATES = {
  none: "No camera: score by hand",
  ready: "Camera ready",
  watching: "Camera watching",
  hand: "Hand in the way",
  paused: "Camera paused",
  lost: "Camera lost: score by hand",
};

const image = $("#camera-picture img");

let state = "none";
let onScreen = false;
let polling = false;

const hasPicture = () => state !== "none" && state !== "lost";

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
    } catch {} // the stream reports an outage
    await new Promise((next) => setTimeout(next, isTableScreen() ? 250 : 1000));
  }
  polling = false;
}

export function showCamera(status) {
  state = status.state;
  $("#camera").dataset.state = state;
  if ($("#camera-state").textContent !== STATES[state]) $("#camera-state").textContent = STATES[state];
  // A hand comes and goes with every throw, which is no news to a screen reader.
  $("#camera-state").setAttribute("aria-live", ["ready", "watching", "hand"].includes(state) ? "off" : "polite");
  $("#camera-advice").textContent = status.advice.join(" ");
  $("#demo-flag").hidden = status.kind !== "film";
  $("#recording-flag").hidden = !status.recording;
  $("#camera-pause").textContent = state === "paused" ? "Resume" : "Pause";
  $("#camera-pause").hidden = $("#camera-read").hidden = !hasPicture();
  if (!hasPicture()) $("#camera-picture").hidden = true;
  markDice($("#camera-picture"), status.dice, status.area);
  pollStills();
}

const tell = (order) => post(`/_/camera/${order}`).catch((error) => note(explain(error)));

$("#camera-pause").addEventListener("click", () => tell(state === "paused" ? "resume" : "pause"));
$("#camera-read").addEventListener("click", () => tell("read-now"));
document.addEventListener("visibilitychange", pollStills);
new IntersectionObserver((changes) => {
  onScreen = changes.at(-1).isIntersecting;
  pollStills();
}).observe($("#camera"));
