// Whatever the table is being asked: the camera's questions, High Stakes, conflicts, and a paused game.

import { $, button, dice, el, redraw } from "../common/dom.js";
import { markDice } from "../common/marks.js";
import { answerWithDice, propose } from "./corrections.js";
import { sendMove } from "./taps.js";
import { onView } from "./view.js";

const ask = (text, buttons, { picture, urgent } = {}) =>
  el("div", { class: urgent ? "ask urgent" : "ask" }, picture, el("p", {}, text), el("div", { class: "row" }, buttons));

const moveButton = (label, move, best) => button(label, () => sendMove(move), { class: best && "primary" });

function markedPicture(question) {
  if (!question.picture) return null;
  const image = el("img", { src: `/_/pictures/${question.picture}`, alt: "The throw in question" });
  const frame = el("div", { class: "marked" }, image);
  image.addEventListener("error", () => frame.remove());
  markDice(frame, question.dice);
  return frame;
}

function questionCard(question, waiting = 0) {
  const read = question.blocking && question.dice.length > 0 && [el("br"), dice(question.dice.map(({ die }) => die))];
  const queue = waiting > 0 && [
    el("br"),
    el("small", {}, `${waiting} later ${waiting === 1 ? "throw is" : "throws are"} waiting.`),
  ];
  const choices = question.choices.map(({ label, move, best }) => moveButton(label, move, best));
  if (question.fix_move) choices.push(button("Other dice…", () => answerWithDice(question)));
  return ask([question.text, read, queue], choices, {
    picture: question.blocking && markedPicture(question),
    urgent: question.blocking,
  });
}

function conflictCard(conflicts) {
  const [{ entry, move, reason }] = conflicts;
  const others = conflicts.length > 1 ? ` ${conflicts.length - 1} more like it.` : "";
  const strike = button("Strike it out", () => propose(`strike ${entry}`, `Strike out “${move}”?`));
  return ask(`“${move}” no longer fits, and is not counted. ${reason}.${others}`, strike);
}

function cards(view) {
  if (view.status === "paused")
    return ask("This game is paused. It keeps for as long as you like.", moveButton("Resume", "resume", true));
  if (view.status === "abandoned") {
    return ask("This game was abandoned.", [
      el("a", { class: "button primary", href: "/new" }, "New game"),
      moveButton("Play on", "resume"),
    ]);
  }
  const stuck = view.cannot_bank && view.turn.throws.length > 0 && !view.question;
  return [
    view.question && questionCard(view.question, view.waiting - 1),
    view.prompts.map((prompt) => questionCard(prompt)),
    view.stakes && !view.question && ask(view.stakes.text, moveButton("Take the stakes", "stakes", true)),
    view.conflicts.length > 0 && conflictCard(view.conflicts),
    stuck && ask(`${view.cannot_bank}.`, moveButton("Give up the turn", "pass")),
  ];
}

onView((view, previous) => {
  const { status, question, waiting, prompts, stakes, conflicts, cannot_bank, turn } = view;
  redraw($("#asks"), [status, question, waiting, prompts, stakes, conflicts, cannot_bank, turn.throws.length > 0], () =>
    cards(view),
  );
  if (question && question.id !== previous?.question?.id)
    requestAnimationFrame(() => $("#asks .ask")?.scrollIntoView({ block: "nearest" }));
});
