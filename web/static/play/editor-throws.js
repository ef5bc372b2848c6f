// @ts-check
// The throws in the turn editor: pick a die, and then the face that it shows.

import { button, el, points } from "../common/dom.js";
import { say } from "../common/words.js";
import { dieButton, faceRow, throwPicture } from "./faces.js";
import { withThrow } from "./turn-draft.js";
import { currentView } from "./view.js";

/** @import { Die, Throw } from "./types.js" */
/** @import { ThrowDraft, TurnDraft } from "./turn-draft.js" */
/** @typedef {{ row: number, die: number } | null} Picked A die past the end of its throw is a new one. */
/** @typedef {(draft: TurnDraft, picked: Picked) => void} OnEdit */

/** @type {(draft: TurnDraft, picked: NonNullable<Picked>, kept: number[], edit: OnEdit) => HTMLElement} */
function dieTools(draft, picked, kept, edit) {
  const { row, die } = picked;
  const { dice, whole } = draft.throws[row];
  const isNew = die === dice.length;
  const isFull = (/** @type {number} */ count) => count >= currentView().rules.options.dice;
  const replaced = (/** @type {Die[]} */ ...faces) =>
    withThrow(draft, row, { dice: [...dice.slice(0, die), ...faces, ...dice.slice(die + 1)], kept: null });
  const toggled = kept.includes(die) ? kept.filter((at) => at !== die) : [...kept, die];
  const tools = [
    whole &&
      button(
        kept.includes(die) ? say("Don’t keep it") : say("Keep it"),
        () => edit(withThrow(draft, row, { kept: toggled }), picked),
        {
          disabled: !toggled.length,
        },
      ),
    button(say("One die fewer"), () => edit(replaced(), null), { disabled: dice.length < 2 }),
    button(say("One die more"), () => edit(draft, { row, die: dice.length }), { disabled: isFull(dice.length) }),
  ];
  return el(
    "div",
    { class: "die-tools" },
    el("p", {}, isNew ? say("Tap each die that is missing.") : say("Tap the face that this die shows.")),
    faceRow((face) => edit(replaced(face), isNew && !isFull(die + 1) ? { row, die: die + 1 } : null)),
    !isNew && el("div", { class: "row" }, tools),
  );
}

/**
 * `scored` are the throws as the server last scored them.
 * @type {(draft: TurnDraft, scored: Throw[], picked: Picked, edit: OnEdit) => HTMLElement[]}
 */
export function throwRows(draft, scored, picked, edit) {
  /** @type {(thrown: ThrowDraft, row: number) => HTMLElement} */
  function throwRow(thrown, row) {
    const known = `${scored[row]?.dice}` === `${thrown.dice}` ? scored[row] : null;
    const kept = thrown.kept ?? known?.kept_positions ?? [];
    const title = say("Throw {number}", { number: row + 1 });
    const buttons = thrown.dice.map((face, die) => {
      const isPicked = picked?.row === row && picked.die === die;
      return dieButton(face, () => edit(draft, isPicked ? null : { row, die }), {
        kept: kept.includes(die),
        picked: isPicked,
      });
    });
    return el(
      "li",
      { class: "throw-row" },
      el(
        "div",
        { class: "row" },
        el("b", {}, title),
        el(
          "span",
          { class: "grow quiet" },
          known && (known.farkle ? say("Farkle") : known.points > 0 && points(known.points)),
        ),
        button(say("Not a throw"), () => edit(withThrow(draft, row, null), null), { class: "plain" }),
      ),
      el("div", { class: "die-row", role: "group", "aria-label": title }, buttons),
      picked?.row === row && [
        dieTools(draft, picked, kept, edit),
        scored[row]?.picture && throwPicture(scored[row].picture),
      ],
    );
  }
  const row = draft.throws.length;
  const add = button(say("Add a throw"), () => edit(withThrow(draft, row, {}), { row, die: 0 }));
  return [el("ol", {}, draft.throws.map(throwRow)), add];
}
