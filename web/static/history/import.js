// @ts-check
// Sends the chosen files one at a time, and says what came of each. A spreadsheet is shown before it comes in.

import { $, $$, button, el, fill } from "../common/dom.js";
import { say, sayCount } from "../common/words.js";
import { sheetPreview } from "./sheet-preview.js";

/** @typedef {import("./sheet-preview.js").Choices} Choices */
/** @typedef {import("./sheet-preview.js").Reply} Reply */

const chooser = $("#files");

/** @type {(file: File, choices: Choices, preview: string) => Promise<Reply | { error: string }>} */
async function send(file, choices, preview) {
  const most = Number(chooser.dataset.mostBytes);
  if (file.size > most) return { error: say("A file to import is at most {most} MB", { most: most / 1e6 }) };
  const query = new URLSearchParams({ choices: JSON.stringify(choices), preview });
  try {
    // Not `post`, which gives up long before a large history is in.
    return await (await fetch(`${chooser.dataset.to}?${query}`, { method: "POST", body: file })).json();
  } catch {
    return { error: say("The file could not be sent. If it has changed since you chose it, choose it again.") };
  }
}

/** @param {File} file */
async function take(file) {
  /** @type {Choices} */
  const choices = { columns: {}, rows: {}, winners: {} };
  const [status, details] = [el("div", { class: "stack", role: "status" }), el("div", { class: "stack" })];
  $("#imported").append(el("section", { class: "stack" }, el("h3", {}, el("bdi", {}, file.name)), status, details));
  let latest = 0;

  /** @param {Reply} reply */
  function show(reply) {
    const problems = reply.sheet?.problems ?? [];
    const summary = el("p", {}, el("b", {}, reply.counts.join(" ")), " ", reply.dates.join(" "));
    const cautions = [...problems.slice(0, 3), ...reply.warnings];
    fill(
      status,
      !problems.length && summary,
      cautions.map((words) => el("p", { class: "error" }, words)),
    );
    if (!reply.sheet) {
      fill(
        details,
        reply.added > 0 && el("p", {}, el("a", { class: "button", href: "/history" }, say("See the games"))),
      );
      return;
    }
    const label = sayCount("Add {count} game", "Add {count} games", reply.added);
    const add = button(label, () => read(""), { class: "primary big" });
    const scrolled = $$(".scrolls", details).map((each) => [each.scrollLeft, each.scrollTop]);
    const preview = sheetPreview(reply, reply.sheet, choices, () => read("sheet"));
    fill(details, preview, !problems.length && reply.added > 0 && add);
    $$(".scrolls", details).forEach((each, at) => each.scrollTo(scrolled[at]?.[0], scrolled[at]?.[1]));
    const doubt = details.querySelector(".in-doubt");
    doubt?.closest(".scrolls").scrollTo({ left: doubt.offsetLeft + doubt.offsetWidth - details.offsetWidth + 8 });
  }

  /** @param {string} preview */
  async function read(preview) {
    const number = ++latest;
    // What is added must be what was shown.
    details.querySelector(".primary")?.setAttribute("disabled", "");
    const reply = await send(file, choices, preview);
    if (number !== latest) return;
    if ("error" in reply) fill(status, el("p", { class: "error" }, reply.error));
    else show(reply);
  }

  fill(status, el("p", {}, say("Reading…")));
  await read("sheet");
}

chooser.addEventListener("change", async () => {
  fill($("#imported"));
  chooser.disabled = true;
  for (const file of [...chooser.files]) await take(file);
  chooser.value = "";
  chooser.disabled = false;
});
