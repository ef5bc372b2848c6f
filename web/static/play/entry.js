// What a tap means. There is no mode to choose between a whole throw and the kept dice: as many dice as are due
// are a throw, and fewer are the ones kept. This file only decides; taps.js does the sending.

import { diceCount } from "../common/dom.js";

/** `version` and `due` are as they stood when entry began, so that another device's move cannot change its meaning. */
export const EMPTY = { dice: [], total: "", left: "", version: null, due: 0 };

export const isEmpty = (draft) => !draft.dice.length && !draft.total;

/** The keep that stands for the throw on the table, while it can still be changed. */
export const standingKeep = ({ throw: thrown }) => thrown?.keeps[thrown.chosen ?? 0];

export const diceDue = (view) => standingKeep(view)?.dice_left ?? view.dice_to_roll;

/** What is left of `dice` without `some`, or null if `some` are not all among them. */
function without(dice, some) {
  const rest = [...dice];
  return some.every((die) => rest.includes(die) && rest.splice(rest.indexOf(die), 1)) ? rest : null;
}

export const areAmong = (some, dice) => without(dice, some) !== null;

const camerasThrow = ({ throw: thrown }) => (thrown?.open && thrown.source === "camera" ? thrown : null);

/** Someone entering dice that the camera has just read most likely means that same throw. */
export const repeatsCamera = (dice, view) =>
  Boolean(dice.length && camerasThrow(view) && areAmong(dice, view.throw.dice));

function newThrow({ dice, due }, view) {
  const keepFirst = view.throw?.open && dice.length <= due ? `choose ${standingKeep(view).dice.join(" ")}; ` : "";
  return `${keepFirst}${dice.length < due ? "kept" : "roll"} ${dice.join(" ")}`;
}

export const diceMove = (draft, view) =>
  repeatsCamera(draft.dice, view) ? `choose ${draft.dice.join(" ")}` : newThrow(draft, view);

const begun = (draft, view) => (isEmpty(draft) ? { ...draft, version: view.version, due: diceDue(view) } : draft);
const send = (draft, move) => ({ draft: EMPTY, move, version: draft.version, entered: draft });

/** Each gives any of: the new `draft`, a `move` to send with its `version`, and a `note` to show. */
const MEANINGS = {
  die({ die }, old, view) {
    const started = begun(old, view);
    const draft = { ...started, dice: [...started.dice, die] };
    // These may be the camera's throw over again, so they wait until there are as many. The server then sorts it out.
    if (camerasThrow(view) && draft.version === view.version && draft.due <= view.throw.count) {
      return draft.dice.length < view.throw.count ? { draft } : send(draft, `roll ${draft.dice.join(" ")}`);
    }
    if (draft.dice.length > draft.due)
      return { note: `Only ${diceCount(draft.due)} can be thrown now. Erase some, or change the keep.` };
    return draft.dice.length === draft.due ? send(draft, newThrow(draft, view)) : { draft };
  },

  erase: ({ total }, draft) => ({
    draft: total ? { ...draft, total: "" } : { ...draft, dice: draft.dice.slice(0, -1) },
  }),

  total: ({ text }, draft, view) => ({ draft: { ...begun(draft, view), total: text } }),

  // The keys set the part under a thousand, so a second tap corrects the first.
  points({ points }, draft, view) {
    const before = Number(draft.total.replaceAll(",", "")) || 0;
    const total = points === 1000 ? before + points : before - (before % 1000) + points;
    return { draft: { ...begun(draft, view), total: `${total}` } };
  },

  left: ({ count }, draft) => ({ draft: { ...draft, left: count } }),

  restore: ({ entered }, _, view) => ({ draft: { ...entered, version: view.version, due: diceDue(view) } }),

  throwOn(_, draft, view) {
    if (draft.dice.length) return send(draft, diceMove(draft, view));
    if (view.throw?.open) return { move: `choose ${standingKeep(view).dice.join(" ")}` };
    return { note: "Tap the dice that were thrown, or only those kept." };
  },

  newThrow: (_, draft, view) => (draft.dice.length ? send(draft, newThrow(draft, view)) : {}),

  bank({ total, shown }, draft, view) {
    if (total && draft.total) return send(draft, `score ${draft.total}${draft.left && ` left ${draft.left}`}`);
    if (!total && draft.dice.length) return send(draft, `${diceMove(draft, view)}; bank`);
    return { move: shown ?? "bank" };
  },

  farkle: (_, draft, view) => send(begun(draft, view), "farkle"),

  move: ({ move, version }) => ({ move, version }),

  // Toggling a die goes to the nearest legal keep, so a triple comes and goes as one.
  toggle({ entry, die, keep }, _, view) {
    const standing = standingKeep(view);
    if (!standing || view.throw.entry !== entry) return { note: "That throw is over." };
    const { keeps } = view.throw;
    const fewest = (some) =>
      keeps.filter((each) => areAmong(some, each.dice)).sort((a, b) => a.dice.length - b.dice.length)[0];
    const rest = without(standing.dice, [die]) ?? standing.dice;
    const wanted = keep
      ? (fewest([...standing.dice, die]) ?? fewest([die]))
      : keeps.find((each) => areAmong(each.dice, rest));
    return wanted ? { move: `choose ${wanted.dice.join(" ")}` } : { note: "At least one scoring die must be kept." };
  },

  nextKeep({ step }, _, view) {
    if (!standingKeep(view)) return {};
    const { keeps, chosen } = view.throw;
    return { move: `choose ${keeps.at(((chosen ?? 0) + step) % keeps.length).dice.join(" ")}` };
  },
};

export const interpret = (tap, draft, view) => MEANINGS[tap.kind](tap, draft, view);
