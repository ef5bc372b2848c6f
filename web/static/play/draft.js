// @ts-check
// What is on the pad, and the move that it stands for. As many dice as are due are the next throw, and fewer are the
// ones kept from it.

/** @import { Die, Draft, Player, View } from "./types.js" */

/** @type {Draft} */
export const EMPTY = {
  dice: [],
  points: "",
  left: "",
  asking: null,
  isNext: false,
  key: "",
  at: 0,
  version: 0,
  moment: "",
  player: "",
  due: 0,
  offered: 0,
  atRisk: false,
  open: null,
};

/** @type {(player: Player) => boolean} */
export const isComputer = ({ plays }) => plays !== "real" && plays !== "virtual";

/** @type {(draft: Draft) => boolean} */
export const isEmpty = (draft) => !draft.dice.length && !draft.points && !draft.asking;

/** @type {(draft: Draft, view: View) => boolean} Its turn ended while it was on the pad. */
export const isLate = (draft, view) => !isEmpty(draft) && (draft.moment !== view.moment || view.status === "finished");

/** The keep that stands for the throw on the table, while it can still be changed. */
export const standingKeep = (/** @type {View} */ { throw: thrown }) => thrown?.keeps[thrown.chosen ?? 0];

/** @type {(view: View) => number} */
export const diceDue = (view) => standingKeep(view)?.dice_left ?? view.dice_to_roll;

/** @type {(dice: Die[], some: Die[]) => Die[] | null} What is left of `dice`, or null if `some` are not all there. */
export function without(dice, some) {
  const rest = [...dice];
  return some.every((die) => rest.includes(die) && rest.splice(rest.indexOf(die), 1)) ? rest : null;
}

/** @type {(some: Die[], dice: Die[]) => boolean} */
export const areAmong = (some, dice) => without(dice, some) !== null;

/** @type {(draft: Draft, view: View) => Draft} */
export function basedOn(draft, view) {
  const thrown = view.throw;
  const keep = thrown?.open && standingKeep(view)?.dice;
  const seen = thrown?.source === "camera" ? thrown.dice : [];
  return {
    ...draft,
    version: view.version,
    moment: view.moment,
    player: view.current ?? "",
    due: diceDue(view),
    offered: view.stakes?.dice ?? 0,
    atRisk: view.first_throw_is_at_risk,
    open: keep ? { keep, keeps: thrown.keeps.map((each) => each.dice), seen } : null,
  };
}

/** @type {(draft: Draft) => boolean} The dice may begin this throw's keep, or repeat the camera's throw. */
export const mayBeThisThrow = ({ dice, open, isNext }) =>
  Boolean(dice.length && open && !isNext && [...open.keeps, open.seen].some((all) => areAmong(dice, all)));

/** @type {(draft: Draft) => boolean} */
export const isAKeep = (draft) =>
  mayBeThisThrow(draft) && Boolean(draft.open?.keeps.some((keep) => without(keep, draft.dice)?.length === 0));

/** @type {(keep: { dice: Die[] }) => string} */
export const keepMove = ({ dice }) => `choose ${dice.join(" ")}`;

/** @type {(draft: Draft) => string} */
export function throwMove({ dice, due, open }) {
  const keepFirst = open ? `${keepMove({ dice: open.keep })}; ` : "";
  return `${keepFirst}${dice.length < due ? "kept" : "roll"} ${dice.join(" ")}`;
}

/** @type {(draft: Draft) => string} */
export const pointsMove = ({ points, left }) => `score ${points}${left && ` left ${left}`}`;

/** @type {(draft: Draft) => string} The move that it would make if nothing more were tapped; "" if a person must say. */
export function moveOf(draft) {
  if (draft.points) return pointsMove(draft);
  return !draft.dice.length || draft.asking || isAKeep(draft) || draft.dice.length > draft.due ? "" : throwMove(draft);
}
