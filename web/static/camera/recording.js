// The recording of the last minutes' pictures. Every screen is told of it, and only the host has its buttons.

import { $ } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { say } from "../common/words.js";
import { hasPicture, setText } from "./state.js";

const toggle = $("#record");
let recording = false;

export function showRecording(news) {
  if (news.recording && !recording) $("#recording").open = true;
  recording = news.recording;
  setText($("#recording-state"), recording ? say("Recording is on.") : say("Recording is off."));
  if (!toggle) return;
  setText(toggle, recording ? say("Stop recording") : say("Start recording"));
  toggle.disabled = !recording && !hasPicture(news);
  $("#save-recording").hidden = !recording && !(news.game && news.throw);
}

toggle?.addEventListener("click", () =>
  post("/_/camera/recording", { on: !recording }).then(
    () => setText($("#recording-error"), ""),
    (error) => setText($("#recording-error"), explain(error)),
  ),
);
