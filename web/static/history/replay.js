// A past game, throw by throw: the replay, and the list of every turn.

import { $, $$, button, die, el, fill, points } from "../common/dom.js";
import { say } from "../common/words.js";

const AUTO_MS = 1500;
const SOURCES = {
  virtual: say("virtual dice"),
  "stand-in": say("played by the computer"),
  computer: say("virtual dice"),
};

const turns = JSON.parse($("#turns").textContent);
const frames = turns.flatMap((turn) => (turn.throws.length ? turn.throws : [null]).map((thrown) => ({ turn, thrown })));
let place = 0;
let playing = null;

const tag = (text) => text && el("small", { class: "tag" }, text);

function throwDice({ dice, kept_positions: kept = [] }) {
  const shown = (face, position) => {
    const drawn = die(face);
    drawn.classList.add(kept.includes(position) ? "kept" : "unkept");
    const name = drawn.getAttribute("aria-label");
    if (kept.includes(position)) drawn.setAttribute("aria-label", say("{die}, kept", { die: name }));
    return drawn;
  };
  return el("span", { class: "dice" }, dice.map(shown));
}

const throwWords = (thrown) => [
  thrown.explanation ?? "",
  tag(!thrown.whole && say("only the kept dice were entered")),
  tag(thrown.keep_source === "inferred" && say("the kept dice were not entered")),
  tag(SOURCES[thrown.source] ?? SOURCES[thrown.keep_source]),
];

function endingWords({ outcome, points = 0, penalty, taken_back: takenBack, given_to: name }) {
  if (outcome === "bank" && takenBack) return say("Banked {points}, then lost them to High Stakes", { points });
  if (outcome === "bank") return say("Banked {points}", { points });
  if (outcome === "over" && name) return say("{points} would pass the target, and go to {name}", { points, name });
  if (outcome === "over") return say("{points} would pass the target", { points });
  if (outcome !== "farkle") return { pass: say("Gave up"), skip: say("Skipped"), open: say("Still playing") }[outcome];
  if (penalty) return say("Farkle, with a penalty of {penalty}", { penalty });
  return points ? say("Farkle, losing {points}", { points }) : say("Farkle");
}

const ending = (turn) => [
  el("b", { class: turn.outcome }, endingWords(turn)),
  tag(turn.as_total && say("only the points were entered")),
  tag(turn.end_source === "stand-in" && turn.outcome !== "farkle" && say("played by the computer")),
];

const stakes = (turn) =>
  turn.stakes && el("p", {}, say("Took High Stakes: {points}", { points: turn.inherited }));

function picture(id) {
  const onerror = ({ target }) => target.replaceWith(el("p", {}, say("The picture of this throw is no longer kept.")));
  return el("img", { src: `/_/pictures/${id}`, alt: say("The camera’s picture of this throw"), onerror });
}

function show(wanted) {
  place = Math.max(0, Math.min(wanted, frames.length - 1));
  const { turn, thrown } = frames[place];
  const count = turn.throws.length;
  const number = turn.throws.indexOf(thrown) + 1;
  const ofThrows = say("Turn {turn}, throw {number} of {count}", { turn: turn.number, number, count });
  fill(
    $("#frame"),
    el(
      "h3",
      {},
      el("bdi", {}, turn.player),
      el("small", {}, count > 1 ? ofThrows : say("Turn {number}", { number: turn.number })),
    ),
    number <= 1 && stakes(turn),
    thrown?.picture && picture(thrown.picture),
    thrown && [throwDice(thrown), el("p", {}, throwWords(thrown))],
    number === count && el("p", { class: "ending" }, ending(turn)),
  );
  // A turn's points are in the totals once its last throw is shown.
  const totals = (number === count ? turn : turns[turn.number - 2])?.totals ?? [];
  $$("#running b").forEach((total, seat) => (total.textContent = points(totals[seat] ?? 0)));
  $("#position").value = place;
  for (const end of ["x1", "x2"]) $("#cursor").setAttribute(end, `${(100 * turn.number) / turns.length}%`);
  if (place === frames.length - 1) playOn(false);
}

function playOn(wanted) {
  clearInterval(playing);
  playing = wanted ? setInterval(() => show(place + 1), AUTO_MS) : null;
  $("#auto").setAttribute("aria-pressed", wanted);
}

function goTo(wanted) {
  playOn(false);
  show(wanted);
}

function listed(turn) {
  function replayFromHere() {
    goTo(frames.findIndex((frame) => frame.turn === turn));
    $("#replay").scrollIntoView({ block: "center" });
    $("#next").focus({ preventScroll: true });
  }
  return el(
    "li",
    {},
    el(
      "h3",
      {},
      el("span", {}, `${turn.number}. `, el("bdi", {}, turn.player)),
      button(say("Watch turn {number}", { number: turn.number }), replayFromHere),
    ),
    stakes(turn),
    turn.throws.map((thrown) => el("p", {}, throwDice(thrown), el("span", {}, throwWords(thrown)))),
    el("p", {}, ending(turn)),
  );
}

function listEveryTurn() {
  if (!$("#every-turn li")) fill($("#every-turn ol"), turns.map(listed));
}

$("#print").addEventListener("click", () => print());
if (frames.length) {
  $("#position").max = frames.length - 1;
  $("#replay").classList.toggle(
    "pictured",
    frames.some(({ thrown }) => thrown?.picture),
  );
  $("#position").addEventListener("input", ({ target }) => goTo(Number(target.value)));
  $("#back").addEventListener("click", () => goTo(place - 1));
  $("#next").addEventListener("click", () => goTo(place + 1));
  $("#auto").addEventListener("click", () => {
    if (!playing && place === frames.length - 1) show(0);
    playOn(!playing);
  });
  $("#replay").addEventListener("keydown", ({ key, target }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && target !== $("#position")) goTo(place + step);
  });
  $("#every-turn").addEventListener("toggle", listEveryTurn);
  addEventListener("beforeprint", () => {
    listEveryTurn();
    $("#every-turn").open = true;
  });
  show(0);
}
