// The coach at the table. Nothing is worked out until this device asks for it.

import { $, dice, el, fill, points, redraw } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { say } from "../common/words.js";
import { currentView, gameRoute, onView } from "./view.js";
import { get } from "../common/server.js";

const ASK_AGAIN_MS = 2000;

const wanted = $("#coach-wanted");
let timer;

const move = ({ keep, action }) => [keep.length > 0 && [dice(keep), " "], action];

function headline({ choices: [best] }) {
  return [el("b", {}, say("Coach:")), " ", move(best), " ", el("small", {}, `(${best.worth})`)];
}

function everyChoice({ aim_text: aim, chance_of: chanceOf, choices, notes, solving }) {
  const headings = [say("Farkle"), say("Points"), chanceOf].filter(Boolean);
  const row = (choice) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, move(choice)),
      [choice.farkle ?? "–", points(choice.expected_points), choice.chance]
        .filter(Boolean)
        .map((cell) => el("td", { class: "number" }, cell)),
    );
  return [
    el("p", {}, el("b", {}, aim), solving && [" ", say("Winning chances are still being worked out.")]),
    el(
      "table",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          el("th", { scope: "col" }, say("Dice to keep, best first")),
          headings.map((text) => el("th", { scope: "col", class: "number" }, text)),
        ),
      ),
      el("tbody", {}, choices.map(row)),
    ),
    [say("Farkle is the risk of the next throw. Points are the average for the whole turn."), ...notes].map((text) =>
      el("p", { class: "quiet" }, text),
    ),
  ];
}

async function refresh() {
  clearTimeout(timer);
  const { status, version } = currentView();
  $("#coach").hidden = !wanted.checked || status !== "playing";
  if ($("#coach").hidden) return $("#coach-choices").close();
  // Advice for the throw before must not pass for advice on this one.
  $("#coach").classList.toggle("stale", $("#coach").dataset.version !== `${version}`);
  const advice = await get(`${gameRoute}/advice`).catch(() => null);
  if (advice?.version === currentView().version) {
    $("#coach").dataset.version = advice.version;
    $("#coach").classList.remove("stale");
    redraw($("#coach p"), advice, () => headline(advice));
    fill($("#coach-table"), everyChoice(advice));
  }
  clearTimeout(timer);
  if (!advice || advice.solving) timer = setTimeout(refresh, ASK_AGAIN_MS);
}

wanted.checked = recall("coach") === currentView().id;
wanted.addEventListener("change", () => {
  remember("coach", wanted.checked ? currentView().id : null);
  refresh();
});
$("#coach-why").addEventListener("click", () => $("#coach-choices").showModal());
onView((view, previous) => view.revision !== previous?.revision && refresh());
