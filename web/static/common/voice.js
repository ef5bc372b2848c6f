// @ts-check
// Speaking in the page's language, with the best voice that needs no internet.

import { language } from "./words.js";

/** @typedef {{ kind: string, text: string }} Line */

const speech = globalThis.speechSynthesis;
const LONGEST_MS = 30000; // a browser can forget to say that it has finished
// Browsers give no measure of quality, and Safari calls every voice the default, so names must tell.
const FINE = /premium|enhanced|natural|neural/i;
const PLAIN = /\b(Samantha|Daniel|Karen|Moira|Tessa|Alex|Anna|Thomas|Am[eé]lie|M[oó]nica|Paulina|Microsoft)\b/;
const POOR = /eloquence|espeak|synthesis\.voice|^(Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\b/i;
// These are not worth saying late.
const PASSING = new Set(["throw", "keep", "hot_dice", "offer", "last_bank"]);

/** @type {Line[]} */
let waiting = [];
/** @type {{ utterance: SpeechSynthesisUtterance, since: number } | null} */
let current = null; // held, or Chrome may collect it and never report its end

/** @param {SpeechSynthesisVoice} voice */
const localeOf = ({ lang }) => lang.replace("_", "-").toLowerCase();

/** @param {SpeechSynthesisVoice} voice */
function merit(voice) {
  const name = `${voice.name} ${voice.voiceURI}`;
  const quality = FINE.test(name) ? 3 : PLAIN.test(name) ? 2 : POOR.test(name) ? 0 : 1;
  const hasOurAccent = navigator.languages.some((locale) => locale.toLowerCase() === localeOf(voice));
  return 4 * quality + 2 * Number(hasOurAccent) + Number(voice.default);
}

/** Any voice but a local one sends its text to the internet. */
function bestVoice() {
  const voices = (speech?.getVoices() ?? []).filter(
    (voice) => voice.localService && localeOf(voice).split("-")[0] === language.split("-")[0],
  );
  return voices.sort((one, other) => merit(other) - merit(one))[0];
}

export const hasVoice = () => Boolean(bestVoice());

/** @param {() => void} listener Voices may load late. */
export const onVoices = (listener) => speech?.addEventListener("voiceschanged", listener);

/** @param {() => void} onBlocked */
function sayWhatWaits(onBlocked) {
  const voice = bestVoice();
  const text = waiting.map((line) => line.text).join(" ");
  waiting = [];
  if (!voice || !text) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  utterance.onend = () => sayWhatWaits(onBlocked);
  utterance.onerror = ({ error }) => error === "not-allowed" && onBlocked();
  current = { utterance, since: Date.now() };
  speech.speak(utterance);
}

/**
 * What is being said is finished first. Of the lines that wait, those that the new ones outdate are dropped.
 * @param {Line[]} lines
 * @param {() => void} onBlocked The browser wants a tap first.
 */
export function speak(lines, onBlocked) {
  if (!speech) return;
  const isOutdated = (/** @type {Line} */ { kind }) => PASSING.has(kind) || lines.some((line) => line.kind === kind);
  waiting = [...waiting.filter((line) => !isOutdated(line)), ...lines];
  if (speech.speaking && current && Date.now() - current.since < LONGEST_MS) return;
  if (speech.speaking) speech.cancel();
  sayWhatWaits(onBlocked);
}

export function hush() {
  waiting = [];
  current = null;
  speech?.cancel();
}

// iOS stays silent until speech has been started during a tap.
addEventListener("click", () => speech?.speak(new SpeechSynthesisUtterance("")), { once: true, capture: true });
