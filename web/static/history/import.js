// Sends the chosen files one at a time, and says what came of each.

import { $, el, fill } from "../common/dom.js";

const chooser = $("#files");

async function send(file) {
  const most = Number(chooser.dataset.mostBytes);
  if (file.size > most) return { error: `A file to import is at most ${most / 1e6} MB.` };
  try {
    // Not `post`, which gives up long before a large history is in.
    return await (await fetch(chooser.dataset.to, { method: "POST", body: file })).json();
  } catch {
    return { error: "The file could not be sent." };
  }
}

chooser.addEventListener("change", async () => {
  fill($("#imported"));
  chooser.disabled = true;
  for (const file of [...chooser.files]) {
    const line = el("p", {}, `${file.name}: importing…`);
    $("#imported").append(line);
    const { result, error } = await send(file);
    line.textContent = `${file.name}: ${result ?? error}`;
    line.classList.toggle("error", !result);
  }
  chooser.value = "";
  chooser.disabled = false;
});
