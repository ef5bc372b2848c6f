// @ts-check
// An evening with no taps: the countdown to the last bank, the rematch that starts by itself, and the table's habits.

import { countdownIn } from "../common/countdown.js";
import { $ } from "../common/dom.js";
import { showRematch } from "../common/rematch.js";
import { explain, post } from "../common/server.js";
import { note } from "./note.js";
import { currentView, gameRoute, onView, showView } from "./view.js";

/** @import { View } from "./types.js" */

const showCountdown = countdownIn($("#countdown"));
const [byItself, stakesHabit] = [$("#by-itself"), $("#stakes-habit")];

/** @param {View} view */
function showHabits({ settings, rules, rematch, status }) {
  byItself.checked = settings.rematch_by_itself !== false;
  $("#next-game").hidden = !rematch && (byItself.checked || status !== "finished");
  stakesHabit.value = settings.six_dice_stakes ?? "";
  stakesHabit.closest("label").hidden = !settings.six_dice_stakes || rules.options.high_stakes === "off";
}

/** @param {View["settings"]} habits */
const setHabits = (habits) =>
  post(`${gameRoute}/habits`, habits).then(showView, (error) => {
    note(explain(error));
    showHabits(currentView());
  });

byItself.addEventListener("change", () => setHabits({ rematch_by_itself: byItself.checked }));
stakesHabit.addEventListener("change", () => setHabits({ six_dice_stakes: stakesHabit.value }));

onView((view) => {
  showCountdown(view);
  showRematch($("#rematch-so-far"), view.rematch);
  showHabits(view);
});
