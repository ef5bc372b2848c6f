// Correcting a throw or a turn. Nothing changes until its consequences have been shown and confirmed.

import { $, $$, button, die, el, fill } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { sendMove } from "./taps.js";
import { currentView, gameRoute, quoted } from "./view.js";

const FACES = ["1", "2", "3", "4", "5", "6"];

function openDialog(id, title, body, ...content) {
  $(`#${id}-title`).textContent = title;
  fill($(body), content);
  if (!$(`#${id}`).open) $(`#${id}`).showModal();
}

function finish(move, version) {
  for (const dialog of $$("dialog[open]")) dialog.close();
  sendMove(move, version);
}

/** Show what `move` would change, and make it only if that is confirmed before the game moves on. */
export async function propose(move, title, remark = "") {
  const back = button("Back", () => $("#confirm").close());
  try {
    const { changes, version } = await post(`${gameRoute}/preview`, { move });
    const confirm = button("Confirm", () => finish(move, version), { class: "primary grow" });
    const list = el(
      "ul",
      {},
      [...changes, remark].filter(Boolean).map((change) => el("li", {}, change)),
    );
    openDialog("confirm", title, "#consequences", list, el("div", { class: "row" }, back, confirm));
    confirm.focus();
  } catch (error) {
    openDialog("confirm", title, "#consequences", el("p", { class: "error", role: "alert" }, explain(error)), back);
  }
}

const dieButton = (face, onclick, pressed) =>
  button(die(face), onclick, { class: "die-button", "aria-pressed": pressed });
const dieRow = (kind, label, buttons) =>
  el("div", { class: `die-row ${kind}`, role: "group", "aria-label": label }, buttons);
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
  const faces = currentView().rules.counts_red ? [...FACES, ...FACES.map((face) => `${face}r`)] : FACES;
  let picked = first;
  const then = (change) => () => {
    change();
    picked = Math.max(0, Math.min(picked, dice.length - 1));
    draw();
    onChange();
  };
  const draw = () =>
    fill(
      editor,
      el("p", { class: "quiet" }, "Pick the die that is wrong, then the face it shows."),
      dieRow(
        "pick",
        "The dice",
        dice.map((face, at) =>
          dieButton(
            face,
            then(() => (picked = at)),
            at === picked,
          ),
        ),
      ),
      dieRow(
        "faces",
        "The right face",
        faces.map((face) =>
          dieButton(
            face,
            then(() => (dice[picked] = face)),
          ),
        ),
      ),
      el(
        "div",
        { class: "row" },
        button(
          "Remove die",
          then(() => dice.splice(picked, 1)),
          { disabled: dice.length < 2 },
        ),
        button(
          "Add a die",
          then(() => (picked = dice.push("1") - 1)),
          { disabled: dice.length > 5 },
        ),
      ),
    );
  draw();
  return editor;
}

export function answerWithDice(question) {
  const dice = question.dice.map((seen) => seen.die).slice(0, 6);
  const doubtful = question.dice.findIndex((seen) => seen.doubtful);
  const use = button("Use these dice", () => finish(`${question.fix_move.trim()} ${dice.join(" ")}`), {
    class: "primary",
  });
  openDialog(
    "correct",
    "What was thrown?",
    "#correction",
    picture(question.picture),
    diceEditor(dice, Math.max(doubtful, 0)),
    use,
  );
}

function repairs({ entry, player }) {
  const others = currentView()
    .players.map(({ name }) => name)
    .filter((name) => name !== player);
  const each = (verb, label, title) =>
    others.map((name) => button(label(name), () => propose(`${verb} ${entry} ${quoted(name)}`, title(name))));
  return [
    el("h3", {}, "Or repair it"),
    el(
      "div",
      { class: "row" },
      button("Not a throw", () => propose(`strike ${entry}`, "Strike out this throw?"), { class: "danger" }),
      each(
        "was",
        (name) => `That was ${name}`,
        (name) => `Give this throw to ${name}?`,
      ),
    ),
    others.length > 0 && el("h3", {}, "Wrong player since here"),
    el(
      "div",
      { class: "row" },
      each(
        "since",
        (name) => `${name} from here`,
        (name) => `Count on from ${name} here?`,
      ),
    ),
  ];
}

/** `thrown` needs its `player`. A change is to the dice or to the keep, so starting one hides the other. */
export function correctThrow(thrown, position = 0) {
  const dice = [...thrown.dice];
  const kept = new Set(thrown.kept_positions);
  const keeping = el("div", { class: "stack" });
  const editor = diceEditor(dice, position, () => (keeping.hidden = dice.join() !== thrown.dice.join()));

  function drawKeep() {
    const toggle = (at) => () => {
      editor.hidden = true;
      if (!kept.delete(at)) kept.add(at);
      drawKeep();
    };
    const buttons = thrown.dice.map((face, at) => dieButton(face, toggle(at), kept.has(at)));
    fill(keeping, el("h3", {}, "Or change what was kept"), dieRow("pick", "The dice kept", buttons));
  }

  function review() {
    const keep = thrown.dice.filter((_, at) => kept.has(at));
    if (editor.hidden) propose(`rekeep ${thrown.entry} ${keep.join(" ")}`, "Change what was kept?");
    else propose(`fix ${thrown.entry} ${dice.join(" ")}`, "Change this throw?");
  }

  const hasKeep = thrown.whole && kept.size > 0;
  if (hasKeep) drawKeep();
  const see = button("See what changes", review, { class: "primary" });
  openDialog(
    "correct",
    `${thrown.player}’s throw`,
    "#correction",
    picture(thrown.picture),
    editor,
    hasKeep && keeping,
    see,
    repairs(thrown),
  );
}

export function correctTurn({ entry, player, number, points: scored }) {
  const total = el("input", {
    class: "grow",
    inputmode: "numeric",
    value: scored,
    required: true,
    "aria-label": "The turn's right total",
  });
  function onsubmit(event) {
    event.preventDefault();
    propose(`edit-turn ${entry} score ${total.value.replace(/[^\d,]/g, "")}`, "Change this turn?");
  }
  openDialog(
    "correct",
    `Turn ${number}: ${player}`,
    "#correction",
    el("h3", {}, "The right total"),
    el("form", { class: "row", onsubmit }, total, el("button", { class: "primary" }, "See what changes")),
    button("It was a farkle", () => propose(`edit-turn ${entry} farkle`, "Make this turn a farkle?")),
    button("Strike out its points", () => propose(`strike-turn ${entry}`, "Strike out this turn?"), {
      class: "danger",
    }),
    button("It never happened: move later turns up", () => propose(`drop-turn ${entry}`, "Remove this turn?"), {
      class: "danger",
    }),
  );
}
