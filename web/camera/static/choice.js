// The host's choice of webcam or stream. A guest's page has none of this.

import { $, $$, button, el, fill } from "/static/js/dom.js";
import { explain, get } from "/static/js/server.js";
import { upload } from "./upload.js";

const NONE_FOUND = "No webcam was found. Plug one in, close any program that is using it, and look again.";
const ON_A_MAC = " Start farklecam with --camera 0 once, so that macOS can ask you to allow the camera.";

const isHost = Boolean($("#webcams"));
let kind;

function showSource({ source }) {
  for (const each of $$("[data-source]")) each.setAttribute("aria-pressed", each.dataset.source === source);
  const inWords = { none: "", phone: "In use: a phone", film: "In use: the demo's drawn film" }[source];
  $("#chosen").textContent = inWords ?? `In use: ${/^\d+$/.test(source) ? "webcam " : ""}${source}`;
}

async function ask(path, body, waiting) {
  $("#choice-error").textContent = "";
  $("#chosen").textContent = waiting;
  try {
    const reply = await upload(path, JSON.stringify(body));
    showSource(reply);
    return reply;
  } catch (error) {
    $("#choice-error").textContent = explain(error);
    refresh();
  }
}

const refresh = () => get("/_/camera/source").then(showSource, () => ($("#chosen").textContent = ""));
const choose = (source) => ask("/_/camera/source", { source }, "Opening…");

function webcamButton({ source, still }) {
  const jpeg = new Blob([Uint8Array.from(atob(still), (byte) => byte.charCodeAt(0))], { type: "image/jpeg" });
  const picture = still && el("img", { src: URL.createObjectURL(jpeg), alt: "" });
  return button([picture, `Webcam ${source}`], () => choose(source), { "data-source": source });
}

async function look() {
  $("#look").disabled = true;
  const reply = await ask("/_/camera/webcams", {}, "Looking…");
  $("#look").disabled = false;
  if (!reply) return;
  for (const old of $$("#webcams img")) URL.revokeObjectURL(old.src);
  fill($("#webcams"), reply.webcams.length ? reply.webcams.map(webcamButton) : el("p", {}, NONE_FOUND, /Mac/.test(navigator.userAgent) && ON_A_MAC));
  showSource(reply);
}

if (isHost) {
  $("#look").addEventListener("click", look);
  $("#no-camera").addEventListener("click", () => choose("none"));
  $("#stream").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await choose(event.target.address.value)) event.target.reset();
  });
}

export function showChoice(news) {
  if (!isHost) return;
  if (!kind && ["none", "webcam"].includes(news.kind)) look();
  else if (news.kind !== kind) refresh();
  kind = news.kind;
}
