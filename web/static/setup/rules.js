// Choosing a game. The server does all checking and scoring.
import { $, $$, el, fill } from "../common/dom.js";
import { keep, kept } from "./kept.js";

const { rule_sets: firstSets, last } = JSON.parse($("#setup-data").textContent);
const stakesOffer = $("#stakes-offer"); // sits under the chosen game, where it cannot be missed
const edits = new Map(kept("edits")); // by title, so that looking at another game loses nothing
let sets = firstSets;
let chosen;
let wasChosen = false; // by a person

export const chosenSet = () => chosen;
export const chosenOptions = () => edits.get(chosen.title) ?? chosen.options;
export const chosenRules = () => ({ rules: chosen.preset, options: chosenOptions(), name: chosen.saved ? chosen.title : "" });

const differences = (one, other) =>
  Object.keys(one).filter((name) => name !== "high_stakes" && `${one[name]}`.replaceAll(",", "") !== `${other[name]}`);

function draw() {
  const options = chosenOptions();
  const changed = differences(options, chosen.options).length;
  $("#changes").textContent = changed ? `${changed} changed from ${chosen.title}` : "";
  const radio = $$("[name=rule-set]")[sets.indexOf(chosen)];
  radio.checked = true;
  radio.parentElement.after(stakesOffer);
  $("#stakes").checked = options.high_stakes !== "off";
  stakesOffer.hidden = chosen.preset !== "spicy" && options.high_stakes === "off" && !edits.has(chosen.title);
  keep("edits", [...edits]);
  keep("rules", chosen);
}

function choose(set) {
  chosen = set;
  wasChosen = true;
  draw();
}

export function useOptions(options) {
  edits.set(chosen.title, options);
  choose(chosen);
}

function list(ruleSets) {
  sets = ruleSets;
  const choice = (set) =>
    el(
      "label",
      { class: "check" },
      el("input", { type: "radio", name: "rule-set", onchange: () => choose(set) }),
      el("span", {}, set.title, el("small", {}, set.summary)),
    );
  fill($("#rule-sets"), sets.map(choice));
}

/** After a set is saved or deleted. Its edits are in it now, or gone with it. */
export function offerSets(ruleSets, title) {
  edits.delete(chosen.title);
  edits.delete(title);
  list(ruleSets);
  choose(sets.find((set) => set.saved && set.title === title) ?? sets[0]);
}

/** Unless someone has chosen already. Rules that are not on the list are put at its top. */
export function offerLastPlayed(played) {
  if (!played || wasChosen) return;
  const usual = sets.filter((set) => set.saved || set.name);
  const alike = usual.filter((set) => !differences(played.options, set.options).length);
  chosen = alike.find(({ title }) => title === played.title) ?? alike[0] ?? played;
  edits.clear();
  if (chosen.options.high_stakes !== played.options.high_stakes) edits.set(chosen.title, played.options);
  list(chosen === played ? [played, ...usual] : usual);
  draw();
}

$("#stakes").addEventListener("change", ({ target }) =>
  useOptions({ ...chosenOptions(), high_stakes: target.checked ? "on" : "off" }),
);

const before = kept("rules");
if (before) {
  const same = sets.find(({ title, saved }) => title === before.title && saved === before.saved);
  list(same ? sets : [before, ...sets]);
  choose(same ?? before);
} else {
  list(sets);
  chosen = sets[0];
  draw();
  offerLastPlayed(last);
}
