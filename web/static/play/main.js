// The table page: draws the game, and keeps it up to date.

import "./announce.js";
import "./asks.js";
import "./bounce.js";
import "./felt.js";
import "./keys.js";
import "./pad.js";
import "./scores.js";
import "./seats.js";
import "./sheet.js";
import { el } from "../common/dom.js";
import { follow } from "../common/server.js";
import { stayAwake } from "../common/wake.js";
import { setAlert } from "./alerts.js";
import { showCamera } from "./camera.js";
import { isTableScreen, ownPlayer } from "./device.js";
import { note } from "./note.js";
import { line, onEntry, workThroughLine } from "./taps.js";
import { currentView, onView, showView } from "./view.js";

let linked = null;
let wasCutOff = false;
let tableGame;

function showLink() {
  const cutOff = linked === false || line.request?.tries > 1;
  setAlert("link", cutOff && "Out of reach of the table. Your taps are kept, and sent when it is back.");
  document.body.dataset.link = cutOff ? "down" : linked ? "up" : "";
}

/** The table screen goes wherever the table does. A phone in the middle of a game is only invited. */
function followTable({ game }) {
  const moved = tableGame !== undefined && game !== tableGame;
  tableGame = game;
  const elsewhere = game && game !== currentView().id;
  if (elsewhere && moved && (isTableScreen() || currentView().status !== "playing")) location.assign(`/play/${game}`);
  else
    setAlert("table", elsewhere && "The table has another game.", el("a", { class: "button", href: "/" }, "Go to it"));
}

function takeView(view) {
  // After an outage the server may be running from a backup, and so be behind this page.
  if (wasCutOff && view.revision < currentView().revision) location.reload();
  wasCutOff = false;
  showView(view);
}

const reconnect = follow(
  () => `/_/events?game=${currentView().id}${ownPlayer() ? `&seat=${ownPlayer().seat}` : ""}`,
  { view: takeView, table: followTable, camera: showCamera },
  (up) => {
    linked = up;
    wasCutOff ||= !up;
    showLink();
  },
);
document.addEventListener("farkle:seat", reconnect);

onView(({ status, warning }) => {
  setAlert("storage", warning);
  stayAwake(isTableScreen() && status === "playing", () =>
    note("This browser cannot keep the screen awake. Turn off its sleep timer for the game."),
  );
});
onEntry(showLink);
workThroughLine();
