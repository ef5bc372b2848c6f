// The house-rules editor.
import { $, answerTo, dice, el, fill, points } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { chosenOptions, chosenSet, offerSets, useOptions } from "./rules.js";

const IN_USE = 428;
const form = $("#options");
let lastAsked = 0;

const editedRules = () => ({ rules: chosenSet().preset, options: Object.fromEntries(new FormData(form)) });
const complain = (error) => ($("#rules-error").textContent = error ? explain(error) : "");

function example(each) {
  const worth = each.points ? [el("strong", {}, points(each.points)), ` (${each.explanation})`] : each.explanation;
  return el("li", {}, dice(each.dice), el("span", {}, worth));
}

/** Gives whether the rules make sense, and shows why if they do not. */
async function showExamples() {
  const asked = ++lastAsked;
  try {
    const { examples } = await post("/_/rules/examples", editedRules());
    if (asked === lastAsked) {
      complain(null);
      fill($("#examples"), examples.map(example));
    }
    return true;
  } catch (error) {
    if (asked === lastAsked) complain(error);
    return false;
  }
}

function areTheySure(title, words, action) {
  $("#sure-title").textContent = title;
  $("#sure p").textContent = words;
  $("#sure .danger").textContent = action;
  return answerTo($("#sure"));
}

async function save(name, replace = false) {
  try {
    const saved = await post("/_/rules/save", { ...editedRules(), name, replace });
    offerSets(saved.rule_sets, saved.name);
    $("#house-rules").close();
  } catch (error) {
    if (error.status !== IN_USE) complain(error);
    else if (await areTheySure(`Replace ${name}?`, error.message, "Replace them")) await save(name, true);
  }
}

$("#edit-rules").addEventListener("click", () => {
  for (const [name, value] of Object.entries(chosenOptions())) form.elements[name].value = value;
  $("#set-name").value = chosenSet().saved ? chosenSet().title : "";
  $("#forget-rules").hidden = !chosenSet().saved;
  showExamples();
  $("#house-rules").showModal();
});
form.addEventListener("change", (event) => event.target.name && showExamples());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = $("#set-name").value.trim();
  if (!(await showExamples())) return;
  if (name) return save(name);
  useOptions(editedRules().options);
  $("#house-rules").close();
});
$("#forget-rules").addEventListener("click", async () => {
  const name = chosenSet().title;
  if (!(await areTheySure(`Delete ${name}?`, "Games already played keep these rules.", "Delete them"))) return;
  try {
    offerSets((await post("/_/rules/forget", { name })).rule_sets);
    $("#house-rules").close();
  } catch (error) {
    complain(error);
  }
});
