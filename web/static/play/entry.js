// @ts-check
// The pad as a state machine: a draft and a tap, a refusal or news give the next draft, and perhaps a move to send.
// It touches no page, clock or network; taps.js does the sending.

import { STALE } from "../common/server.js";
import { say, sayCount } from "../common/words.js";
import {
  EMPTY,
  areAmong,
  basedOn,
  isAKeep,
  isComputer,
  isEmpty,
  isLate,
  keepMove,
  mayBeThisThrow,
  pointsMove,
  standingKeep,
  throwMove,
  without,
} from "./draft.js";

/** @import { Die, Draft, Request, Tap, Taps, View } from "./types.js" */
/** @typedef {{ draft?: Draft, send?: Request, again?: Tap[], note?: string }} Outcome `again` are taps to take next. */

const SAME_ENTRY_MS = 4000; // taps this close together are one entry, even if its turn ends in between
const DOUBTED = 428;
const WITH_REAL_DICE = ["die", "typed", "points", "farkle"];
const ON_THE_PAD = [...WITH_REAL_DICE, "bank", "nextThrow", "toggle", "nextKeep"];

/** @type {(draft: Draft, tap: Tap, view: View) => Draft} */
const touched = (draft, { key, at }, view) =>
  isEmpty(draft) && !draft.isNext ? basedOn({ ...draft, key, at }, view) : { ...draft, at };

/** @type {(draft: Draft, move: string, sure?: boolean) => Outcome} */
const enter = (draft, move, sure = false) => ({
  draft: EMPTY,
  send: { move, version: draft.version, key: draft.key, entered: draft, sure },
});

/** @type {(tap: Tap, view: View, move: string, version?: number) => Outcome} A move that leaves the pad alone. */
const play = ({ key }, view, move, version = view.version) => ({ send: { move, version, key } });

/** @type {(draft: Draft, ...then: Tap[]) => Outcome} Takes the dice again as the next throw. */
const asNext = (draft, ...then) => ({
  draft: { ...draft, dice: [], asking: null, isNext: true },
  again: [
    ...draft.dice.map((die, at) => /** @type {Tap} */ ({ kind: "die", die, at: draft.at, key: `${draft.key}-${at}` })),
    ...then,
  ],
});

/** @type {(tap: Tap, draft: Draft, ending: string) => Outcome} */
function finishDice(tap, draft, ending) {
  if (isAKeep(draft)) return { draft: { ...draft, asking: { about: "dice", tap } } };
  if (mayBeThisThrow(draft) && draft.dice.length >= draft.due) return asNext(draft, tap);
  return enter(draft, throwMove(draft) + ending);
}

/** @type {{ [Kind in keyof Taps]: (tap: Taps[Kind], draft: Draft, view: View) => Outcome }} */
const MEANINGS = {
  die(tap, old, view) {
    const started = touched(old, tap, view);
    const draft = { ...started, dice: [...started.dice, tap.die], points: "" };
    if (mayBeThisThrow(draft)) {
      const repeatsTheCamera = draft.dice.length === draft.open?.seen.length && !isAKeep(draft);
      return repeatsTheCamera ? enter(draft, `roll ${draft.dice.join(" ")}`) : { draft };
    }
    if (draft.dice.length < draft.due) return { draft };
    if (draft.dice.length === draft.due) return enter(draft, throwMove(draft));
    if (mayBeThisThrow(started)) return asNext(started, tap);
    return {
      note: sayCount(
        "Only {count} die can be thrown now. Erase some, or keep other dice.",
        "Only {count} dice can be thrown now. Erase some, or keep other dice.",
        draft.due,
      ),
    };
  },

  erase(_, draft) {
    if (draft.asking) return { draft: { ...draft, asking: null } };
    return { draft: { ...draft, points: "", dice: draft.dice.slice(0, -1), isNext: false } };
  },

  drop: () => ({ draft: EMPTY }),

  typed: (tap, draft, view) => ({ draft: { ...touched(draft, tap, view), dice: [], points: tap.text } }),

  // A key sets the thousands or the rest, and never adds, so a finger that bounces changes nothing.
  points(tap, draft, view) {
    const before = Number(draft.points);
    const points = tap.points + (tap.points < 1000 ? before - (before % 1000) : before % 1000);
    return MEANINGS.typed({ ...tap, kind: "typed", text: `${points}` }, draft, view);
  },

  left: (tap, draft, view) => ({ draft: { ...touched(draft, tap, view), left: tap.count } }),

  nextThrow(tap, draft, view) {
    if (draft.dice.length) return finishDice(tap, draft, "");
    const keep = view.throw?.open && standingKeep(view);
    return keep ? play(tap, view, keepMove(keep)) : { note: say("Tap the dice that were thrown, or only those kept.") };
  },

  bank(tap, draft, view) {
    if (draft.points) return enter(draft, pointsMove(draft));
    return draft.dice.length ? finishDice(tap, draft, "; bank") : play(tap, view, tap.shown ?? "bank");
  },

  // Dice matter to a farkle only under High Stakes: they show whether the stakes were taken, and which throw it was.
  farkle(tap, old, view) {
    const draft = touched(old, tap, view);
    const count = draft.dice.length;
    if (count && (draft.atRisk || count === draft.offered)) return enter(draft, `${throwMove(draft)}; farkle`);
    return draft.atRisk ? { draft: { ...draft, asking: { about: "farkle" } } } : enter(draft, "farkle");
  },

  // The answers to the pad's own questions.
  meantKeep(_, draft) {
    const isBanking = draft.asking?.about === "dice" && draft.asking.tap.kind === "bank";
    return isAKeep(draft) ? enter(draft, keepMove(draft) + (isBanking ? "; bank" : "")) : {};
  },
  meantNext: (_, draft) => (draft.asking?.about === "dice" ? asNext(draft, draft.asking.tap) : asNext(draft)),
  farkled: ({ later }, draft) => (draft.asking ? enter(draft, later ? "farkle later" : "farkle") : {}),
  tookStakes({ taken }, draft) {
    if (draft.asking?.about !== "stakes") return {};
    return enter(draft, (taken ? "stakes; " : "") + draft.asking.move, true);
  },
  giveUp: (_, draft) => (draft.asking ? enter(draft, "pass") : {}),
  anyway: (_, draft) => (draft.points ? enter(draft, pointsMove(draft), true) : {}),

  move: (tap, _, view) => play(tap, view, tap.move, tap.version),

  // This goes to the nearest legal keep, so a triple comes and goes as one.
  toggle(tap, _, view) {
    const standing = standingKeep(view);
    if (!standing || view.throw?.entry !== tap.entry) return { note: say("That throw is over.") };
    const { keeps } = view.throw;
    const fewestWith = (/** @type {Die[]} */ some) =>
      keeps.filter((each) => areAmong(some, each.dice)).sort((a, b) => a.dice.length - b.dice.length)[0];
    const rest = without(standing.dice, [tap.die]) ?? standing.dice;
    const wanted = tap.keep
      ? (fewestWith([...standing.dice, tap.die]) ?? fewestWith([tap.die]))
      : keeps.find((each) => areAmong(each.dice, rest));
    return wanted ? play(tap, view, keepMove(wanted)) : { note: say("At least one scoring die must be kept.") };
  },

  nextKeep(tap, _, view) {
    const keep = view.throw?.keeps.at(((view.throw.chosen ?? 0) + tap.step) % view.throw.keeps.length);
    return keep ? play(tap, view, keepMove(keep)) : {};
  },
};

/** @type {(tap: Tap) => boolean} Whether it is part of the turn of whoever is up. */
const playsTheTurn = (tap) =>
  tap.kind === "move" ? /^(stakes|pass|dice)\b/.test(tap.move) : ON_THE_PAD.includes(tap.kind);

/** @type {(tap: Tap, view: View) => string} */
function whyNot(tap, view) {
  const up = view.players.find(({ current }) => current);
  if (!up || !playsTheTurn(tap) || (tap.kind === "bank" && tap.late)) return "";
  const { name } = up;
  if (view.waits_for) return say("This game is waiting. Tap “Play on” first.");
  if (isComputer(up)) return say("{name} is a computer, and makes its own moves.", { name });
  if (up.away) return say("The computer is playing for {name}. Tap “{name} is back” first.", { name });
  const needsRealDice = up.plays === "virtual" && WITH_REAL_DICE.includes(tap.kind);
  return needsRealDice ? say("{name} has virtual dice, which are thrown on the screen.", { name }) : "";
}

/** @type {(draft: Draft, tap: Tap, view: View) => Outcome & { draft: Draft }} */
export function afterTap(old, tap, view) {
  const isSameEntry = (tap.kind === "bank" && tap.isForTheEntry) || tap.at - old.at < SAME_ENTRY_MS;
  const draft = isLate(old, view) && playsTheTurn(tap) && !isSameEntry ? EMPTY : old;
  const note = isLate(draft, view) || draft.isNext ? "" : whyNot(tap, view);
  if (note) return { draft: old, note };
  if (draft.asking && playsTheTurn(tap)) return { draft, note: say("Answer the question above the keys first.") };
  const meaning = /** @type {(tap: Tap, draft: Draft, view: View) => Outcome} */ (MEANINGS[tap.kind]);
  return { draft, ...meaning(tap, draft, view) };
}

/**
 * What was entered goes back on the pad, still for the turn that it was meant for.
 * @param {Draft} draft
 * @param {Request} request
 * @param {{ status: number, words: string, mayGiveUp: boolean }} refusal
 * @param {View} view
 * @returns {{ draft: Draft, note?: string }}
 */
export function afterRefusal(draft, { move, entered }, { status, words, mayGiveUp }, view) {
  if (!entered) return { draft, note: words };
  const back = { ...entered, asking: null };
  if (status === DOUBTED)
    return { draft: { ...back, asking: back.points ? { about: "points", words } : { about: "stakes", words, move } } };
  if (status === STALE) {
    const isSameTurn = entered.moment === view.moment;
    return { draft: isSameTurn ? basedOn(back, view) : { ...back, at: 0 }, note: words };
  }
  if (mayGiveUp && !isEmpty(back)) return { draft: { ...back, asking: { about: "bank", words } } };
  // The dice were no keep, so they do not show which throw farkled.
  if (back.atRisk && move.endsWith("; farkle")) return { draft: { ...back, asking: { about: "farkle" } } };
  return { draft: back, note: words };
}

/** @type {(draft: Draft, view: View) => Draft} */
export function afterNews(draft, view) {
  const wasEnteredByTheTimer = view.keys.includes(draft.key);
  const isOnlyDiceLeft = isEmpty(draft) && !draft.isNext && draft.moment !== view.moment;
  return wasEnteredByTheTimer || isOnlyDiceLeft ? EMPTY : draft;
}
