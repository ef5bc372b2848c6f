// Correcting a whole turn: what it scored, whose it was, and its place among the others.
import { button, el } from "../common/dom.js";
import { ask, openDialog, propose } from "./confirm.js";
import { otherPlayers } from "./fix-throw.js";
import { currentView, quoted } from "./view.js";

const digits = (input) => input.value.replace(/[^\d,]/g, "");

const pointsField = (label, value) =>
  el("input", { class: "grow", inputmode: "numeric", value, required: true, "aria-label": label });

function form(onsubmit, ...content) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return el("form", { class: "row", onsubmit: submit }, content);
}

function result(turn, change) {
  const total = pointsField("The turn's right total", turn.points_with_best);
  const retell = (moves, title) => change(`edit-turn ${turn.entry} ${turn.stakes ? "stakes; " : ""}${moves}`, title);
  const farkle = (move) => () => retell(move, "Make this turn a farkle?");
  const whichThrow = () =>
    ask(
      `Which of ${turn.player}’s throws farkled?`,
      ["A farkle on the first throw costs more."],
      button("The first", farkle("farkle")),
      button("A later one", farkle("farkle later")),
    );
  return [
    el("h3", {}, "The right total"),
    form(
      () => retell(`score ${digits(total)}`, "Change this turn?"),
      total,
      el("button", { class: "primary" }, "See what changes"),
    ),
    button("It was a farkle", turn.first_throw_counts ? whichThrow : farkle("farkle")),
  ];
}

function missedTurn(turn, change) {
  const total = pointsField("The missed turn's points", "");
  total.placeholder = "Its points, or 0 for a farkle";
  const whose = el(
    "select",
    { "aria-label": "Whose turn was missed" },
    el("option", { value: "" }, `${turn.player}’s, and later turns move along`),
    currentView().players.map(({ name }) => el("option", { value: name }, `${name}’s, and later turns stay`)),
  );
  function add() {
    const move = Number(digits(total).replaceAll(",", "")) ? `score ${digits(total)}` : "farkle";
    const where = whose.value ? `add-turn ${turn.entry} ${quoted(whose.value)},` : `insert-turn ${turn.entry}`;
    change(`${where} ${move}`, "Put the missed turn in?");
  }
  const summary = el("summary", {}, "A turn was missed before this one");
  return el("details", {}, summary, form(add, whose, total, el("button", {}, "Put it in")));
}

/** `before` and `after` are the turns on either side, if there are any. */
export function correctTurn(turn, before, after) {
  const { version } = currentView();
  const change = (move, title) => propose(move, title, { version });
  const repair = (verb, label, title, look) => button(label, () => change(`${verb} ${turn.entry}`, title), { class: look });
  const mayGoOn = before && !before.as_total && before.outcome !== "farkle" && before.throws.length && !turn.as_total;
  openDialog(
    "correct",
    `Turn ${turn.number}: ${turn.player}`,
    "#correction",
    result(turn, change),
    otherPlayers(turn.entry, turn.player, version),
    el("h3", {}, "Its place"),
    Boolean(mayGoOn) && repair("join", `It was the rest of ${before.player}’s turn`, "Join the two turns?"),
    after && repair("swap", `It was swapped with ${after.player}’s`, "Swap the two turns?"),
    missedTurn(turn, change),
    repair("strike-turn", "Strike out its points", "Strike out this turn?", "danger"),
    repair("drop-turn", "It never happened: move later turns up", "Remove this turn?", "danger"),
  );
}
