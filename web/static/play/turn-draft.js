// @ts-check
// A turn as the editor holds it, and the corrections that would make it so. This touches no page.

/** @import { Correction, Die, Holds, Turn } from "./types.js" */
/**
 * @typedef {object} ThrowDraft
 * @property {Die[]} dice
 * @property {boolean} whole
 * @property {number} entry
 * @property {number[] | null} kept Positions, once the person has chosen them.
 */
/**
 * @typedef {object} TurnDraft
 * @property {number} seat
 * @property {boolean} shift The later turns go round the table from this player.
 * @property {string} points As typed, without any taken over. With none, the throws say.
 * @property {"" | "first" | "later"} farkle
 * @property {boolean} stakes
 * @property {number} left
 * @property {ThrowDraft[]} throws
 */

/** @type {(turn: Turn) => number} */
export const ownPoints = (turn) => Math.max(0, turn.points_with_best - turn.inherited);

/** @type {(seat: number) => TurnDraft} */
export const newTurn = (seat) => ({ seat, shift: false, points: "", farkle: "", stakes: false, left: 0, throws: [] });

/** @type {(turn: Turn) => TurnDraft} */
export function draftOf(turn) {
  const firstFarkled = turn.throws.length ? turn.throws[0].farkle : !turn.farkled_later;
  return {
    seat: turn.seat,
    shift: false,
    points: turn.as_total ? `${ownPoints(turn)}` : "",
    farkle: turn.outcome !== "farkle" ? "" : firstFarkled ? "first" : "later",
    stakes: turn.stakes,
    left: turn.as_total ? turn.left : 0,
    throws: turn.as_total ? [] : turn.throws.map(({ dice, whole, entry }) => ({ dice, whole, entry, kept: null })),
  };
}

/** @type {(draft: TurnDraft, turn: Turn | null) => Holds} */
function holdsOf(draft, turn) {
  const { stakes, left, farkle } = draft;
  const points = Number(draft.points);
  if (points && !farkle) return { stakes, left, points };
  const was = turn ? draftOf(turn).farkle : "";
  const isNewFarkle = Boolean(farkle) && farkle !== was;
  // Where the farkle is not a new one, the dice decide: a misread one may have been no farkle.
  const dropsThrows = draft.points !== "" || (isNewFarkle && farkle === "first");
  const throws = (dropsThrows ? [] : draft.throws)
    .filter(({ dice }) => dice.length)
    .map((each) => ({ ...each, kept: each.dice.filter((_, at) => each.kept?.includes(at)) }));
  if (farkle && (isNewFarkle || !turn?.throws.length || turn.as_total))
    return {
      stakes,
      throws,
      ending: farkle === "first" || !stakes ? (throws.length ? "farkle" : "first_farkle") : "farkle",
    };
  if (!throws.length) return { stakes, ending: draft.points !== "" || turn?.outcome === "pass" ? "pass" : "" };
  return { stakes, left, throws, ending: was && !farkle ? "bank" : "" };
}

/** @type {(draft: TurnDraft) => string} */
const contents = (draft) => JSON.stringify({ ...draft, seat: 0, shift: false });

/**
 * With no `turn`, the draft is put in before the turn `before`. `vouching` confirms a turn that nothing has changed.
 * @type {(draft: TurnDraft, turn: Turn | null, options?: { before?: number, vouching?: boolean }) => Correction[]}
 */
export function correctionsOf(draft, turn, { before = 0, vouching = false } = {}) {
  const { seat } = draft;
  const holds = holdsOf(draft, turn);
  if (!turn) return holds.points || holds.ending || holds.throws ? [{ do: "putin", turn: before, seat, holds }] : [];
  /** @type {Correction[]} */
  const corrections = seat === turn.seat ? [] : [{ do: draft.shift ? "shift" : "reassign", turn: turn.id, seat }];
  const isChanged = contents(draft) !== contents(draftOf(turn));
  if (isChanged || (vouching && !corrections.length)) corrections.push({ do: "change", turn: turn.id, holds });
  return corrections;
}

/** @type {(draft: TurnDraft, at: number, changes: Partial<ThrowDraft> | null) => TurnDraft} Null takes the throw out. */
export function withThrow(draft, at, changes) {
  const throws = [...draft.throws];
  const old = throws.at(at) ?? { dice: [], whole: true, entry: 0, kept: null };
  throws.splice(at, 1, ...(changes ? [{ ...old, ...changes }] : []));
  return { ...draft, points: "", throws };
}
