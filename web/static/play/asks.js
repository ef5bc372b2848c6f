// Whatever the table is being asked: the camera's questions, High Stakes, conflicts, and a paused game.

import { $, button, dice, diceCount, el, points, redraw } from "../common/dom.js";
import { markDice } from "../common/marks.js";
import { propose } from "./confirm.js";
import { isComputer } from "./entry.js";
import { answerWithDice } from "./fix-throw.js";
import { note } from "./note.js";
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

/** A phone has room only for the gist. */
function stakesCard({ text, points: staked, dice: count, risk, from }) {
  const gist = [`${points(staked)} with ${diceCount(count)}`, risk > 0 && el("small", {}, el("bdi", {}, from), " risks it too")];
  const words = [el("span", { class: "in-full" }, text), el("span", { class: "gist", "aria-hidden": true }, gist)];
  return Object.assign(ask(words, moveButton("Take the stakes", "stakes", true)), { id: "stakes-offer" });
}

function waitingCard(view) {
  if (view.waits_for === "table") return ask("This game is not at the table.", moveButton("Resume", "resume", true));
  return ask("Carry on? This game was left hours ago, and nothing is scored until you say.", [
    moveButton("Carry on", "resume", true),
    el("a", { class: "button", href: "/new" }, "New game"),
  ]);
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
  if (view.status === "playing" && view.waits_for) {
    return [waitingCard(view), view.conflicts.length > 0 && conflictCard(view.conflicts)];
  }
  const byAPerson = !view.question && view.players.some((each) => each.current && !each.away && !isComputer(each));
  const stuck = view.cannot_bank && view.turn.throws.length > 0 && byAPerson;
  return [
    view.question && questionCard(view.question, view.waiting - 1),
    view.prompts.map((prompt) => questionCard(prompt)),
    view.stakes && byAPerson && stakesCard(view.stakes),
    view.conflicts.length > 0 && conflictCard(view.conflicts),
    stuck && Object.assign(ask(`${view.cannot_bank}.`, moveButton("Give up the turn", "pass")), { id: "stuck" }),
  ];
}

const doubts = ({ question, prompts }) => [question, ...prompts].filter((each) => each && !["bank", "short"].includes(each.kind));
const subject = ({ id }) => id.split("-").at(-1);

/** A question never goes without a word. A change of mind has its own announcement. */
function tellWhatWasSettled(view, previous) {
  const gone = doubts(previous).find((old) => !doubts(view).some((each) => subject(each) === subject(old)));
  if (gone && !view.events.some(({ kind }) => ["revised", "undo", "edit"].includes(kind)))
    note(`${gone.text} Later play has settled it. If the score is wrong, open the Sheet.`);
}

onView((view, previous) => {
  const { status, question, waiting, prompts, stakes, conflicts, cannot_bank, turn } = view;
  const about = [status, question, waiting, prompts, stakes, conflicts, cannot_bank, view.waits_for, view.players];
  redraw($("#asks"), [...about, turn.throws.length > 0], () => cards(view));
  if (previous && view.answers === previous.answers && status === "playing") tellWhatWasSettled(view, previous);
  if (question && question.id !== previous?.question?.id)
    requestAnimationFrame(() => $("#asks .ask")?.scrollIntoView({ block: "nearest" }));
});
