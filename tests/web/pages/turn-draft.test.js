// @ts-check
// What the turn editor sends for each kind of change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { correctionsOf, draftOf, newTurn, withThrow } from "../../../web/static/play/turn-draft.js";

const thrown = (entry, faces, farkle = false) => ({ entry, dice: [...faces], whole: true, farkle });
const BANKED = { id: 7, seat: 1, outcome: "bank", points_with_best: 250, inherited: 0, stakes: false, left: 3 };
const THROWN = { ...BANKED, throws: [thrown(7, "152336"), thrown(8, "1234")] };
const TYPED = { ...BANKED, as_total: true, throws: [] };
const FARKLED = { ...BANKED, outcome: "farkle", throws: [thrown(7, "223346", true)] };

const changed = (turn, changes) => correctionsOf({ ...draftOf(turn), ...changes }, turn);

test("a turn that is left as it was sends nothing", () => {
  for (const turn of [THROWN, TYPED, FARKLED]) assert.deepEqual(changed(turn, {}), []);
  assert.deepEqual(correctionsOf(newTurn(0), null), []);
});

test("another player changes nothing else", () => {
  assert.deepEqual(changed(THROWN, { seat: 2 }), [{ do: "reassign", turn: 7, seat: 2 }]);
  assert.deepEqual(changed(THROWN, { seat: 2, shift: true }), [{ do: "shift", turn: 7, seat: 2 }]);
});

test("new points keep the dice that were left", () => {
  assert.deepEqual(changed(TYPED, { points: "300" })[0].holds, { stakes: false, left: 3, points: 300 });
});

test("no points at all is a turn that scored nothing", () => {
  assert.equal(changed(THROWN, { points: "0" })[0].holds.ending, "pass");
});

test("other dice decide for themselves whether they are a farkle", () => {
  const [{ holds }] = correctionsOf(withThrow(draftOf(FARKLED), 0, { dice: [..."223345"] }), FARKLED);
  assert.deepEqual([holds.ending, holds.throws[0].entry], ["", 7]);
});

test("a farkle after throws that scored keeps those throws", () => {
  const [{ holds }] = changed(THROWN, { farkle: "later" });
  assert.deepEqual([holds.ending, holds.throws.length], ["farkle", 2]);
});
