// @ts-check
// The house-rules editor. Its changes hold for one game, unless they are saved under a name.

import { $, $$, answerTo, dice, el, fill } from "../common/dom.js";
import { Refusal, explain, post } from "../common/server.js";
import { number, say } from "../common/words.js";
import { chosenOptions, chosenSet, offerSets, useOptions } from "./rules.js";

const NAME_IN_USE = 428;
const form = $("#options");
let lastAsked = 0;

const editedRules = () => ({ rules: chosenSet().preset, options: Object.fromEntries(new FormData(form)) });

/** @param {{ dice: string[], points: number, explanation: string }} example */
const exampleRow = (example) =>
  el(
    "li",
    {},
    dice(example.dice),
    example.points > 0 && el("strong", {}, number(example.points)),
    el("span", { class: "quiet" }, example.explanation),
  );

/**
 * Shows the options that apply, and what they score. Gives the options as the server read them, or null if it refused.
 * @returns {Promise<import("./data.js").Options | null>}
 */
async function check() {
  const asked = ++lastAsked;
  try {
    const { examples, options, apply } = await post("/_/rules/examples", editedRules());
    if (asked === lastAsked) {
      $("#rules-error").textContent = "";
      fill($("#examples"), examples.map(exampleRow));
      for (const field of $$("[data-option]")) field.hidden = !apply.includes(field.dataset.option);
    }
    return options;
  } catch (error) {
    if (asked === lastAsked) $("#rules-error").textContent = explain(error);
    return null;
  }
}

/** @type {(title: string, words: string, action: string) => Promise<string>} */
function areTheySure(title, words, action) {
  $("#sure-title").textContent = title;
  $("#sure p").textContent = words;
  $("#sure .danger").textContent = action;
  return answerTo($("#sure"));
}

/** @param {string} name */
async function save(name, replace = false) {
  try {
    const saved = await post("/_/rules/save", { ...editedRules(), name, replace });
    offerSets(saved.rule_sets, saved.name);
    $("#naming").close();
    $("#house-rules").close();
  } catch (error) {
    if (!(error instanceof Refusal && error.status === NAME_IN_USE)) $("#naming .error").textContent = explain(error);
    else if (await areTheySure(say("Replace {name}?", { name }), error.message, say("Replace them"))) await save(name, true);
  }
}

async function forget() {
  const name = chosenSet().title;
  const reassurance = say("Games already played keep these rules.");
  if (!(await areTheySure(say("Delete {name}?", { name }), reassurance, say("Delete them")))) return;
  try {
    offerSets((await post("/_/rules/forget", { name })).rule_sets);
    $("#house-rules").close();
  } catch (error) {
    $("#rules-error").textContent = explain(error);
  }
}

$("#edit-rules").addEventListener("click", async () => {
  for (const [name, value] of Object.entries(chosenOptions()))
    form.elements[name].value = typeof value === "number" ? number(value) : value;
  $("#forget-rules").hidden = !chosenSet().saved;
  await check();
  $("#house-rules").showModal();
});
form.addEventListener("change", check);
form.addEventListener("submit", async (/** @type {Event} */ event) => {
  event.preventDefault();
  const options = await check();
  if (!options) return;
  useOptions(options);
  $("#house-rules").close();
});
$("#save-rules").addEventListener("click", async () => {
  if (!(await check())) return;
  $("#set-name").value = chosenSet().saved ? chosenSet().title : "";
  $("#naming .error").textContent = "";
  $("#naming").showModal();
});
$("#name-rules").addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  save($("#set-name").value.trim());
});
$("#forget-rules").addEventListener("click", forget);
