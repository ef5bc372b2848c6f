// @ts-check
// The camera phone's voice. It is at the table for sure, so while it speaks the other screens keep quiet.

import { $ } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { sayAloud } from "../common/news.js";
import { newKey, post } from "../common/server.js";
import { readySounds } from "../common/sounds.js";
import { hasVoice, hush, onVoices } from "../common/voice.js";

const AGAIN_MS = 4000; // the table forgets a page that it has not heard from

const toggle = $("#speak");
const tab = newKey();
let reports = 0;
let asks = 1; // the voice goes to the page that asked for it last
/** @type {string | null} */
let gameId = null;

// A phone that cannot speak, or that the browser keeps silent until it is tapped, must not silence the others.
const wantsVoice = () => toggle.checked && hasVoice() && navigator.userActivation?.hasBeenActive !== false;

/** @param {boolean} [isWanted] */
function report(isWanted = wantsVoice()) {
  const body = { tab, number: ++reports, voice: isWanted ? asks : 0 };
  if (gameId) post(`/_/games/${gameId}/tab`, body).catch(() => {}); // the feed of frames reports an outage
}

/** @param {string | null} id The game, or none while this phone is not the camera. */
export function speakFor(id) {
  report(false);
  gameId = id;
  report();
}

/** @param {{ speaker: string | null }} news */
export function hearSpeaker({ speaker }) {
  if (speaker === tab || !wantsVoice()) return;
  asks++;
  report();
}

/** @param {import("../common/news.js").News[]} news */
export function speakNews(news) {
  if (toggle.checked && gameId) sayAloud(news, () => ($("#tap-once").hidden = false));
}

toggle.checked = recall("camera speaks") ?? true;
toggle.addEventListener("change", () => {
  remember("camera speaks", toggle.checked);
  hush();
  report();
});
addEventListener("click", readySounds);
onVoices(() => report());
setInterval(() => wantsVoice() && report(), AGAIN_MS);
