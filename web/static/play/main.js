// The table page: draws the game, and keeps it up to date.

import "./announce.js";
import "./asks.js";
import "./bounce.js";
import "./change-game.js";
import "./corrections.js";
import "./evening.js";
import "./felt.js";
import "./finish.js";
import "./keys.js";
import "./pad.js";
import "./pad-questions.js";
import "./questions.js";
import "./scores.js";
import "./seats.js";
import "./sheet.js";
import { button, el } from "../common/dom.js";
import { explain, follow, post } from "../common/server.js";
import { stayAwake } from "../common/wake.js";
import { say } from "../common/words.js";
import { setAlert } from "./alerts.js";
import { showCamera } from "./camera.js";
import { isTableScreen, ownPlayer } from "./device.js";
import { note } from "./note.js";
import { hearVoice } from "./tab.js";
import { line, onEntry, workThroughLine } from "./taps.js";
import { currentView, gameRoute, onView, showView, table } from "./view.js";

let linked = null;
let wasCutOff = false;

function showLink() {
  const cutOff = linked === false || (line.request && line.tries > 1);
  setAlert("link", cutOff && say("Out of reach of the table. Your taps are kept, and sent when it is back."));
  document.body.dataset.link = cutOff ? "down" : linked ? "up" : "";
}

function showPlace({ place, status, waits_for: waits }) {
  const useCamera = () => post(`${gameRoute}/camera`).then(showView, (error) => note(explain(error)));
  const isElsewhere = table.game && table.game !== currentView().id;
  const mayTakeCamera = place === "alongside" && status === "playing" && !waits;
  const words = mayTakeCamera ? say("The camera is watching another game.") : say("Another game is being played now.");
  const action = mayTakeCamera
    ? button(say("Use the camera here"), useCamera)
    : el("a", { class: "button", href: "/" }, say("Go to it"));
  setAlert("table", isElsewhere && words, action);
}

function takeTable(news) {
  Object.assign(table, news);
  showPlace(currentView());
}

function takeView(view) {
  // After an outage the server may be running from a backup, and so be behind this page.
  if (wasCutOff && view.revision < currentView().revision) location.reload();
  wasCutOff = false;
  showView(view);
}

const reconnect = follow(
  () => `/_/events?game=${currentView().id}${ownPlayer() ? `&seat=${ownPlayer().seat}` : ""}`,
  { view: takeView, table: takeTable, voice: hearVoice, camera: showCamera },
  (up) => {
    linked = up;
    wasCutOff ||= !up;
    showLink();
  },
);
document.addEventListener("farkle:seat", reconnect);

onView(({ status, warning, rematch }) => {
  setAlert("storage", warning);
  stayAwake(isTableScreen() && (status === "playing" || Boolean(rematch)), (fails) =>
    fails && note(say("This browser cannot keep the screen awake yet. Tap it, or turn off its sleep timer for the game.")),
  );
});
// Screens follow a replacement or a rematch together. One that is only looking at an old game stays.
onView((view, previous) => {
  if (view.followed_by && previous && !previous.followed_by) location.assign(`/play/${view.followed_by}`);
  showPlace(view);
});
onEntry(showLink);
workThroughLine();
