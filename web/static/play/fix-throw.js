// Correcting a throw: its dice, its keep, or whose it was.
import { $, button, die, el, fill } from "../common/dom.js";
import { explain } from "../common/server.js";
import { closeDialogs, openDialog, propose } from "./confirm.js";
import { correct } from "./repairs.js";
import { sendMove } from "./taps.js";
import { currentView, quoted } from "./view.js";

const FACES = ["1", "2", "3", "4", "5", "6"];

export const dieButton = (face, onclick, pressed) =>
  button(die(face), onclick, { class: "die-button", "aria-pressed": pressed });

const dieRow = (kind, label, buttons) =>
  el("div", { class: `die-row ${kind}`, role: "group", "aria-label": label }, buttons);

export function faceRow(onFace) {
  const faces = currentView().rules.counts_red ? [...FACES, ...FACES.map((face) => `${face}r`)] : FACES;
  const buttons = faces.map((face) => dieButton(face, () => onFace(face)));
  return dieRow("faces", "The right face", buttons);
}

const picture = (id) =>
  id &&
  el("img", {
    src: `/_/pictures/${id}`,
    alt: "The throw as the camera saw it",
    onerror: (event) => event.target.remove(),
  });

/** Edits `dice` in place: pick a die, then the face it really shows. */
function diceEditor(dice, first, onChange = () => {}) {
  const editor = el("div", { class: "stack" });
  let picked = first;
  function pick(at) {
    picked = Math.max(0, Math.min(at, dice.length - 1));
    draw();
  }
  function change(...faces) {
    dice.splice(picked, 1, ...faces);
    pick(picked);
    onChange();
  }
  function draw() {
    const buttons = dice.map((face, at) => dieButton(face, () => pick(at), at === picked));
    fill(
      editor,
      el("p", { class: "quiet" }, "Pick the die that is wrong, then the face it shows."),
      dieRow("pick", "The dice", buttons),
      faceRow(change),
      el(
        "div",
        { class: "row" },
        button("Remove die", () => change(), { disabled: dice.length < 2 }),
        button("Add a die", () => pick(dice.push("1") - 1), { disabled: dice.length >= currentView().rules.options.dice }),
      ),
    );
  }
  draw();
  return editor;
}

export function answerWithDice(question) {
  const dice = question.dice.map((seen) => seen.die).slice(0, currentView().rules.options.dice);
  const doubtful = question.dice.findIndex((seen) => seen.doubtful);
  function use() {
    closeDialogs();
    sendMove(`${question.fix_move.trim()} ${dice.join(" ")}`);
  }
  const editor = diceEditor(dice, Math.max(doubtful, 0));
  const done = button("Use these dice", use, { class: "primary" });
  openDialog("correct", "What was thrown?", "#correction", picture(question.picture), editor, done);
}

function keepEditor(thrown, make) {
  const kept = new Set(thrown.kept_positions);
  const editor = el("div", { class: "stack" });
  function toggle(at) {
    if (!kept.delete(at)) kept.add(at);
    draw();
  }
  function draw() {
    const keep = thrown.dice.filter((_, at) => kept.has(at));
    const buttons = thrown.dice.map((face, at) => dieButton(face, () => toggle(at), kept.has(at)));
    const use = button("Keep these", () => make(`rekeep ${thrown.entry} ${keep.join(" ")}`), { disabled: !keep.length });
    fill(editor, el("h3", {}, "Or change what was kept"), dieRow("pick", "The dice kept", buttons), use);
  }
  draw();
  return editor;
}

/** Buttons that give the move `entry`, and the rest of its turn, to another player. */
export function otherPlayers(entry, player, version) {
  const others = currentView().players.filter(({ name }) => name !== player);
  const row = (verb, label, title) =>
    el(
      "div",
      { class: "row" },
      others.map(({ name }) =>
        button(label(name), () => propose(`${verb} ${entry} ${quoted(name)}`, title(name), { version })),
      ),
    );
  return (
    others.length > 0 && [
      el("h3", {}, "The wrong player, just here"),
      row(
        "give",
        (name) => `That was ${name}`,
        (name) => `Give this to ${name}?`,
      ),
      el("h3", {}, "The wrong player ever since"),
      row(
        "since",
        (name) => `${name} from here`,
        (name) => `Count on from ${name} here?`,
      ),
    ]
  );
}

/** `thrown` needs its `player`. */
export function correctThrow(thrown, position = 0) {
  const { version } = currentView();
  const dice = [...thrown.dice];
  const refusal = el("p", { class: "error", role: "alert" });
  // A throw with two faults may be refused half way, and then stays open to be finished.
  const make = (move) =>
    correct(move, version).then(
      () => $("#correct").close(),
      (error) => (refusal.textContent = explain(error)),
    );
  openDialog(
    "correct",
    `${thrown.player}’s throw`,
    "#correction",
    picture(thrown.picture),
    diceEditor(dice, position, () => make(`fix ${thrown.entry} ${dice.join(" ")}`)),
    refusal,
    thrown.whole && thrown.kept.length > 0 && keepEditor(thrown, make),
    button("Not a throw", () => make(`strike ${thrown.entry}`), { class: "danger repair" }),
    otherPlayers(thrown.entry, thrown.player, version),
  );
}
