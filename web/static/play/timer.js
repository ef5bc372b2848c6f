// The turn timer. The server keeps the time, and this counts down from what it last said.

import { $, el } from "../common/dom.js";
import { say, sayCount } from "../common/words.js";
import { gameRoute, onView, showView } from "./view.js";
import { explain, post } from "../common/server.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;

const setting = $("#timer-seconds");
let ticking;

function draw({ seconds, left, running }, heardAt) {
  const now = Math.max(0, running ? left - (performance.now() - heardAt) / 1000 : left);
  const whole = Math.ceil(now);
  const clock = `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
  Object.assign($("#timer progress"), { max: seconds, value: now });
  $("#timer b").textContent = !running ? say("{time}, paused", { time: clock }) : whole ? clock : say("Time is up");
  $("#timer").classList.toggle("hurry", running && now <= Math.min(HURRY_SECONDS, seconds / 3));
}

onView(({ timer, settings }) => {
  const seconds = `${timer?.seconds ?? settings.timer_seconds ?? 0}`;
  if (![...setting.options].some(({ value }) => value === seconds))
    setting.append(el("option", { value: seconds }, sayCount("{count} second", "{count} seconds", Number(seconds))));
  if (document.activeElement !== setting) setting.value = seconds;

  clearInterval(ticking);
  $("#timer").hidden = !timer;
  if (!timer) return;
  const heardAt = performance.now();
  draw(timer, heardAt);
  if (timer.running) ticking = setInterval(() => draw(timer, heardAt), TICK_MS);
});

setting.addEventListener("change", () =>
  post(`${gameRoute}/timer`, { seconds: Number(setting.value) }).then(
    showView,
    (error) => ($("#who-plays .error").textContent = explain(error)),
  ),
);
