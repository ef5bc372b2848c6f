// The entry pad: its buttons, and what they say.

import { $, $$, button, die, diceCount, points, redraw } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { post } from "../common/server.js";
import { isTableScreen, ownPlayer } from "./device.js";
import { diceDue, diceMove, isEmpty, repeatsCamera } from "./entry.js";
import { note } from "./note.js";
import { line, onEntry, sendMove, tap } from "./taps.js";
import { currentView, gameRoute, onView } from "./view.js";

const LATE_BANK_MS = 2000;
const LATE_FARKLE_MS = 3000;

const pad = $("#pad");

let lateBank = null; // the bank on the button just before the camera moved on to the next player
let lateBankTimer;
let othersFarkle = null; // one that came from another device a moment ago; the server itself allows for the camera's
let helping = null; // the player for whose turn a resting pad has been opened
let preview = { move: "", label: "" };

const enteringTotal = () => pad.dataset.mode === "total";
const isAhead = () => Boolean(line.request || line.waiting.length);

export function setMode(mode) {
  pad.dataset.mode = mode;
  $("#mode").textContent = enteringTotal() ? "Dice" : "Total";
  remember("mode", mode);
  draw();
}

function shownBank(view) {
  const bank = lateBank ?? view.bank;
  // Only where the camera can get in first does Bank need to name its throw.
  return bank && { label: bank.label, move: lateBank || view.throw?.source === "camera" ? bank.move : "bank" };
}

/** Asks the server what the dice entered so far would bank. */
function previewedBank(draft, view) {
  const move = `${diceMove(draft, view)}; bank`;
  if (preview.move !== move || preview.version !== view.version) {
    const asked = (preview = { move, version: view.version, label: "Bank" });
    const answer = (label) => {
      asked.label = label;
      draw();
    };
    post(`${gameRoute}/preview`, { move })
      .then(({ players }) => {
        const { before, after } = players.find(({ name }) => name === view.current);
        answer(`Bank ${points(after - before)} for ${view.current}`);
      })
      .catch(() => answer(""));
  }
  return preview.label;
}

function bankLabel(draft, view) {
  if (enteringTotal() && draft.total) return `Bank ${draft.total} for ${view.current}`;
  if (!enteringTotal() && draft.dice.length) return isAhead() ? "Bank" : previewedBank(draft, view);
  return shownBank(view)?.label;
}

function draw() {
  const view = currentView();
  const { draft } = line;
  const dice = [...draft.dice, ...line.waiting.filter(({ kind }) => kind === "die").map((each) => each.die)];
  const hint = isAhead() ? "…" : `Tap ${diceCount(diceDue(view))} thrown, or those kept`;
  const ambiguous = repeatsCamera(draft.dice, view) && draft.dice.length <= draft.due;
  redraw($("#tray"), [dice, hint, ambiguous], () => [
    dice.length ? dice.map(die) : hint,
    ambiguous && button("New throw", () => tap("newThrow")),
  ]);
  const typing = line.waiting.some(({ kind }) => kind === "total");
  if (!typing && $("#total").value !== draft.total) $("#total").value = draft.total;
  if ($("#left")) $("#left").value = draft.left;

  const label = bankLabel(draft, view);
  redraw($("#bank span"), label ?? "", () => label || "Bank");
  $("#bank").classList.toggle("idle", !label);
  $("#throw-on").classList.toggle("idle", !dice.length && !view.throw?.open);
  $("#undo").classList.toggle("idle", !view.can_undo);
  $("#undo").title = view.undo ? `Undo ${view.undo}` : "";
  $("#redo").hidden = !view.can_redo || dice.length > 0;

  const playing = view.status === "playing";
  const othersTurn = ownPlayer() && !ownPlayer().current;
  const needsRoom = view.question?.blocking && !isTableScreen();
  const wanted = helping === view.current || !isEmpty(draft);
  pad.classList.toggle("resting", !playing || Boolean((othersTurn || needsRoom) && !wanted));
  redraw($("#score-for"), [playing, view.current], () => playing && `Score for ${view.current}`);
}

function noticeOthers(view, previous) {
  if (!previous || view.version === previous.version) return;
  if (helping !== view.current) helping = null;
  const happened = (wanted) => view.events.some(({ kind }) => kind === wanted);
  lateBank = view.throw?.source === "camera" && happened("bank") && happened("throw") ? previous.bank : null;
  clearTimeout(lateBankTimer);
  lateBankTimer = setTimeout(() => {
    lateBank = null;
    draw();
  }, LATE_BANK_MS);
  const farkle = !line.request && view.throw?.source !== "camera" && view.events.find(({ kind }) => kind === "farkle");
  othersFarkle = farkle ? { player: farkle.player, until: Date.now() + LATE_FARKLE_MS } : null;
}

$("#bank").addEventListener("click", () =>
  tap("bank", { total: enteringTotal(), shown: isAhead() ? null : shownBank(currentView())?.move }),
);
$("#farkle").addEventListener("click", () => {
  if (othersFarkle?.until > Date.now())
    note(`${othersFarkle.player}'s farkle is counted already. Tap again for another.`);
  else tap("farkle");
  othersFarkle = null;
});
for (const key of $$("[data-die]")) key.addEventListener("click", () => tap("die", { die: key.dataset.die }));
for (const key of $$("[data-points]"))
  key.addEventListener("click", () => tap("points", { points: Number(key.dataset.points) }));
$("#throw-on").addEventListener("click", () => tap("throwOn"));
$("#erase").addEventListener("click", () => tap("erase", { total: enteringTotal() }));
$("#total").addEventListener("input", (event) => tap("total", { text: event.target.value.replace(/[^\d,]/g, "") }));
$("#left")?.addEventListener("change", (event) => tap("left", { count: event.target.value }));
$("#undo").addEventListener("click", () => sendMove("undo"));
$("#redo").addEventListener("click", () => sendMove("redo"));
$("#mode").addEventListener("click", () => setMode(enteringTotal() ? "dice" : "total"));
$("#score-for").addEventListener("click", () => {
  helping = currentView().current;
  draw();
});
document.addEventListener("farkle:seat", draw);

setMode(recall("mode", "dice"));
onView(noticeOthers);
onView(draw);
onEntry(draw);
