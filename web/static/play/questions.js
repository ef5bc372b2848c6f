// @ts-check
// The camera's oldest open question. It sits beside the game, which goes on.

import { answerButtons, diceInDoubt } from "../common/answers.js";
import { $, button, el, redraw } from "../common/dom.js";
import { markDice } from "../common/marks.js";
import { say, sayCount } from "../common/words.js";
import { findAndEdit } from "./editor.js";
import { throwPicture } from "./faces.js";
import { sendMove } from "./taps.js";
import { currentView, onView, serverTime } from "./view.js";

/** @import { Question } from "./types.js" */

const AGE_TICK_MS = 10_000;

/** @type {(question: Question) => string} */
function age({ time }) {
  const minutes = Math.floor((serverTime() - time) / 60);
  if (minutes < 1) return say("Just now");
  if (minutes < 120) return sayCount("{count} minute ago", "{count} minutes ago", minutes);
  return sayCount("{count} hour ago", "{count} hours ago", Math.floor(minutes / 60));
}

/** @type {(question: Question) => HTMLElement} */
function card(question) {
  const { id, text, turn, picture, dice: seen, answers } = question;
  const frame = picture && throwPicture(picture);
  if (frame) markDice(frame, seen);
  const somethingElse = () => findAndEdit((each) => each.id === turn, { id, dice: seen.map((each) => each.die) });
  return el(
    "div",
    { class: "ask question", "data-question": id },
    frame,
    el("div", { class: "asked" }, el("p", {}, text), diceInDoubt(seen), el("small", { id: "question-age" })),
    el("div", { class: "row" }, answerButtons(answers, sendMove), button(say("Something else"), somethingElse)),
  );
}

function drawAge() {
  const { open_questions: questions, question_count: count } = currentView();
  const more = count > 1 ? ` · ${sayCount("{count} more question", "{count} more questions", count - 1)}` : "";
  if (questions.length) $("#question-age").textContent = age(questions[0]) + more;
}

const bringIntoView = () => $("#question").scrollIntoView({ block: "nearest" });

onView(({ open_questions: [question] }, previous) => {
  redraw($("#question"), question ?? null, () => question && card(question));
  drawAge();
  if (question && question.id !== previous?.open_questions[0]?.id) requestAnimationFrame(bringIntoView);
});
$("#question").addEventListener("load", bringIntoView, { capture: true }); // its picture makes it taller
setInterval(drawAge, AGE_TICK_MS);
