// The camera's state and advice, in words.

import { $ } from "../common/dom.js";

const STATES = { ready: "ready", watching: "watching", hand: "hand in the way", paused: "paused", lost: "no picture" };
const KINDS = { webcam: "Webcam", stream: "Network camera", phone: "Phone", file: "Video", film: "Drawn film" };

export const hasPicture = ({ state }) => state !== "none" && state !== "lost";

/** Text is left alone unless it changes, or a screen reader would say it again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function showState({ state, kind, advice }, whenOff) {
  $("#state").dataset.state = state;
  setText($("#state"), state === "none" ? whenOff : `${KINDS[kind] ?? "Camera"}: ${STATES[state]}`);
  setText($("#advice"), advice.join(" "));
}
