// @ts-check
// The entry pad: its buttons, and what they say.

import { $, $$, die, el, redraw } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { say, sayCount } from "../common/words.js";
import { isWatching } from "./camera.js";
import { ownPlayer } from "./device.js";
import { diceDue, isAKeep, isComputer, isEmpty, isLate, pointsMove, throwMove } from "./draft.js";
import { showTurnPoints } from "./felt.js";
import { wouldBank } from "./preview.js";
import { isSending, line, onEntry, sendMove, tap } from "./taps.js";
import { currentView, isInPlay, onView } from "./view.js";

/** @import { Draft, View } from "./types.js" */

const LATE_BANK_MS = 2000;

const pad = $("#pad");
const field = $("#points");
/** @type {View["bank"]} The bank on the button just before the camera moved on to the next player. */
let lateBank = null;
let lateBankTimer = 0;
let unfoldedFor = ""; // the turn for which a folded pad has been opened

const takesPoints = () => pad.dataset.mode === "points";

/** @param {"dice" | "points"} mode */
export function setMode(mode) {
  // What cannot be seen must not be banked.
  if (mode !== pad.dataset.mode && !isEmpty(line.draft)) tap("drop");
  pad.dataset.mode = mode;
  $("#mode").textContent = takesPoints() ? say("Dice") : say("Points");
  remember("mode", mode);
  draw();
}

export function typePoints() {
  unfoldedFor = currentView().moment;
  setMode("points");
  field.focus();
}

/** @type {(draft: Draft, view: View) => "open" | "camera" | "others" | "virtual" | "idle"} Which keys are of use now. */
function layout(draft, view) {
  const up = view.players.find(({ current }) => current);
  if (!up || !isInPlay(view) || up.away || isComputer(up)) return "idle";
  const isWanted = unfoldedFor === view.moment || !isEmpty(draft);
  if (!isWanted && ownPlayer() && !ownPlayer()?.current) return "others";
  if (up.plays === "virtual") return "virtual";
  return isWatching() && !isWanted ? "camera" : "open";
}

/** @type {(draft: Draft, view: View) => number | null | undefined} What the pad would bank, if it has one meaning. */
function enteredPoints(draft, view) {
  if (isLate(draft, view) || isAKeep(draft) || draft.asking || draft.dice.length > draft.due) return null;
  if (draft.points && !["exact", "welfare"].includes(view.rules.options.finish)) return Number(draft.points);
  if (draft.points) return wouldBank(pointsMove(draft), draft, draw);
  return draft.dice.length && !isSending() ? wouldBank(`${throwMove(draft)}; bank`, draft, draw) : null;
}

/** @type {(draft: Draft, view: View) => string} */
function bankLabel(draft, view) {
  if (isEmpty(draft)) return lateBank ? say("Banked") : (view.bank?.label ?? "");
  const points = enteredPoints(draft, view);
  return points ? say("Bank {points} for {name}", { points, name: draft.player }) : isAKeep(draft) ? say("Bank") : "";
}

/** @type {(draft: Draft, view: View) => void} */
function drawEntry(draft, view) {
  const dice = [...draft.dice, ...line.waiting.flatMap((each) => (each.kind === "die" ? [each.die] : []))];
  const name = isEmpty(draft) ? (view.current ?? "") : draft.player;
  const hint = isSending() ? "…" : sayCount("Tap the die", "All {count}, or those kept", diceDue(view));
  redraw($("#tray"), [dice, hint, name], () => [
    el("b", { id: "taking" }, say("{name}’s dice", { name })),
    el("span", {}, dice.length ? dice.map(die) : hint),
  ]);
  field.placeholder = say("{name}’s points", { name });
  if (!line.waiting.some(({ kind }) => kind === "typed") && field.value !== draft.points) field.value = draft.points;
  Object.assign($("#left"), { value: draft.left, hidden: view.rules.options.high_stakes === "off" });
  for (const key of $$("[data-die$=r]")) key.hidden = !view.rules.counts_red;
  pad.classList.toggle("entering", dice.length > 0);
  $("#next-throw").classList.toggle("idle", !dice.length && !view.throw?.open);
  $("#redo").hidden = !view.can_redo || dice.length > 0;
}

function draw() {
  const view = currentView();
  const { draft } = line;
  const label = bankLabel(draft, view);
  document.body.dataset.pad = layout(draft, view);
  drawEntry(draft, view);
  showTurnPoints(view, enteredPoints(draft, view));
  redraw($("#bank span"), label, () => label || say("Bank"));
  $("#bank").classList.toggle("idle", !label || Boolean(lateBank && isEmpty(draft)));
  $("#undo").classList.toggle("idle", !view.can_undo);
  const unfold = isWatching() ? say("Score by hand") : say("Score for {name}", { name: view.current ?? "" });
  redraw($("#unfold"), unfold, () => unfold);
}

/** @type {(view: View, previous: View | null) => void} */
function noticeTheCameraBanking(view, previous) {
  if (!previous || view.version === previous.version) return;
  const happened = (/** @type {string} */ wanted) => view.events.some(({ kind }) => kind === wanted);
  lateBank = view.throw?.source === "camera" && happened("bank") && happened("throw") ? previous.bank : null;
  clearTimeout(lateBankTimer);
  lateBankTimer = setTimeout(() => {
    lateBank = null;
    draw();
  }, LATE_BANK_MS);
}

/** @type {(selector: string, act: (pressed: HTMLElement) => unknown) => void} */
function onPress(selector, act) {
  for (const each of $$(selector)) each.addEventListener("click", () => act(each));
}

onPress("#bank", () => {
  // Only where the camera can get in first does Bank need to name its throw.
  const bank = lateBank ?? (currentView().throw?.source === "camera" ? currentView().bank : null);
  tap("bank", { shown: isSending() ? null : bank?.move, late: Boolean(lateBank) && isEmpty(line.draft) });
});
onPress("#farkle", () => tap("farkle"));
onPress("[data-die]", ({ dataset }) => tap("die", { die: dataset.die ?? "" }));
onPress("[data-points]", ({ dataset }) => tap("points", { points: Number(dataset.points) }));
onPress("#next-throw", () => tap("nextThrow"));
onPress("#erase", () => tap("erase"));
onPress("#undo", () => sendMove("undo"));
onPress("#redo", () => sendMove("redo"));
onPress("#mode", () => (takesPoints() ? setMode("dice") : typePoints()));
onPress("#unfold", () => {
  unfoldedFor = currentView().moment;
  draw();
});
field.addEventListener("input", () => tap("typed", { text: field.value.replace(/\D/g, "") }));
// A phone's own keyboard would cover the keys, so it opens only when the field itself is tapped.
field.addEventListener("pointerdown", () => (field.inputMode = "numeric"));
field.addEventListener("blur", () => (field.inputMode = "none"));
$("#left").addEventListener("change", () => tap("left", { count: $("#left").value }));
document.addEventListener("farkle:seat", draw);
document.addEventListener("farkle:camera", draw);

const wasTakingDice = isEmpty(line.draft) ? (recall("mode") ?? "dice") === "dice" : !line.draft.points;
pad.dataset.mode = wasTakingDice ? "dice" : "points";
setMode(pad.dataset.mode);
onView(noticeTheCameraBanking);
onView(draw);
onEntry(draw);
