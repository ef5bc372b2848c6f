// Sends the chosen files one at a time, and says what came of each. A spreadsheet is shown before it comes in.
import { $, button, el, fill, points } from "../common/dom.js";

const chooser = $("#files");
const options = $("#sheet-options");
const waiting = new Map(); // each spreadsheet that is not in yet, with its place on the page

async function send(file, preview) {
  const most = Number(chooser.dataset.mostBytes);
  if (file.size > most) return { error: `A file to import is at most ${most / 1e6} MB.` };
  const query = new URLSearchParams([...new FormData(options), ["preview", preview]]);
  try {
    // Not `post`, which gives up long before a large history is in.
    return await (await fetch(`${chooser.dataset.to}?${query}`, { method: "POST", body: file })).json();
  } catch {
    return { error: "The file could not be sent." };
  }
}

function gamesTable({ players, games }) {
  const heading = (text, look) => el("th", { scope: "col", class: look }, el("bdi", {}, text));
  const cell = (game, name) => {
    const total = Object.hasOwn(game.totals, name) && points(game.totals[name]);
    return el("td", { class: "number" }, name === game.winner ? el("b", {}, `★ ${total}`) : total);
  };
  const day = (date) => new Date(date.replace(" ", "T")).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const row = (game) =>
    el("tr", {}, el("td", {}, game.date ? day(game.date) : "No date"), players.map((name) => cell(game, name)));
  const headings = el("tr", {}, heading("Date"), players.map((name) => heading(name, "number")));
  const table = el("table", {}, el("thead", {}, headings), el("tbody", {}, games.map(row)));
  return el("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": "The games that were found" }, table);
}

async function take(file, place, preview = "sheet") {
  fill(place, el("p", {}, `${file.name}: reading…`));
  const reply = await send(file, preview);
  const mayBeASheet = reply.is_preview || /^(Row|Sheet)/.test(reply.error);
  if (mayBeASheet) waiting.set(file, place);
  else waiting.delete(file);
  options.hidden = !waiting.size;
  fill(
    place,
    el("p", { class: reply.error && "error" }, `${file.name}: ${reply.result ?? reply.error}`),
    reply.is_preview && gamesTable(reply),
    reply.is_preview && reply.added > 0 && button("Add these games", () => take(file, place, ""), { class: "primary" }),
  );
}

chooser.addEventListener("change", async () => {
  fill($("#imported"));
  waiting.clear();
  chooser.disabled = true;
  for (const file of [...chooser.files]) await take(file, $("#imported").appendChild(el("div", { class: "stack" })));
  chooser.value = "";
  chooser.disabled = false;
});

options.addEventListener("change", async () => {
  for (const [file, place] of [...waiting]) await take(file, place);
});
