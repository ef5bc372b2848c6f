// Choosing a game, and editing its house rules. The server does all checking and scoring.

import { $, dice, el, fill, points } from "../common/dom.js";
import { explain, post } from "../common/server.js";

const form = $("#options");
const stakesOffer = $("#stakes-offer"); // sits under the chosen game, where it cannot be missed

let sets = JSON.parse($("#setup-data").textContent).rule_sets;
let chosen;
let options;
let lastAsked = 0;

export const chosenRules = () => ({ rules: chosen.preset, options });
const editedRules = () => ({ rules: chosen.preset, options: Object.fromEntries(new FormData(form)) });

function choose(set) {
  chosen = set;
  use({ ...set.options });
}

function use(edited) {
  options = edited;
  const changed = Object.keys(options).filter(
    (name) => name !== "high_stakes" && `${options[name]}` !== `${chosen.options[name]}`,
  );
  $("#changes").textContent = changed.length ? `${changed.length} changed from ${chosen.title}` : "";
  $("#rule-sets").querySelectorAll("[name=rule-set]")[sets.indexOf(chosen)].parentElement.after(stakesOffer);
  $("#stakes").checked = options.high_stakes !== "off";
  stakesOffer.hidden = chosen.preset !== "spicy" && options.high_stakes === "off";
}

function offer(ruleSets, first) {
  sets = ruleSets;
  const choice = (set) =>
    el(
      "label",
      { class: "check" },
      el("input", { type: "radio", name: "rule-set", checked: set === first, onchange: () => choose(set) }),
      el("span", {}, set.title, el("small", {}, set.summary)),
    );
  fill($("#rule-sets"), sets.map(choice));
  choose(first);
}

function example(each) {
  const worth = each.points ? [el("strong", {}, points(each.points)), ` (${each.explanation})`] : each.explanation;
  return el("li", {}, dice(each.dice), el("span", {}, worth));
}

/** Gives the server's reply, or shows why the rules make no sense. */
async function ask(path, body) {
  const asked = ++lastAsked;
  try {
    const reply = await post(path, body);
    if (asked === lastAsked) {
      $("#rules-error").textContent = "";
      if (reply.examples) fill($("#examples"), reply.examples.map(example));
    }
    return reply;
  } catch (error) {
    if (asked === lastAsked) $("#rules-error").textContent = explain(error);
    return null;
  }
}

const showExamples = () => ask("/_/rules/examples", editedRules());

$("#stakes").addEventListener("change", (event) => (options.high_stakes = event.target.checked ? "on" : "off"));

$("#edit-rules").addEventListener("click", () => {
  for (const [name, value] of Object.entries(options)) form.elements[name].value = value;
  $("#set-name").value = chosen.saved ? chosen.title : "";
  $("#forget-rules").hidden = !chosen.saved;
  showExamples();
  $("#house-rules").showModal();
});

form.addEventListener("change", (event) => event.target.name && showExamples());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const edited = editedRules();
  if (!(await showExamples())) return;
  use(edited.options);
  $("#house-rules").close();
});

$("#save-rules").addEventListener("click", async () => {
  const reply = await ask("/_/rules/save", { ...editedRules(), name: $("#set-name").value });
  if (!reply) return;
  offer(
    reply.rule_sets,
    reply.rule_sets.find((set) => set.saved && set.title === reply.name),
  );
  $("#house-rules").close();
});

$("#set-name").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  $("#save-rules").click();
});

$("#forget-rules").addEventListener("click", async () => {
  const reply = await ask("/_/rules/forget", { name: chosen.title });
  if (!reply) return;
  offer(reply.rule_sets, reply.rule_sets[0]);
  $("#house-rules").close();
});

offer(sets, sets[0]);
