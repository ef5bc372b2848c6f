// @ts-check
// The turn editor. It shows what a change would do to every total, and makes it only on Save.

import { $, button, el, fill, redraw } from "../common/dom.js";
import { Refusal, STALE, explain } from "../common/server.js";
import { say } from "../common/words.js";
import { consequences } from "./confirm.js";
import { correct, correctAtOnce, fetchSheet, previewOf } from "./corrections.js";
import { throwRows } from "./editor-throws.js";
import { correctionsOf, draftOf, newTurn, ownPoints } from "./turn-draft.js";
import { currentView, onView } from "./view.js";

/** @import { Die, Preview, Sheet, Turn } from "./types.js" */
/** @import { Picked } from "./editor-throws.js" */
/** @import { TurnDraft } from "./turn-draft.js" */
/**
 * @typedef {object} Editing
 * @property {Sheet} sheet As it stood when the editor opened.
 * @property {Turn | null} turn With none, a turn is being put in.
 * @property {number} before The turn that a new one goes before, or 0 for the end.
 * @property {number} answering The question that saving settles, or 0.
 * @property {TurnDraft} draft
 * @property {Picked} picked
 * @property {Turn | null} scored The draft, as the server last scored it.
 * @property {Promise<Preview | null>} preview
 */

const dialog = $("#correct");
const field = $("#turn-field");
/** @type {Editing} */
let editing;

function change() {
  const { sheet, turn, draft, before, answering } = editing;
  return {
    corrections: correctionsOf(draft, turn, { before, vouching: answering > 0 }),
    version: sheet.version,
    answering,
  };
}

function drawPlayers() {
  const { sheet, turn, draft } = editing;
  const players = sheet.players.filter(({ left, seat }) => !left || seat === turn?.seat);
  redraw($("#turn-players"), [players, draft.seat], () =>
    players.map(({ name, seat, colour }) =>
      button(el("bdi", {}, name), () => edit({ ...editing.draft, seat }), {
        "aria-pressed": seat === draft.seat,
        "data-colour": colour,
      }),
    ),
  );
  $("#turn-shift").checked = draft.shift;
  $("#turn-shift").closest("label").hidden = !turn || draft.seat === turn.seat;
}

/** The points of the bank before it, which High Stakes may have offered. */
function onOffer() {
  const { sheet, turn, before } = editing;
  if (turn) return turn.inherited || turn.on_offer;
  const earlier = sheet.turns.filter(({ outcome }) => outcome !== "open");
  const last = before ? sheet.turns[sheet.turns.findIndex(({ id }) => id === before) - 1] : earlier.at(-1);
  return last?.outcome === "bank" ? last.points_with_best : 0;
}

function drawStakes() {
  const { turn, draft } = editing;
  const isPlayed = turn ? turn.high_stakes : currentView().rules.options.high_stakes !== "off";
  $("#turn-stakes").checked = draft.stakes;
  $("#turn-stakes").closest("label").hidden = !isPlayed || !(onOffer() || draft.stakes);
  $("#turn-stakes + span").textContent = say("Took the stakes: {points} more", { points: onOffer() });
  $("#turn-first").checked = draft.farkle === "first";
  $("#turn-first").closest("label").hidden = !(draft.stakes && draft.farkle);
  $("#turn-left").value = `${draft.left}`;
  $("#turn-left").closest("label").hidden = !isPlayed || !Number(draft.points) || Boolean(draft.farkle);
}

function draw() {
  const { draft, picked, scored } = editing;
  const fromThrows = scored && draft.throws.length && scored.outcome !== "farkle" ? `${ownPoints(scored)}` : "";
  if (document.activeElement !== field) field.value = draft.farkle ? "" : draft.points || fromThrows;
  $("#turn-farkle").setAttribute("aria-pressed", Boolean(draft.farkle));
  drawPlayers();
  drawStakes();
  const throws = scored?.throws ?? [];
  $("#turn-throws").classList.toggle("replaced", draft.points !== "");
  redraw($("#turn-throws"), [draft, throws, picked], () => throwRows(draft, throws, picked, edit));
}

function lookAgain() {
  const { turn, answering } = editing;
  findAndEdit(({ id }) => id === turn?.id, { id: answering, dice: [] });
}

/** @param {unknown} error */
function showRefusal(error) {
  const isStale = error instanceof Refusal && error.status === STALE;
  fill(
    $("#turn-preview"),
    el("p", { class: "error" }, explain(error)),
    isStale && button(say("Look again"), lookAgain),
  );
}

function showPreview() {
  const wanted = change();
  const show = (/** @type {HTMLElement | null} */ content) => fill($("#turn-preview"), content);
  $("#turn-save").disabled = !wanted.corrections.length;
  $("#turn-preview").ariaBusy = "true";
  const asked = wanted.corrections.length ? previewOf(wanted) : Promise.resolve(null);
  /** @type {Promise<Preview | null>} */
  const preview = asked.then(
    (reply) => {
      if (editing.preview !== preview) return null;
      editing.scored = reply ? editing.turn && reply.turn : editing.turn;
      show(reply && consequences(reply));
      draw();
      return reply;
    },
    (error) => {
      if (editing.preview === preview) showRefusal(error);
      return null;
    },
  );
  editing.preview = preview;
  preview.then(() => editing.preview === preview && ($("#turn-preview").ariaBusy = "false"));
}

/** @type {(draft: TurnDraft, picked?: Picked) => void} */
function edit(draft, picked = null) {
  const isChanged = draft !== editing.draft;
  Object.assign(editing, { draft, picked });
  draw();
  if (isChanged) showPreview();
}

/** A change of winner that Save was too quick for is shown, and waits for another tap. */
async function save() {
  const wasShown = $("#turn-preview").ariaBusy === "false";
  const preview = await editing.preview;
  if (!preview || (preview.warnings.length && !wasShown) || $("#turn-save").disabled) return;
  $("#turn-save").disabled = true;
  try {
    await correct(change());
    dialog.close();
  } catch (error) {
    showRefusal(error);
    $("#turn-save").disabled = false;
  }
}

/** @type {(sheet: Sheet, turn: Turn | null, draft: TurnDraft, place: { before?: number, answering?: number }) => void} */
function open(sheet, turn, draft, { before = 0, answering = 0 }) {
  editing = { sheet, turn, before, answering, draft, picked: null, scored: turn, preview: Promise.resolve(null) };
  $("#correct-title").textContent = turn
    ? say("{name}’s turn in round {round}", { name: turn.player, round: turn.round })
    : say("A missing turn");
  $("#turn-others").hidden = !turn;
  if (!dialog.open) dialog.showModal();
  field.blur();
  draw();
  showPreview();
  dialog.scrollTo(0, 0);
}

/** @type {(sheet: Sheet, turn: Turn, answering?: number) => void} */
export const editTurn = (sheet, turn, answering = 0) => open(sheet, turn, draftOf(turn), { answering });

/** @type {(sheet: Sheet, seat: number, before: number) => void} */
export const putInTurn = (sheet, seat, before) => open(sheet, null, newTurn(seat), { before });

/**
 * Opens the last turn that `isMeant`. If there is none, a new one is begun with `dice`.
 * @type {(isMeant: (turn: Turn) => boolean, question?: { id: number, dice: Die[] }) => Promise<void>}
 */
export async function findAndEdit(isMeant, { id: answering, dice } = { id: 0, dice: [] }) {
  const sheet = await fetchSheet();
  if (!sheet) return;
  const turn = sheet.turns.filter(isMeant).at(-1);
  if (turn) return editTurn(sheet, turn, answering);
  const { seat } = currentView().players.find(({ current }) => current) ?? sheet.players[0];
  const throws = dice.length ? [{ dice, whole: true, entry: 0, kept: null }] : [];
  open(sheet, null, { ...newTurn(seat), throws }, { answering });
}

/** @type {(selector: string, changes: (input: HTMLInputElement) => Partial<TurnDraft>) => void} */
const onInput = (selector, changes) =>
  $(selector).addEventListener("input", () => edit({ ...editing.draft, ...changes($(selector)) }));

onInput("#turn-field", ({ value }) => ({ points: value.replace(/\D/g, ""), farkle: "" }));
onInput("#turn-shift", ({ checked }) => ({ shift: checked }));
onInput("#turn-stakes", ({ checked }) => ({ stakes: checked }));
onInput("#turn-first", ({ checked }) => ({ farkle: checked ? "first" : "later" }));
onInput("#turn-left", ({ value }) => ({ left: Number(value) }));
field.addEventListener("focus", () => field.select());
$("#turn-farkle").addEventListener("click", () => {
  const { draft, scored } = editing;
  const scoring = draft.throws.filter((_, at) => !scored?.throws[at]?.farkle);
  edit({ ...draft, points: "", throws: scoring, farkle: draft.farkle ? "" : "later" });
});
$("#turn-form").addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  save();
});
$("#turn-take-out").addEventListener("click", () => {
  const { sheet, turn, answering } = editing;
  dialog.close();
  const corrections = [{ do: /** @type {const} */ ("takeout"), turn: turn?.id ?? 0 }];
  correctAtOnce({ corrections, version: sheet.version, answering }, say("Take this turn out?"), { alwaysAsk: true });
});
$("#turn-put-in").addEventListener("click", () => {
  const { sheet, turn } = editing;
  const earlier = sheet.players.at(sheet.players.findIndex(({ seat }) => seat === turn?.seat) - 1);
  putInTurn(sheet, earlier && !earlier.left ? earlier.seat : sheet.players[0].seat, turn?.id ?? 0);
});

// Play goes on behind the editor, and what it says must stay true.
onView(
  (view, previous) => dialog.open && view.version !== previous?.version && !$("#turn-save").disabled && showPreview(),
);
