// The recording of the last minute. Every screen is told of it, and only the host has its buttons.

import { $ } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { hasPicture, setText } from "./state.js";

const toggle = $("#record");
let recording = false;

export function showRecording(news) {
  recording = news.recording;
  setText($("#recording-state"), recording ? "● Recording is on." : "Recording is off.");
  if (!toggle) return;
  setText(toggle, recording ? "Stop recording" : "Start recording");
  toggle.disabled = !recording && !hasPicture(news);
  $("#save-recording").hidden = !recording;
}

toggle?.addEventListener("click", () =>
  post("/_/camera/recording", { on: !recording }).then(
    () => setText($("#recording-error"), ""),
    (error) => setText($("#recording-error"), explain(error)),
  ),
);
