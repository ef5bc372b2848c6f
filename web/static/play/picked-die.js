// @ts-check
// A die on the felt that has been tapped. The tap itself changes nothing: the next one fixes its face or the keep.

import { $, button, el } from "../common/dom.js";
import { say } from "../common/words.js";
import { correctAtOnce } from "./corrections.js";
import { areAmong, standingKeep } from "./draft.js";
import { dieButton, faceRow } from "./faces.js";
import { line, onEntry, tap } from "./taps.js";
import { correctionsOf, draftOf, withThrow } from "./turn-draft.js";
import { currentView, onView } from "./view.js";

/** @import { Die, LatestThrow, View } from "./types.js" */

/** @type {number | null} */
let picked = null;
let onChange = () => {};
// Which of several equal dice were kept or put back here: 1 or -1, by position.
let toggled = { entry: 0, positions: new Map() };

export const pickedDie = () => (picked === null ? null : { position: picked });

/** @param {() => void} draw */
export const onPick = (draw) => (onChange = draw);

/** @param {number | null} position */
export function pickDie(position) {
  // The dice must not move from under the finger as the faces open.
  const above = $(".thrown")?.getBoundingClientRect().top - $("#throw").getBoundingClientRect().top;
  $("#throw").style.setProperty("--above", `${above}px`);
  picked = position;
  onChange();
  $("#misread")?.scrollIntoView({ block: "nearest" });
}

/** @type {(view: View, thrown: LatestThrow) => number[]} */
export function keptPositions(view, thrown) {
  const wanted = [...(standingKeep(view)?.dice ?? thrown.kept)];
  const eagerness = (/** @type {number} */ at) => (toggled.entry === thrown.entry && toggled.positions.get(at)) || 0;
  return [...thrown.dice.keys()]
    .sort((a, b) => eagerness(b) - eagerness(a))
    .filter((at) => wanted.includes(thrown.dice[at]) && wanted.splice(wanted.indexOf(thrown.dice[at]), 1));
}

/** @type {(thrown: LatestThrow, position: number) => boolean} */
const mayBeKept = ({ keeps, dice }, position) => keeps.some((keep) => areAmong([dice[position]], keep.dice));

/** @type {(thrown: LatestThrow, position: number, keep: boolean) => void} */
function toggle({ entry, dice }, position, keep) {
  if (toggled.entry !== entry) toggled = { entry, positions: new Map() };
  toggled.positions.set(position, keep ? 1 : -1);
  tap("toggle", { entry, die: dice[position], keep });
}

/** @type {(view: View, thrown: LatestThrow) => HTMLElement[]} Virtual dice cannot be misread, so a tap changes the keep. */
export function throwAsButtons(view, thrown) {
  const kept = keptPositions(view, thrown);
  return thrown.dice.map((face, at) => {
    const onTap = () =>
      thrown.source === "virtual"
        ? mayBeKept(thrown, at) && toggle(thrown, at, !kept.includes(at))
        : pickDie(at === picked ? null : at);
    return dieButton(face, onTap, { kept: kept.includes(at), picked: at === picked });
  });
}

/** @type {(entry: number, dice: Die[] | null) => void} Null takes the throw out. */
function correctThrow(entry, dice) {
  const { turns, version } = currentView();
  pickDie(null);
  for (const turn of turns) {
    const at = turn.throws.findIndex((each) => each.entry === entry);
    const corrections = at < 0 ? [] : correctionsOf(withThrow(draftOf(turn), at, dice && { dice }), turn);
    if (corrections.length) correctAtOnce({ corrections, version }, say("Change this throw?"));
  }
}

/** @type {(view: View, thrown: LatestThrow) => HTMLElement} */
export function pickedDiePanel(view, thrown) {
  const position = picked ?? 0;
  const isKept = keptPositions(view, thrown).includes(position);
  const changeKeep = () => {
    toggle(thrown, position, !isKept);
    pickDie(null);
  };
  return el(
    "div",
    { id: "misread" },
    el("p", {}, say("Wrong die? Tap its right face.")),
    faceRow((face) =>
      correctThrow(
        thrown.entry,
        thrown.dice.map((old, at) => (at === position ? face : old)),
      ),
    ),
    el(
      "div",
      { class: "row" },
      mayBeKept(thrown, position) && button(isKept ? say("Don’t keep it") : say("Keep it"), changeKeep),
      button(say("Not a throw"), () => correctThrow(thrown.entry, null), { class: "repair" }),
      button("✕", () => pickDie(null), { "aria-label": say("Close") }),
    ),
  );
}

onView((view, previous) => {
  const shown = (/** @type {View | null} */ each) => `${each?.moment} ${each?.throw?.entry} ${each?.throw?.dice}`;
  if (shown(view) !== shown(previous)) picked = null;
});
onEntry(() => picked !== null && line.draft.dice.length && pickDie(null));
