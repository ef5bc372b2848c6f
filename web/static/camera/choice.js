// The host's choice of webcam or stream. A guest's page has none of this.

import { $, $$, button, el, fill } from "../common/dom.js";
import { explain, get } from "../common/server.js";
import { say } from "../common/words.js";
import { upload } from "./upload.js";

const LIVE_MS = 60_000;
const ANSWER_MS = 5000;

const isHost = Boolean($("#webcams"));
let kind;
let foundNone = false;

function inUse(source) {
  if (source === "none") return "";
  if (source === "phone") return say("A phone is the camera.");
  if (source === "film") return say("The demo's drawn film is the camera.");
  return say("In use: {camera}", { camera: /^\d+$/.test(source) ? say("Webcam {number}", { number: source }) : source });
}

function showSource({ source, webcam }) {
  for (const each of $$("[data-source]")) each.setAttribute("aria-pressed", each.dataset.source === `${webcam}`);
  $("#chosen").textContent = inUse(source);
}

/** A missing webcam is no fault while another camera is in use. */
function showNoneFound() {
  $("#none-found").hidden = !(foundNone && kind === "none");
}

async function ask(path, body, waiting) {
  $("#choice-error").textContent = "";
  $("#chosen").textContent = waiting;
  try {
    const reply = await upload(path, JSON.stringify(body));
    showSource(reply);
    return reply;
  } catch (error) {
    const trust = error.reply?.certificate;
    const again = () => ask(path, { ...body, trust }, waiting).then((reply) => reply && $("#stream").reset());
    fill($("#choice-error"), explain(error), trust && [el("br"), button(say("It is my camera: trust it"), again)]);
    refresh();
  }
}

const refresh = () => get("/_/camera/source").then(showSource, () => ($("#chosen").textContent = ""));
const choose = (source) => ask("/_/camera/source", { source }, say("Opening…"));

function addressOf(still) {
  return URL.createObjectURL(
    new Blob([Uint8Array.from(atob(still), (byte) => byte.charCodeAt(0))], { type: "image/jpeg" }),
  );
}

function webcamButton({ source, still, name }) {
  const picture = still && el("img", { src: addressOf(still), alt: "" });
  if (picture) keepLive(picture, Number(source));
  return button([picture, name], () => choose(source), { "data-source": source });
}

// Not for ever: a webcam's light should not stay on for a page that was left open.
async function keepLive(picture, webcam) {
  const until = performance.now() + LIVE_MS;
  const pause = () => new Promise((resume) => setTimeout(resume, 250));
  for (await pause(); picture.isConnected && performance.now() < until; await pause()) {
    if (document.hidden) continue;
    const reply = await upload("/_/camera/webcams/preview", JSON.stringify({ webcam })).catch(() => null);
    if (!reply) return;
    if (!reply.still) continue;
    const old = picture.src;
    picture.src = addressOf(reply.still);
    await picture.decode().catch(() => {});
    URL.revokeObjectURL(old);
  }
}

async function look() {
  $("#look").disabled = true;
  const reply = await ask("/_/camera/webcams", {}, say("Looking…"));
  $("#look").disabled = false;
  if (!reply) return;
  for (const old of $$("#webcams img")) URL.revokeObjectURL(old.src);
  fill($("#webcams"), reply.webcams.map(webcamButton));
  foundNone = !reply.webcams.length;
  showNoneFound();
  showSource(reply);
  return reply;
}

if (isHost) {
  $("#look").addEventListener("click", async () => {
    if (!(await look()) || !foundNone || kind === "none") return;
    const answer = el("span", {}, " ", say("No webcam was found."));
    $("#chosen").append(answer);
    setTimeout(() => answer.remove(), ANSWER_MS);
  });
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
  showNoneFound();
}
