// @ts-check
// Choosing a game. The server does all checking and scoring.

import { $, el, fill } from "../common/dom.js";
import { sayCount } from "../common/words.js";
import { given, keep, kept } from "./data.js";

/** @typedef {import("./data.js").RuleSet} RuleSet */
/** @typedef {import("./data.js").Options} Options */

const GAMES_SHOWN = 3;
const stakesOffer = $("#stakes-offer"); // sits under the chosen game, where it cannot be missed

/**
 * Kept for each set, so that looking at another game loses nothing.
 * @type {Map<string, Options>}
 */
const edits = new Map(kept("edits"));
let sets = given.rule_sets;
let chosen = sets[0];
let wasChosen = false; // by a person

export const chosenSet = () => chosen;
export const chosenOptions = () => edits.get(chosen.id) ?? chosen.options;

/** @returns {import("./data.js").ChosenRules} */
export const chosenRules = () => ({
  rules: chosen.preset,
  options: chosenOptions(),
  name: chosen.saved ? chosen.title : "",
});

/** @type {(one: Options, other: Options) => number} */
const differences = (one, other) =>
  Object.keys(one).filter((name) => name !== "high_stakes" && one[name] !== other[name]).length;

function drawChoice() {
  const options = chosenOptions();
  const changed = differences(options, chosen.options);
  const game = chosen.title;
  $("#changes").textContent = changed
    ? sayCount("{count} rule is changed from {game}.", "{count} rules are changed from {game}.", changed, { game })
    : "";
  const radio = $(`[name=rule-set][value="${sets.indexOf(chosen)}"]`);
  radio.checked = true;
  radio.parentElement.after(stakesOffer);
  $("#stakes").checked = options.high_stakes !== "off";
  stakesOffer.hidden = chosen.preset !== "spicy" && options.high_stakes === "off" && !edits.has(chosen.id);
  keep("edits", [...edits]);
  keep("rules", chosen);
}

/** Three games show: the chosen one, the family's own, and then the best known. The rest are folded away. */
function drawSets() {
  const likeliest = new Set([chosen, ...sets.filter((set) => "saved" in set), ...sets]);
  const shown = [...likeliest].slice(0, GAMES_SHOWN);
  /** @param {RuleSet} set */
  const choice = (set) =>
    el(
      "label",
      { class: "check" },
      el("input", { type: "radio", name: "rule-set", value: sets.indexOf(set), onchange: () => choose(set) }),
      el("span", {}, el("bdi", {}, set.title), el("small", {}, set.summary)),
    );
  fill($("#usual-games"), sets.filter((set) => shown.includes(set)).map(choice));
  fill($("#other-games"), sets.filter((set) => !shown.includes(set)).map(choice));
  drawChoice();
}

/** @param {RuleSet} set */
function choose(set) {
  chosen = set;
  wasChosen = true;
  drawChoice();
}

/** @param {Options} options */
export function useOptions(options) {
  edits.set(chosen.id, options);
  choose(chosen);
}

/**
 * After a set is saved under `title`, or deleted. The edits are in the saved set now, or gone with the deleted one.
 * @param {RuleSet[]} ruleSets
 * @param {string} [title]
 */
export function offerSets(ruleSets, title) {
  edits.delete(chosen.id);
  sets = ruleSets;
  chosen = sets.find((set) => set.saved && set.title === title) ?? sets[0];
  edits.delete(chosen.id);
  wasChosen = true;
  drawSets();
}

/**
 * Unless someone has chosen already. Rules that are not on the list are put at its top.
 * @param {RuleSet | null} played
 */
export function offerLastPlayed(played) {
  if (!played || wasChosen) return;
  const usual = sets.filter((set) => set.saved !== false);
  const alike = usual.filter((set) => !differences(played.options, set.options));
  chosen = alike.find(({ title }) => title === played.title) ?? alike[0] ?? played;
  sets = chosen === played ? [played, ...usual] : usual;
  edits.clear();
  if (chosen.options.high_stakes !== played.options.high_stakes) edits.set(chosen.id, played.options);
  drawSets();
}

$("#stakes").addEventListener("change", () =>
  useOptions({ ...chosenOptions(), high_stakes: $("#stakes").checked ? "on" : "off" }),
);

/** @type {RuleSet | undefined} */
const before = kept("rules");
if (before) {
  chosen = sets.find(({ id }) => id === before.id) ?? before;
  if (chosen === before) sets = [before, ...sets];
  wasChosen = true;
}
drawSets();
offerLastPlayed(given.last);
