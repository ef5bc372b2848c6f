// The camera's state and advice, in words.

import { $ } from "../common/dom.js";
import { say } from "../common/words.js";

const STATES = {
  ready: say("Camera ready"),
  watching: say("Camera watching"),
  hand: say("Waiting for the dice to rest"),
  paused: say("Camera paused"),
  lost: say("The camera has no picture"),
};

export const hasPicture = ({ state }) => state !== "none" && state !== "lost";

/** Text is left alone unless it changes, or a screen reader would say it again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function showState({ state, advice }, whenOff) {
  $("#state").dataset.state = state;
  setText($("#state"), state === "none" ? whenOff : STATES[state]);
  setText($("#advice"), advice.join(" "));
}
