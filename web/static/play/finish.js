// The win screen's ranking, race, best moments and tonight's standings, which the server draws.
import { $ } from "../common/dom.js";
import { get } from "../common/server.js";
import { currentView, gameRoute, onView } from "./view.js";

let shownAt = null;

onView(async ({ status, version }) => {
  if (status !== "finished") $("#finish").replaceChildren();
  if (status !== "finished" || shownAt === version) return;
  const reply = await get(`${gameRoute}/finish`).catch(() => null); // tried again with the next news
  if (!reply || version !== currentView().version) return;
  shownAt = version;
  $("#finish").innerHTML = reply.html;
});
