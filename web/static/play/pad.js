// The entry pad: its buttons, and what they say.

import { $, $$, die, diceCount, el, points, redraw } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { isTableScreen, ownPlayer } from "./device.js";
import { diceDue, isAKeep, isEmpty, isLate, mayBeThisThrow, nextThrow, totalMove } from "./entry.js";
import { showTurnPoints } from "./felt.js";
import { note } from "./note.js";
import { wouldBank } from "./preview.js";
import { line, onEntry, sendMove, tap } from "./taps.js";
import { currentView, onView } from "./view.js";

const LATE_BANK_MS = 2000;
const LATE_FARKLE_MS = 3000;

const pad = $("#pad");
let lateBank = null; // the bank on the button just before the camera moved on to the next player
let lateBankTimer;
let othersFarkle = null; // one that came from another device a moment ago; the server itself allows for the camera's
let helping = null; // the player for whose turn a resting pad has been opened

const enteringTotal = () => pad.dataset.mode === "total";
const isAhead = () => Boolean(line.request || line.waiting.length);

export function setMode(mode) {
  // What cannot be seen must not be banked.
  if (mode !== pad.dataset.mode && !isEmpty(line.draft)) tap("drop");
  pad.dataset.mode = mode;
  $("#mode").textContent = enteringTotal() ? "Dice" : "Total";
  remember("mode", mode);
  draw();
}

/** What the pad's dice or total would bank, if that is known and they can mean nothing else. */
function enteredPoints(draft, view) {
  if (isLate(draft, view) || isAKeep(draft) || draft.dice.length > draft.due) return null;
  if (draft.total && !["exact", "welfare"].includes(view.rules.options.finish)) return Number(draft.total.replaceAll(",", ""));
  if (draft.total) return wouldBank(totalMove(draft), draft, draw);
  return draft.dice.length && !isAhead() ? wouldBank(`${nextThrow(draft)}; bank`, draft, draw) : null;
}

function bankLabel(draft, view) {
  if (isEmpty(draft)) return lateBank ? "Banked" : view.bank?.label;
  const entered = enteredPoints(draft, view);
  return entered ? `Bank ${points(entered)} for ${view.current}` : isAKeep(draft) ? "Bank…" : "";
}

/** Whose dice the pad is taking, and from which throw. */
function taking(draft, view) {
  const { player, open } = isEmpty(draft) ? { player: view.current, open: view.throw?.open } : draft;
  if (!player) return [];
  if (mayBeThisThrow(draft)) return [player, "’s keep, or next throw"];
  return [player, `’s ${open || (view.turn.throws.length && !isLate(draft, view)) ? "next " : ""}throw`];
}

function draw() {
  const view = currentView();
  const { draft } = line;
  const coming = [...(line.parked?.taps ?? []), ...line.waiting].filter(({ kind }) => kind === "die");
  const dice = [...draft.dice, ...coming.map((each) => each.die)];
  const hint = isAhead() ? "…" : `${diceCount(diceDue(view))}, or just those kept`;
  const whose = taking(draft, view);
  redraw($("#tray"), [dice, hint, whose], () => [
    el("b", { id: "taking" }, el("bdi", {}, whose[0]), whose[1]),
    el("span", {}, dice.length ? dice.map(die) : hint),
  ]);
  $("#total").placeholder = whose.length ? `${whose[0]}’s total` : "";
  showTurnPoints(view, enteredPoints(draft, view));
  const typing = [...(line.parked?.taps ?? []), ...line.waiting].some(({ kind }) => kind === "total");
  if (!typing && $("#total").value !== draft.total) $("#total").value = draft.total;
  Object.assign($("#left"), { value: draft.left, hidden: view.rules.options.high_stakes === "off" });
  for (const key of $$("[data-die$=r]")) key.hidden = !view.rules.counts_red;

  const label = bankLabel(draft, view);
  redraw($("#bank span"), label ?? "", () => label || "Bank");
  $("#bank").classList.toggle("idle", !label || label === "Banked");
  $("#throw-on").classList.toggle("idle", !dice.length && !view.throw?.open);
  $("#undo").classList.toggle("idle", !view.can_undo);
  $("#undo").title = view.undo ? `Undo ${view.undo}` : "";
  $("#redo").hidden = !view.can_redo || dice.length > 0;

  const playing = view.status === "playing" && !view.waits_for;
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

$("#bank").addEventListener("click", () => {
  // Only where the camera can get in first does Bank need to name its throw.
  const bank = lateBank ?? (currentView().throw?.source === "camera" && currentView().bank);
  tap("bank", { shown: bank && !isAhead() ? bank.move : null, late: Boolean(lateBank) && isEmpty(line.draft) });
});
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
$("#left").addEventListener("change", (event) => tap("left", { count: event.target.value }));
$("#undo").addEventListener("click", () => sendMove("undo"));
$("#redo").addEventListener("click", () => sendMove("redo"));
$("#mode").addEventListener("click", () => setMode(enteringTotal() ? "dice" : "total"));
$("#score-for").addEventListener("click", () => {
  helping = currentView().current;
  draw();
});
document.addEventListener("farkle:seat", draw);

pad.dataset.mode = isEmpty(line.draft) ? recall("mode", "dice") : line.draft.total ? "total" : "dice";
setMode(pad.dataset.mode);
onView(noticeOthers);
onView(draw);
onEntry(draw);
