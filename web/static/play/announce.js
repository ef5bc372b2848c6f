// Each change is announced three ways: a moment on the felt, the voice, and a line for screen readers.

import { $, points } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { isTableScreen, ownPlayer } from "./device.js";
import { note } from "./note.js";
import { mayBeHeard, wantVoice } from "./tab.js";
import { onView } from "./view.js";

const MOMENT_MS = 2200;

// The first of these that happened is the one shown.
const MOMENTS = {
  revised: () => ["Second\nthoughts", "hot"],
  stakes_lost: () => ["Stakes lost!", "bad"],
  playoff: () => ["Play-off!", "hot"],
  last_round: () => ["Last round!", "hot"],
  over: () => ["Too many!", "bad"],
  farkle: () => ["Farkle!", "bad"],
  bank: (event) => [`${event.player}\n+${points(event.points)}`, "bank"],
  hot_dice: () => ["Hot dice!", "hot"],
  stakes: () => ["High Stakes!", "hot"],
};

const canSpeak = "speechSynthesis" in window;
let voiceOn = canSpeak && recall("voice", isTableScreen());
let momentTimer;

/** Any other voice sends its text to the internet. */
function localVoice() {
  const english = speechSynthesis.getVoices().filter((voice) => voice.localService && /^en/i.test(voice.lang));
  return english.find((voice) => voice.default) ?? english.find(({ lang }) => lang === navigator.language) ?? english[0];
}

function speak(text) {
  if (!voiceOn || (text && !mayBeHeard())) return;
  const voice = localVoice();
  if (text && !voice) return;
  // One call may finish, but the voice must not fall further behind the table than that.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(text);
  Object.assign(utterance, { voice, lang: voice?.lang ?? "en" });
  utterance.onerror = ({ error }) =>
    error === "not-allowed" && note("Tap this screen once, so that the browser lets it speak.");
  speechSynthesis.speak(utterance);
}

/** Hot dice get their moment as they land, not later when the keep is made. */
function eventsOf(view, previous) {
  if (view.version <= previous.version) return [];
  const newlyHot = view.turn.hot_dice && !(previous.turn.hot_dice && previous.throw.entry === view.throw.entry);
  const events = view.events.filter(({ kind }) => kind !== "hot_dice");
  return newlyHot ? [...events, { kind: "hot_dice", text: "Hot dice!" }] : events;
}

function showMoment(events) {
  const happened = (kind) => events.find((event) => event.kind === kind);
  const kind = !happened("win") && Object.keys(MOMENTS).find(happened);
  const [text, look] = kind ? MOMENTS[kind](happened(kind)) : ["", ""];
  Object.assign($("#moment"), { textContent: text, className: look });
  clearTimeout(momentTimer);
  momentTimer = setTimeout(() => ($("#moment").textContent = ""), MOMENT_MS);
}

const asked = (view) => [view.question, ...view.prompts, view.stakes].filter(Boolean).map(({ text }) => text);

onView((view, previous) => {
  if (!previous) return;
  const events = eventsOf(view, previous);
  const newlyAsked = asked(view).filter((text) => !asked(previous).includes(text));
  const lines = [...events.map(({ text }) => text), ...newlyAsked];
  if (!lines.length) return;
  const news = lines
    .map((text) => text.replace(/([^.!?])$/, "$1."))
    .join(" ")
    .replace(/\b([1-6])r\b/g, "red $1");
  $("#news").textContent = news;
  speak(news);
  showMoment(events);
  if (events[0]?.kind === "counted") note(events[0].text);
  if (view.current !== previous.current && ownPlayer()?.current && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(150);
});

// A screen that cannot speak must not take the voice from one that can. Voices may load late.
const askForVoice = () => wantVoice(voiceOn && Boolean(localVoice()));
askForVoice();
if (canSpeak) speechSynthesis.onvoiceschanged = askForVoice;
$("#voice").hidden = !canSpeak;
$("#voice").setAttribute("aria-pressed", voiceOn);
$("#voice").addEventListener("click", () => {
  voiceOn = !voiceOn;
  remember("voice", voiceOn);
  askForVoice();
  $("#voice").setAttribute("aria-pressed", voiceOn);
  speechSynthesis.cancel();
  speak("Voice on.");
  if (voiceOn && !localVoice()) note("This device has no English voice that works without the internet, so it stays silent.");
});

// iOS stays silent until speech has been started during a tap.
addEventListener("click", () => speak(""), { once: true, capture: true });
// The voice goes to the screen that is being used.
addEventListener("click", () => mayBeHeard() || askForVoice());
