// Standing notices about this screen, each shown until its cause is gone.

import { $, el, fill } from "../common/dom.js";

const shown = new Map();

/** An empty `text` takes the notice down. */
export function setAlert(name, text, action = null) {
  if ((shown.get(name)?.text ?? "") === (text || "")) return;
  if (text) shown.set(name, { text, card: el("div", { class: "ask", role: "status" }, el("p", {}, text), action) });
  else shown.delete(name);
  fill(
    $("#alerts"),
    [...shown.values()].map(({ card }) => card),
  );
}
