// @ts-check
// Changing a game that is under way: a new target or rule, or points outside any turn.

import { $, el, fill, points, redraw } from "../common/dom.js";
import { get } from "../common/server.js";
import { say } from "../common/words.js";
import { propose } from "./confirm.js";
import { currentView, gameRoute, onView, quoted } from "./view.js";

/** @import { Options } from "./types.js" */

/** @type {{ name: keyof Options, label: string, choices: Record<string, string> }[]} */
const OPTIONS = JSON.parse($("#rule-options").textContent);

/** @type {(typed: string) => string} Each language groups thousands in its own way. */
const ungrouped = (typed) => typed.replace(/(\d)[\s.,'’](?=\d{3}(\D|$))/g, "$1");

/** @type {(selector: string, moveOf: (fields: Record<string, string>, sign: string) => string) => void} */
function onSubmit(selector, moveOf) {
  $(selector).addEventListener("submit", (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const fields = Object.fromEntries([...new FormData($(selector))].map(([name, value]) => [name, `${value}`]));
    propose(moveOf(fields, event.submitter?.getAttribute("value") ?? ""), say("Make this change?"), {
      onlyIfWarned: true,
    });
  });
}

function drawValue() {
  const { name, label, choices } = OPTIONS[$("#new-rule select").selectedIndex];
  const values = Object.entries(choices).map(([value, words]) => el("option", { value }, words));
  const field = el(
    values.length ? "select" : "input",
    { name: "value", inputmode: "numeric", "aria-label": label },
    values,
  );
  fill($("#rule-value"), Object.assign(field, { value: currentView().rules.options[name] }));
}

onSubmit("#new-target", (fields) => `change target ${ungrouped(fields.points)}`);
onSubmit("#adjust", (fields, sign) => `adjust ${quoted(fields.player)}, ${sign}${ungrouped(fields.points)}`);
onSubmit("#new-rule", ({ option, value }) => `change ${option} ${ungrouped(value)}`);
$("#new-rule select").addEventListener("change", drawValue);
$("[data-opens=change-game]").addEventListener("click", () => {
  $("#adjust input").value = "";
  $("#new-target input").value = points(currentView().rules.options.target);
  drawValue();
});

onView(async ({ players, rules }, previous) => {
  const names = players.map(({ name }) => name);
  redraw($("#adjust select"), names, () => names.map((name) => el("option", { value: name }, name)));
  if (!previous || JSON.stringify(rules.options) === JSON.stringify(previous.rules.options)) return;
  const card = await get(`${gameRoute}/rules`).catch(() => null); // the stream reports an outage
  if (card) $("#rules-card").innerHTML = card.html;
});
