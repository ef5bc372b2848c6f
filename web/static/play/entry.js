// What a tap means. As many dice as are due are the next throw, and fewer are the ones kept from it. Dice that could
// be the keep of the throw on the felt are asked about. This file only decides; taps.js does the sending.
import { diceCount } from "../common/dom.js";
import { newKey } from "../common/server.js";

// Taps this close together are one entry, even if its turn ends in between.
const SAME_ENTRY_MS = 4000;

/** A draft also holds the game as it stood when entry began, so that no other move can change its meaning. */
export const EMPTY = { dice: [], total: "", left: "", version: null, due: 0 };

export const isEmpty = (draft) => !draft.dice.length && !draft.total && !draft.asking;

/** Its turn ended while it was on the pad. */
export const isLate = (draft, view) => !isEmpty(draft) && (draft.moment !== view.moment || Boolean(view.winner));

/** The keep that stands for the throw on the table, while it can still be changed. */
export const standingKeep = ({ throw: thrown }) => thrown?.keeps[thrown.chosen ?? 0];

export const diceDue = (view) => standingKeep(view)?.dice_left ?? view.dice_to_roll;

/** What is left of `dice` without `some`, or null if `some` are not all among them. */
function without(dice, some) {
  const rest = [...dice];
  return some.every((die) => rest.includes(die) && rest.splice(rest.indexOf(die), 1)) ? rest : null;
}

export const areAmong = (some, dice) => without(dice, some) !== null;

export function basedOn(draft, view) {
  const { dice, keeps, source } = view.throw ?? {};
  const open = view.throw?.open && {
    keep: standingKeep(view).dice,
    keeps: keeps.map((keep) => keep.dice),
    seen: source === "camera" ? dice : [],
  };
  const { version, moment, current: player, first_throw_is_at_risk: atRisk } = view;
  return { ...draft, version, moment, player, atRisk, open, due: diceDue(view) };
}

const begun = (draft, view) => (isEmpty(draft) ? basedOn({ ...draft, key: newKey(), isNext: false }, view) : draft);

/** They may be the start of this throw's keep, or of the camera's throw entered over again. */
export const mayBeThisThrow = ({ dice, open, isNext }) =>
  Boolean(dice.length && open && !isNext && [...open.keeps, open.seen].some((all) => areAmong(dice, all)));

export const isAKeep = (draft) =>
  mayBeThisThrow(draft) && draft.open.keeps.some((keep) => without(keep, draft.dice)?.length === 0);

export const thisKeep = ({ dice }) => `choose ${dice.join(" ")}`;

export function nextThrow({ dice, due, open }) {
  const keepFirst = open ? `choose ${open.keep.join(" ")}; ` : "";
  return `${keepFirst}${dice.length < due ? "kept" : "roll"} ${dice.join(" ")}`;
}

export const totalMove = ({ total, left }) => `score ${total}${left && ` left ${left}`}`;

/** The move that the draft would make if nothing more were tapped, or "" if a person must say. */
export function moveOf(draft) {
  if (draft.total) return totalMove(draft);
  return !draft.dice.length || draft.asking || isAKeep(draft) || draft.dice.length > draft.due ? "" : nextThrow(draft);
}

const send = (draft, move) => ({ draft: EMPTY, move, version: draft.version, key: draft.key, entered: draft });

/** Takes the dice again as the next throw, and then the tap that showed them to be so. */
const asNext = (draft, ...then) => ({
  draft: { ...draft, dice: [], asking: null, isNext: true, based: true },
  again: [...draft.dice.map((die) => ({ kind: "die", die, at: draft.at })), ...then],
});

function finishDice(tap, draft, ending) {
  if (isAKeep(draft)) return { draft: { ...draft, asking: { about: "dice", tap } } };
  if (mayBeThisThrow(draft) && draft.dice.length >= draft.due) return asNext(draft, tap);
  return send(draft, nextThrow(draft) + ending);
}

/** Each gives any of: the new `draft`, a `move` to send with its `version`, taps to take `again`, and a `note`. */
const MEANINGS = {
  die(tap, old, view) {
    const started = old.based ? old : begun(old, view);
    const draft = { ...started, dice: [...started.dice, tap.die], total: "", at: tap.at, based: false };
    if (mayBeThisThrow(draft)) {
      const repeated = draft.dice.length === draft.open.seen.length && !isAKeep(draft);
      return repeated ? send(draft, `roll ${draft.dice.join(" ")}`) : { draft };
    }
    if (draft.dice.length <= draft.due) return draft.dice.length < draft.due ? { draft } : send(draft, nextThrow(draft));
    if (mayBeThisThrow(started)) return asNext(started, tap);
    return { note: `Only ${diceCount(draft.due)} can be thrown now. Erase some, or change the keep.` };
  },

  erase({ total }, draft) {
    if (draft.asking) return { draft: { ...draft, asking: null } };
    return { draft: total ? { ...draft, total: "" } : { ...draft, dice: draft.dice.slice(0, -1), isNext: false } };
  },

  drop: () => ({ draft: EMPTY }),

  total: ({ text, at }, draft, view) => ({ draft: { ...begun(draft, view), dice: [], total: text, at } }),

  // The keys set the part under a thousand, so a second tap corrects the first.
  points({ points, at }, draft, view) {
    const before = Number(draft.total.replaceAll(",", "")) || 0;
    const total = points === 1000 ? before + points : before - (before % 1000) + points;
    return MEANINGS.total({ text: `${total}`, at }, draft, view);
  },

  left: ({ count }, draft) => ({ draft: { ...draft, left: count } }),

  restore: ({ entered, at }, _, view) => ({ draft: basedOn({ ...entered, key: newKey(), asking: null, at }, view) }),

  throwOn(tap, draft, view) {
    if (draft.dice.length) return finishDice(tap, draft, "");
    if (view.throw?.open) return { move: thisKeep(standingKeep(view)) };
    return { note: "Tap the dice that were thrown, or only those kept." };
  },

  bank(tap, draft) {
    if (draft.total) return send(draft, totalMove(draft));
    return draft.dice.length ? finishDice(tap, draft, "; bank") : { move: tap.shown ?? "bank" };
  },

  farkle(_, old, view) {
    const draft = begun(old, view);
    if (!draft.atRisk) return send(draft, "farkle");
    // Kept dice show that the first throw scored. If these are none, only a person can say.
    const asked = { ...draft, asking: { about: "farkle" } };
    return draft.dice.length ? { ...send(draft, `${nextThrow(draft)}; farkle`), otherwise: asked } : { draft: asked };
  },

  // The answers to the pad's own questions.
  meantKeep: (_, draft) =>
    isAKeep(draft) ? send(draft, thisKeep(draft) + (draft.asking?.tap.kind === "bank" ? "; bank" : "")) : {},
  meantNext: (_, draft) => asNext(draft, ...(draft.asking?.tap ? [draft.asking.tap] : [])),
  farkled: ({ later }, draft) => (draft.asking ? send(draft, later ? "farkle later" : "farkle") : {}),
  giveUp: (_, draft) => (draft.asking ? send(draft, "pass") : {}),
  anyway: (_, draft) => (draft.total ? { ...send(draft, totalMove(draft)), sure: true } : {}),

  move: ({ move, version, key }) => ({ move, version, key }),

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
    return wanted ? { move: thisKeep(wanted) } : { note: "At least one scoring die must be kept." };
  },

  nextKeep({ step }, _, view) {
    if (!standingKeep(view)) return {};
    const { keeps, chosen } = view.throw;
    return { move: thisKeep(keeps.at(((chosen ?? 0) + step) % keeps.length)) };
  },
};

const WITH_REAL_DICE = ["die", "total", "points", "farkle"];
const ON_THE_PAD = [...WITH_REAL_DICE, "bank", "throwOn", "toggle", "nextKeep"];

/** Whether it is part of the turn of whoever is up. */
export const playsTheTurn = ({ kind, move }) => ON_THE_PAD.includes(kind) || ["stakes", "pass"].includes(move);

export const isComputer = ({ plays }) => plays !== "real" && plays !== "virtual";

function refusal(tap, view) {
  const up = view.players.find(({ current }) => current);
  if (!up || !playsTheTurn(tap)) return "";
  if (view.waits_for) return "This game is waiting. Take it up again first.";
  if (isComputer(up)) return `${up.name} is a computer, and makes its own moves.`;
  if (up.away) return `The stand-in is playing for ${up.name}. Tap “${up.name} is back” first.`;
  return up.plays === "virtual" && WITH_REAL_DICE.includes(tap.kind) ? `${up.name} has virtual dice: tap Throw.` : "";
}

export function interpret(tap, old, view) {
  const left = isLate(old, view) && playsTheTurn(tap) && !tap.isForTheEntry && !(tap.at - old.at < SAME_ENTRY_MS);
  const draft = left ? EMPTY : old;
  const refused = !isLate(draft, view) && !draft.based && !tap.late && refusal(tap, view);
  if (refused) return { note: refused };
  if (draft.asking && playsTheTurn(tap)) return { note: "Answer the question above the pad first." };
  return { draft, ...MEANINGS[tap.kind](tap, draft, view) };
}
