// The camera's set-up page.

import { $ } from "../common/dom.js";
import { follow } from "../common/server.js";
import { say, sayCount } from "../common/words.js";
import { showArea } from "./area.js";
import { showChoice } from "./choice.js";
import { showPractice } from "./practice.js";
import { showRecording } from "./recording.js";
import { showReds } from "./reds.js";
import { hasPicture, showState } from "./state.js";

const STILL_MS = 200;

const image = $("#picture img");
let news;

function show(latest) {
  news = latest;
  showState(news, say("No camera yet"));
  $("#rate").hidden = !hasPicture(news) || news.rate === null;
  $("#rate").textContent = sayCount("{count} picture a second", "{count} pictures a second", news.rate ?? 0);
  if (!hasPicture(news)) showPicture(false);
  $("#done").href = ["playing", "paused"].includes(news.game?.status) ? "/" : "/new";
  for (const part of [showArea, showChoice, showPractice, showRecording, showReds]) part(news);
}

function showPicture(shown) {
  $("#picture").hidden = $("#area").hidden = !shown;
  $("#placing").hidden = shown;
}

async function pollStills() {
  try {
    const response = hasPicture(news) && !document.hidden && (await fetch("/_/camera/preview"));
    if (response.status === 200) {
      const old = image.src;
      image.src = URL.createObjectURL(await response.blob());
      await image.decode().finally(() => URL.revokeObjectURL(old));
      showPicture(hasPicture(news));
    }
  } catch {} // the stream reports an outage
  setTimeout(pollStills, STILL_MS);
}

show(JSON.parse($("#first-news").textContent));
follow(
  "/_/events",
  { camera: show },
  (up) => up || show({ ...news, state: "lost", advice: [say("The table cannot be reached.")] }),
);
pollStills();
