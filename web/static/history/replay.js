// A past game, throw by throw: the replay, and the list of every turn.

import { $, $$, button, die, el, fill, points } from "../common/dom.js";

const AUTO_MS = 1500;
const SOURCES = { virtual: "virtual dice", "stand-in": "stand-in", computer: "virtual dice" };

const turns = JSON.parse($("#turns").textContent);
const frames = turns.flatMap((turn) => (turn.throws.length ? turn.throws : [null]).map((thrown) => ({ turn, thrown })));
let place = 0;
let playing = null;

const tag = (text) => text && el("small", { class: "tag" }, text);

function throwDice({ dice, kept_positions: kept = [] }) {
  const shown = (face, position) => {
    const drawn = die(face);
    drawn.classList.add(kept.includes(position) ? "kept" : "unkept");
    if (kept.includes(position)) drawn.setAttribute("aria-label", `${drawn.getAttribute("aria-label")}, kept`);
    return drawn;
  };
  return el("span", { class: "dice" }, dice.map(shown));
}

const throwWords = (thrown) => [
  thrown.explanation ?? "",
  tag(!thrown.whole && "only the kept dice were entered"),
  tag(thrown.keep_source === "inferred" && "keep inferred"),
  tag(SOURCES[thrown.source] ?? SOURCES[thrown.keep_source]),
];

function ending(turn) {
  const amount = points(turn.points ?? 0);
  const words = {
    bank: `Banked ${amount}${turn.as_total ? ", entered as a total" : ""}${turn.taken_back ? ", then lost it to High Stakes" : ""}`,
    farkle: `Farkle${turn.points ? `, losing ${amount}` : ""}${turn.penalty ? `. It costs ${points(turn.penalty)}` : ""}`,
    over: `${amount} is too many${turn.given_to ? `, and goes to ${turn.given_to}` : ""}`,
    pass: "Gave the turn up",
    skip: "Skipped",
    open: "Still in play",
  };
  return [
    el("b", { class: turn.outcome }, words[turn.outcome]),
    tag(turn.end_source === "stand-in" && turn.outcome !== "farkle" && "stand-in"),
  ];
}

const stakes = (turn) => turn.stakes && el("p", {}, `Took High Stakes: ${points(turn.inherited)}`);

function picture(id) {
  const onerror = ({ target }) => target.replaceWith(el("p", {}, "The picture of this throw is no longer kept."));
  return el("img", { src: `/_/pictures/${id}`, alt: "The camera's picture of this throw", onerror });
}

function show(wanted) {
  place = Math.max(0, Math.min(wanted, frames.length - 1));
  const { turn, thrown } = frames[place];
  const count = turn.throws.length;
  const number = turn.throws.indexOf(thrown) + 1;
  fill(
    $("#frame"),
    el(
      "h3",
      {},
      el("bdi", {}, turn.player),
      el("small", {}, `Turn ${turn.number}${count > 1 ? `, throw ${number} of ${count}` : ""}`),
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
      button("Replay", replayFromHere, { "aria-label": `Replay turn ${turn.number}` }),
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
