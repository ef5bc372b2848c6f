// A form with `data-post` is sent as JSON, and then goes to the page that the reply names.

import { $, $$, el } from "../common/dom.js";
import { explain, post } from "../common/server.js";

for (const form of $$("form[data-post]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const question = $("option:checked", form)?.dataset.confirm;
    if (question && !confirm(question)) return;
    $(".error", form)?.remove();
    try {
      location.assign((await post(form.dataset.post, Object.fromEntries(new FormData(form)))).page);
    } catch (error) {
      form.append(el("p", { class: "error", role: "alert" }, explain(error)));
    }
  });
}
