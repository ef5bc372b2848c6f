// Bending the game: a new target or rule, points outside any turn, and an early end.
import { $, el, fill, points, redraw } from "../common/dom.js";
import { explain, get } from "../common/server.js";
import { propose } from "./confirm.js";
import { correct } from "./repairs.js";
import { currentView, gameRoute, onView, quoted } from "./view.js";

const OPTIONS = JSON.parse($("#rule-options").textContent);
const refusal = $("#bend .error");

function onSubmit(form, moveOf) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    correct(moveOf(Object.fromEntries(new FormData(form)), event.submitter)).then(
      () => $("#bend").close(),
      (error) => (refusal.textContent = explain(error)),
    );
  });
}

function drawValue() {
  const { name, label, choices } = OPTIONS.find((each) => each.name === $("#new-rule select").value);
  const values = Object.entries(choices).map(([value, words]) => el("option", { value }, words));
  const field = el(values.length ? "select" : "input", { name: "value", inputmode: "numeric", "aria-label": label }, values);
  fill($("#rule-value"), Object.assign(field, { value: currentView().rules.options[name] }));
}

onSubmit($("#new-target"), ({ points: target }) => `change target ${target}`);
onSubmit($("#adjust"), ({ player, points: given }, sign) => `adjust ${quoted(player)}, ${sign?.value ?? ""}${given}`);
onSubmit($("#new-rule"), ({ option, value }) => `change ${option} ${value}`);
$("#new-rule select").addEventListener("change", drawValue);
$("[data-opens=bend]").addEventListener("click", () => {
  refusal.textContent = $("#adjust input").value = "";
  $("#new-target input").value = points(currentView().rules.options.target);
  drawValue();
});

$("#end-now").addEventListener("click", () => {
  const { turn, current } = currentView();
  const unbanked = turn.points_with_best && `${current}’s ${points(turn.points_with_best)} is not banked, and does not count.`;
  propose("end", "End the game now?", { remark: unbanked });
});

onView(({ players, rules }, previous) => {
  const names = players.map(({ name }) => name);
  redraw($("#adjust select"), names, () => names.map((name) => el("option", { value: name }, name)));
  $("#target").textContent = points(rules.options.target);
  if (previous && JSON.stringify(rules.options) !== JSON.stringify(previous.rules.options))
    get(`${gameRoute}/rules`).then(({ html }) => ($("#rules-card").innerHTML = html), () => {});
});
