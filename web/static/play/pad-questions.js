// What the pad asks when a tap could mean two things, or cannot count yet.
import { $, button, dice, el, points, redraw } from "../common/dom.js";
import { isAKeep, isLate, mayBeThisThrow, nextThrow, thisKeep } from "./entry.js";
import { wouldBank } from "./preview.js";
import { dropParkedTaps, line, onEntry, tap } from "./taps.js";
import { currentView, onView } from "./view.js";

const answer = (label, kind, details) => button(label, () => tap(kind, details));

function whichThrow(draft) {
  const banking = draft.asking?.tap.kind === "bank";
  const label = (words, move) => {
    const banked = banking && move && wouldBank(`${move}; bank`, draft, draw);
    return banked ? `${words}: bank ${points(banked)}` : words;
  };
  return [
    ["Which throw? ", dice(draft.dice)],
    isAKeep(draft) && answer(label("Kept from this one", thisKeep(draft)), "meantKeep"),
    answer(label("The next one", draft.dice.length <= draft.due && nextThrow(draft)), "meantNext"),
  ];
}

function question(draft, view) {
  if (line.parked) {
    const what = line.parked.taps.at(-1).kind === "bank" ? "Bank waits" : "Your taps wait";
    return [`${what} for the answer to the question.`, button("Cancel", dropParkedTaps)];
  }
  if (draft.asking?.about === "farkle") {
    return [
      `Which of ${draft.player}’s throws farkled?`,
      answer("The first", "farkled", { later: false }),
      answer("A later one", "farkled", { later: true }),
    ];
  }
  if (draft.asking?.about === "total") {
    return [draft.asking.words, answer("Change it", "erase"), answer("Bank it anyway", "anyway")];
  }
  if (draft.asking?.about === "bank") {
    return [draft.asking.words, answer("Change it", "erase"), answer("Give up the turn", "giveUp")];
  }
  // Fewer dice than are due may yet turn out to be a throw, so those are asked about only when they are finished.
  if (draft.asking || (mayBeThisThrow(draft) && draft.dice.length >= draft.due)) return whichThrow(draft);
  if (!isLate(draft, view)) return null;
  return [
    `${draft.player}’s turn ended before this was entered.`,
    answer(`Bank it for ${draft.player}`, "bank", { isForTheEntry: true }),
    answer("Drop it", "drop"),
  ];
}

function draw() {
  const [text, ...buttons] = question(line.draft, currentView()) ?? [];
  const labels = buttons.map((each) => each.textContent);
  $("#pad-question").hidden = !text;
  redraw($("#pad-question"), [text, labels, line.draft.dice], () => text && [el("p", {}, text), buttons]);
}

onView(draw);
onEntry(draw);
