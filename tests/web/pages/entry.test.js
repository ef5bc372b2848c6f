// @ts-check
// The pad's state machine, with no page around it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY } from "../../../web/static/play/draft.js";
import { afterNews, afterRefusal, afterTap } from "../../../web/static/play/entry.js";

const viewOf = (changes = {}) => ({
  version: 3,
  moment: "2 0",
  status: "playing",
  current: "Ann",
  players: [{ name: "Ann", current: true, plays: "real" }],
  dice_to_roll: 6,
  keys: [],
  throw: null,
  stakes: null,
  ...changes,
});

const KEEPS = [
  { dice: ["1", "5"], dice_left: 4 },
  { dice: ["1"], dice_left: 5 },
  { dice: ["5"], dice_left: 5 },
];
const AFTER_A_THROW = viewOf({ throw: { entry: 3, dice: [..."152336"], open: true, keeps: KEEPS, chosen: null } });
const BOS_TURN = viewOf({ version: 4, moment: "3 1", current: "Bo" });

const dice = (faces) => [...faces].map((die) => ({ kind: "die", die }));
const keys = (...all) => all.map((points) => ({ kind: "points", points }));
const BANK = { kind: "bank" };

/** Gives the draft, and the requests and notes on the way. */
function tapped(view, taps, draft = EMPTY) {
  const waiting = taps.map((tap, at) => ({ at: 10_000, key: `key${at}`, ...tap }));
  const outcomes = [];
  while (waiting.length) {
    const outcome = afterTap(Object.freeze(draft), waiting.shift(), view);
    draft = outcome.draft;
    waiting.unshift(...(outcome.again ?? []));
    outcomes.push(outcome);
  }
  const sent = outcomes.flatMap(({ send }) => send ?? []);
  return { draft, sent, moves: sent.map(({ move }) => move), notes: outcomes.flatMap(({ note }) => note ?? []) };
}

test("as many dice as are due are a throw, and fewer are a keep", () => {
  assert.deepEqual(tapped(viewOf(), dice("152336")).moves, ["roll 1 5 2 3 3 6"]);
  assert.deepEqual(tapped(viewOf(), [...dice("15"), BANK]).moves, ["kept 1 5; bank"]);
  assert.deepEqual(tapped(AFTER_A_THROW, dice("4423")).moves, ["choose 1 5; roll 4 4 2 3"]);
});

test("dice that could be from either throw are asked about", () => {
  const { draft, moves } = tapped(AFTER_A_THROW, [...dice("1"), BANK]);
  assert.deepEqual([moves, draft.asking.about], [[], "dice"]);
  assert.deepEqual(tapped(AFTER_A_THROW, [{ kind: "meantKeep" }], draft).moves, ["choose 1; bank"]);
  assert.deepEqual(tapped(AFTER_A_THROW, [{ kind: "meantNext" }], draft).moves, ["choose 1 5; kept 1; bank"]);
  assert.match(tapped(AFTER_A_THROW, [{ kind: "farkle" }], draft).notes[0], /Answer the question/);
});

test("a key for points sets its part of them, however often it is tapped", () => {
  assert.equal(tapped(viewOf(), keys(1000, 1000, 250, 250)).draft.points, "1250");
  assert.equal(tapped(viewOf(), keys(350, 2000, 300, 1000)).draft.points, "1300");
});

test("dice left go with the points, and never to the next player", () => {
  const { draft } = tapped(viewOf(), [{ kind: "left", count: "2" }]);
  assert.deepEqual(tapped(viewOf(), [...keys(600), BANK], afterNews(draft, viewOf())).moves, ["score 600 left 2"]);
  assert.deepEqual(tapped(BOS_TURN, [...keys(600), BANK], afterNews(draft, BOS_TURN)).moves, ["score 600"]);
});

test("an entry stays with the turn in which it was begun, until someone starts afresh", () => {
  const draft = afterNews(tapped(viewOf(), keys(300)).draft, BOS_TURN);
  assert.equal(tapped(BOS_TURN, [BANK], draft).sent[0].version, 3);
  const later = tapped(BOS_TURN, [{ kind: "points", points: 50, at: 60_000 }], draft).draft;
  assert.deepEqual([later.player, later.points, later.version], ["Bo", "50", 4]);
});

test("an entry that came too late is never offered to the next player", () => {
  const [request] = tapped(viewOf(), [...keys(300), BANK]).sent;
  const { draft } = afterRefusal(EMPTY, request, { status: 409, words: "Too late." }, BOS_TURN);
  assert.deepEqual([draft.player, draft.points, draft.version], ["Ann", "300", 3]);
  assert.deepEqual(tapped(BOS_TURN, [BANK], draft).moves, ["bank"]);
});

test("what the server doubts is sent again only once the person is sure", () => {
  const [request] = tapped(viewOf(), [{ kind: "typed", text: "350000" }, BANK]).sent;
  const { draft } = afterRefusal(EMPTY, request, { status: 428, words: "So many?" }, viewOf());
  assert.deepEqual([request.sure, tapped(viewOf(), [{ kind: "anyway" }], draft).sent[0].sure], [false, true]);
  assert.equal(tapped(viewOf(), [{ kind: "erase" }], draft).draft.points, "350000");
});

test("a farkle keeps its dice where High Stakes needs them", () => {
  const farkle = { kind: "farkle" };
  assert.deepEqual(tapped(viewOf(), [...dice("23"), farkle]).moves, ["farkle"]);
  assert.deepEqual(tapped(viewOf({ stakes: { dice: 2 } }), [...dice("23"), farkle]).moves, ["kept 2 3; farkle"]);
  assert.equal(tapped(viewOf({ first_throw_is_at_risk: true }), [farkle]).draft.asking.about, "farkle");
});

test("an entry that the timer has made leaves the pad", () => {
  const { draft } = tapped(viewOf(), dice("555"));
  assert.equal(afterNews(draft, viewOf({ keys: [draft.key] })), EMPTY);
});

test("nothing is entered for a computer", () => {
  const { draft, notes } = tapped(viewOf({ players: [{ name: "Bot", current: true, plays: "easy" }] }), dice("1"));
  assert.deepEqual([draft, notes], [EMPTY, ["Bot is a computer, and makes its own moves."]]);
});
