// A change with wide effects is shown first, and made only once that is confirmed.
import { $, $$, button, el, fill } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { sendMove } from "./taps.js";
import { gameRoute } from "./view.js";

export function openDialog(id, title, body, ...content) {
  $(`#${id}-title`).textContent = title;
  fill($(body), content);
  if (!$(`#${id}`).open) $(`#${id}`).showModal();
}

export function closeDialogs() {
  for (const dialog of $$("dialog[open]")) dialog.close();
}

const back = () => button("Back", () => $("#confirm").close());

/** `choices` are buttons, of which the last is the usual one. */
export function ask(title, lines, ...choices) {
  const items = lines.filter(Boolean).map((line) => el("li", {}, line));
  choices.at(-1).className = "primary grow";
  openDialog("confirm", title, "#consequences", el("ul", {}, items), el("div", { class: "row" }, back(), choices));
  choices.at(-1).focus();
}

/** `version` is the one at which the person began the change. */
export async function propose(move, title, { remark = "", version } = {}) {
  try {
    const preview = await post(`${gameRoute}/preview`, { move, version });
    const confirm = button("Confirm", () => {
      closeDialogs();
      sendMove(move, version ?? preview.version);
    });
    ask(title, [...preview.changes, remark], confirm);
  } catch (error) {
    openDialog("confirm", title, "#consequences", el("p", { class: "error", role: "alert" }, explain(error)), back());
  }
}
