// @ts-check
// What the pad asks when a tap could mean two things, or came too late.

import { $, button, dice, el, redraw } from "../common/dom.js";
import { say } from "../common/words.js";
import { isAKeep, isLate, keepMove, mayBeThisThrow, moveOf, throwMove } from "./draft.js";
import { findAndEdit } from "./editor.js";
import { wouldBank } from "./preview.js";
import { line, onEntry, tap } from "./taps.js";
import { currentView, isInPlay, onView } from "./view.js";

/** @import { Draft, View } from "./types.js" */
/** @typedef {{ text: string, answers: Record<string, () => unknown> }} PadQuestion The answers are by their labels. */

/** @type {(draft: Draft) => PadQuestion} */
function whichThrow(draft) {
  const isBanking = draft.asking?.about === "dice" && draft.asking.tap.kind === "bank";
  const banked = (/** @type {string} */ move) => isBanking && wouldBank(`${move}; bank`, draft, draw);
  const now = isAKeep(draft) && banked(keepMove(draft));
  const next = draft.dice.length <= draft.due && banked(throwMove(draft));
  const kept = now ? say("Kept from this one: bank {points}", { points: now }) : say("Kept from this one");
  const thrown = next ? say("The next one: bank {points}", { points: next }) : say("The next one");
  return {
    text: say("Which throw are these from?"),
    answers: { ...(isAKeep(draft) && { [kept]: () => tap("meantKeep") }), [thrown]: () => tap("meantNext") },
  };
}

/** @type {(draft: Draft) => PadQuestion} Banking it is offered only where the server would accept that. */
function tooLate(draft) {
  const name = draft.player;
  const move = moveOf(draft);
  const mayBank = move && wouldBank(draft.points ? move : `${move}; bank`, draft, draw);
  const correct = () => {
    tap("drop");
    findAndEdit(({ player, outcome }) => player === name && outcome !== "open");
  };
  const use = mayBank
    ? { [say("Bank it for {name}", { name })]: () => tap("bank", { isForTheEntry: true }) }
    : { [say("Correct {name}’s turn", { name })]: correct };
  return {
    text: say("{name}’s turn ended before this was entered.", { name }),
    answers: { ...use, [say("Discard it")]: () => tap("drop") },
  };
}

/** @type {(draft: Draft, view: View) => PadQuestion | null} */
function question(draft, view) {
  const { asking } = draft;
  const changeIt = { [say("Change it")]: () => tap("erase") };
  switch (asking?.about) {
    case "farkle":
      return {
        text: say("Which of {name}’s throws farkled?", { name: draft.player }),
        answers: {
          [say("The first")]: () => tap("farkled", { later: false }),
          [say("A later one")]: () => tap("farkled", { later: true }),
        },
      };
    case "stakes":
      return {
        text: asking.words,
        answers: {
          [say("Yes")]: () => tap("tookStakes", { taken: true }),
          [say("No")]: () => tap("tookStakes", { taken: false }),
        },
      };
    case "points":
      return { text: asking.words, answers: { ...changeIt, [say("Bank it anyway")]: () => tap("anyway") } };
    case "bank":
      return { text: asking.words, answers: { ...changeIt, [say("Give up the turn")]: () => tap("giveUp") } };
  }
  if (isLate(draft, view)) return tooLate(draft);
  // Fewer dice than are due may yet turn out to be a throw, so those are asked about only when they are finished.
  const isAmbiguous = asking || (mayBeThisThrow(draft) && draft.dice.length >= draft.due);
  return isAmbiguous && isInPlay(view) ? whichThrow(draft) : null;
}

function draw() {
  const { text, answers = {} } = question(line.draft, currentView()) ?? {};
  const buttons = () => Object.entries(answers).map(([label, answer]) => button(label, answer));
  $("#pad-question").hidden = !text;
  redraw($("#pad-question"), [text, Object.keys(answers), line.draft.dice], () => [
    text && el("p", {}, text, " ", dice(line.draft.dice)),
    buttons(),
  ]);
}

onView(draw);
onEntry(draw);
