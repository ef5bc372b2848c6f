// Each change is announced three ways: a moment on the felt, aloud, and in a line for screen readers.

import { $, points } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { newsOf, sayAloud } from "../common/news.js";
import { readySounds } from "../common/sounds.js";
import { hasVoice, hush, onVoices } from "../common/voice.js";
import { say } from "../common/words.js";
import { isTableScreen, ownPlayer } from "./device.js";
import { note } from "./note.js";
import { mayBeHeard, wantVoice } from "./tab.js";
import { onView } from "./view.js";

const MOMENT_MS = 2200;

// The first of these that happened is the one shown.
const MOMENTS = {
  taken_back: () => [say("Play goes on!"), "hot"],
  revised: () => [say("Second thoughts"), "hot"],
  stakes_lost: () => [say("Stakes lost!"), "bad"],
  playoff: () => [say("Play-off!"), "hot"],
  last_round: () => [say("Last round!"), "hot"],
  over: () => [say("Too many!"), "bad"],
  farkle: () => [say("Farkle!"), "bad"],
  bank: (event) => [`${event.player}\n+${points(event.points)}`, "bank"],
  hot_dice: () => [say("Hot dice!"), "hot"],
  stakes: () => [say("High Stakes!"), "hot"],
};

let voiceOn = recall("voice", isTableScreen());
let hasAskedForTap = false;
let momentTimer;

function askForTap() {
  if (!hasAskedForTap) note(say("Tap this screen once, so that the browser lets it be heard."));
  hasAskedForTap = true;
}

function showMoment(news) {
  const happened = (kind) => news.find((each) => each.kind === kind);
  const kind = !happened("win") && Object.keys(MOMENTS).find(happened);
  const [text, look] = kind ? MOMENTS[kind](happened(kind)) : ["", ""];
  Object.assign($("#moment"), { textContent: text, className: look });
  clearTimeout(momentTimer);
  momentTimer = setTimeout(() => ($("#moment").textContent = ""), MOMENT_MS);
}

/** The throw that made a rematch clear arrives with its page, as may a question. Neither has been announced yet. */
function beforeItsNews(view) {
  const isNews = recall("rematch begun") === view.id;
  remember("rematch begun", null);
  return isNews ? { ...view, version: -1, open_questions: [] } : null;
}

onView((view, last) => {
  if (view.followed_by && last?.rematch) remember("rematch begun", view.followed_by);
  const previous = last ?? beforeItsNews(view);
  const news = previous ? newsOf(view, previous) : [];
  if (!news.length) return;
  $("#news").textContent = news.map(({ text }) => text).join(" ");
  if (voiceOn && mayBeHeard()) sayAloud(news, askForTap);
  if (view.version > previous.version) showMoment(news);
  if (view.current !== previous.current && ownPlayer()?.current && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(150);
});

// A screen that cannot speak must not take the voice from one that can.
const askForVoice = () => wantVoice(voiceOn && hasVoice());
askForVoice();
onVoices(askForVoice);
if (voiceOn) readySounds();
$("#voice").setAttribute("aria-pressed", voiceOn);
$("#voice").addEventListener("click", () => {
  voiceOn = !voiceOn;
  remember("voice", voiceOn);
  askForVoice();
  $("#voice").setAttribute("aria-pressed", voiceOn);
  hush();
  if (!voiceOn) return;
  sayAloud([{ kind: "voice", text: say("Voice on.") }], askForTap);
  if (!hasVoice()) note(say("This device has no voice for this language that works offline, so it plays sounds only."));
});

addEventListener("click", () => {
  if (voiceOn) readySounds();
  if (!mayBeHeard()) askForVoice(); // the voice goes to the screen that is being used
});
