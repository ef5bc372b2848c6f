// Whose turn it is, the throw and its sum.

import { $, button, dice, diceCount, die, dieName, el, points, redraw } from "../common/dom.js";
import { correctThrow, faceRow } from "./fix-throw.js";
import { correctNow, quickRepairs } from "./repairs.js";
import { areAmong, standingKeep } from "./entry.js";
import { rematch } from "./menu.js";
import { onEntry, line, tap } from "./taps.js";
import { currentView, onView } from "./view.js";

const LONG_NAME = 12;

let tapped = { entry: null, kept: new Map() }; // which of several equal dice were tapped on or off here
let misread = null; // the die last tapped, with its throw as it stood then

function keptPositions(view) {
  const { throw: thrown } = view;
  const wanted = [...(standingKeep(view)?.dice ?? thrown.kept)];
  const eagerness = (position) => (tapped.entry === thrown.entry && tapped.kept.get(position)) || 0;
  const positions = [...thrown.dice.keys()].sort((a, b) => eagerness(b) - eagerness(a));
  return positions.filter((position) => {
    const found = wanted.indexOf(thrown.dice[position]);
    return found >= 0 && wanted.splice(found, 1);
  });
}

/** One tap changes the keep, if the die scores. It also offers the faces, so that a second tap can fix a misread. */
function tapDie(position, kept) {
  const { throw: thrown, version } = currentView();
  const face = thrown.dice[position];
  const isReal = ["hand", "camera"].includes(thrown.source);
  misread = isReal ? { thrown, position, version } : null;
  const scores = thrown.keeps.some((keep) => areAmong([face], keep.dice));
  if (scores) {
    if (tapped.entry !== thrown.entry) tapped = { entry: thrown.entry, kept: new Map() };
    tapped.kept.set(position, kept ? -1 : 1);
    tap("toggle", { entry: thrown.entry, die: face, keep: !kept });
  }
  // The dice must not move from under the finger as the faces open.
  const above = $(".thrown").getBoundingClientRect().top - $("#throw").getBoundingClientRect().top;
  $("#throw").style.setProperty("--above", `${above}px`);
  draw(currentView());
  if (!scores) $("#misread")?.scrollIntoView({ block: "nearest" });
}

function closeFaces() {
  misread = null;
  draw(currentView());
}

function rightFace({ thrown, position, version }) {
  function fix(face) {
    closeFaces();
    // The tap that picked the die was not meant to change the keep.
    const dice = thrown.dice.map((old, at) => (at === position ? face : old));
    correctNow(`fix ${thrown.entry} ${dice.join(" ")} keep ${thrown.kept.join(" ")}`, version);
  }
  return el(
    "div",
    { id: "misread" },
    el("p", {}, `Not a ${dieName(thrown.dice[position])}? Tap its face.`, button("✕", closeFaces, { "aria-label": "It is right" })),
    faceRow(fix),
  );
}

function heading(view) {
  const name = el("b", {}, el("bdi", {}, view.winner ?? view.current));
  if (view.winner) return [name, " wins!"];
  if (view.status === "playing" && view.waits_for) return view.waits_for === "table" ? "Waiting" : "Carry on?";
  return view.status === "playing" ? [name, "’s turn"] : view.status === "paused" ? "Paused" : "Abandoned";
}

function ending({ last_round: round, winner }) {
  if (!round || winner) return "";
  if (!round.to_beat) return "Last round";
  return round.kind === "playoff"
    ? `Play-off at ${points(round.to_beat)}`
    : `Last round: beat ${round.leader}’s ${points(round.to_beat)}`;
}

function afterwards(view) {
  return el(
    "div",
    { class: "row" },
    button("Rematch", rematch, { class: "primary big" }),
    el("a", { class: "button big", href: `/history/games/${view.id}` }, "How it went"),
  );
}

function caption(view) {
  const { throw: thrown } = view;
  if (thrown.farkle) return `${thrown.player} farkled: nothing scores`;
  const sum = standingKeep(view)?.explanation ?? thrown.explanation;
  // Points stand out from faces, or "a 1, 100" would read as one number.
  const worded = sum.split(/(\d[\d,]*0)/).map((text, at) => (at % 2 ? el("b", {}, text) : text));
  return [thrown.player !== view.current && `${thrown.player} kept `, worded];
}

function thrownDice(view, kept, fresh) {
  const { throw: thrown } = view;
  const dieButton = (face, position) =>
    button(die(face), () => tapDie(position, kept.includes(position)), {
      class: "die-button",
      "aria-pressed": kept.includes(position),
    });
  return [
    el(
      "div",
      { class: fresh ? "thrown fresh" : "thrown", role: "group", "aria-label": "The throw, with kept dice pressed" },
      thrown.dice.map(dieButton),
    ),
    el(
      "p",
      { class: "caption" },
      el("span", { id: "sum" }, caption(view)),
      button("Fix", () => correctThrow(currentView().throw), { class: "fix" }),
    ),
  ];
}

function repairs(view) {
  const buttons = quickRepairs(view.throw);
  return buttons.length > 0 && el("p", { class: "caption" }, buttons);
}

function emptyFelt(view) {
  const places = Array.from({ length: view.dice_to_roll }, () => el("span", { class: "die" }));
  return [
    el("div", { class: "thrown waiting" }, places),
    el("p", { class: "caption" }, `${diceCount(view.dice_to_roll)} to throw`),
  ];
}

function earlierInTurn(view) {
  const earlier = view.turn.throws.filter(({ entry }) => entry !== view.throw?.entry);
  const parts = earlier.map((each) => el("span", {}, dice(each.kept), ` ${points(each.points)}`));
  if (view.turn.inherited) parts.unshift(el("span", {}, `High Stakes ${points(view.turn.inherited)}`));
  const left = standingKeep(view)?.dice_left ?? (view.throw?.player === view.current && view.dice_to_roll);
  if (left)
    parts.push(
      el(
        "span",
        {},
        left === view.rules.options.dice && view.turn.throws.length ? `Hot dice: all ${left} to throw again` : `${diceCount(left)} left to throw`,
      ),
    );
  return parts.length > 0 && el("p", { class: "set-aside" }, parts);
}

/** Counting what is on this device's pad, so that the felt and the Bank button agree. */
export function showTurnPoints({ winner, turn }, entered) {
  const shown = entered || turn.points_with_best;
  redraw($("#turn-points"), [winner, shown], () => !winner && [el("b", {}, points(shown)), el("small", {}, " this turn")]);
}

function draw(view, previous) {
  const { winner, current, status, turn, throw: thrown } = view;
  if (misread && `${misread.thrown.entry} ${misread.thrown.dice}` !== `${thrown?.entry} ${thrown?.dice}`) misread = null;
  $("#felt").classList.toggle("won", Boolean(winner));
  $("#throw").classList.toggle("fixing", Boolean(misread));
  $("#whose-turn").classList.toggle("long", (winner ?? current ?? "").length > LONG_NAME);
  redraw($("#whose-turn"), [winner, current, status, view.waits_for], () => heading(view));
  $("#ending").textContent = ending(view);

  const kept = thrown ? keptPositions(view) : [];
  const hidden = Boolean(view.question?.blocking) || status !== "playing";
  redraw($("#throw"), [winner, view.players, hidden, current, thrown, turn, kept, view.dice_to_roll, misread], () => {
    if (winner) return afterwards(view);
    if (hidden) return null;
    const fresh = previous && previous.throw?.entry !== thrown?.entry;
    const below = misread ? rightFace(misread) : [earlierInTurn(view), repairs(view)];
    return [thrown ? thrownDice(view, kept, fresh) : emptyFelt(view), below];
  });
}

onView((view, previous) => {
  if (view.moment !== previous?.moment) {
    misread = null;
    $(".view").scrollTo(0, 0);
  }
  draw(view, previous);
});
onEntry(() => misread && line.draft.dice.length && closeFaces());
