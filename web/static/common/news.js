// @ts-check
// What is new in a game since its last view, as lines to say and a sound to play.

import { playSound } from "./sounds.js";
import { hasVoice, speak } from "./voice.js";
import { say } from "./words.js";

/** @typedef {import("./voice.js").Line & { player?: string | null, points?: number }} News */
/**
 * The parts of a game's view that make news.
 * @typedef {object} Told
 * @property {string} id
 * @property {number} version
 * @property {News[]} events
 * @property {{ hot_dice: boolean }} turn
 * @property {{ entry: number } | null} throw
 * @property {{ id: number, text: string }[]} open_questions
 * @property {{ text: string } | null} stakes
 * @property {{ text: string } | null} last_bank
 * @property {{ number: number, events: News[] } | null} [rematch]
 */

/** @type {import("./sounds.js").Sound[]} The first of these that happened is the one heard. */
const SOUNDED = ["win", "farkle", "hot_dice", "question", "throw"];

/**
 * Hot dice are news as they land, not later when the keep is made.
 * @type {(view: Told, previous: Told) => News[]}
 */
function eventsOf(view, previous) {
  if (view.version <= previous.version) return [];
  const isNewlyHot = view.turn.hot_dice && !(previous.turn.hot_dice && previous.throw?.entry === view.throw?.entry);
  const events = view.events.filter(({ kind }) => kind !== "hot_dice");
  return isNewlyHot ? [...events, { kind: "hot_dice", text: say("Hot dice!") }] : events;
}

/** @type {(view: Told, previous: Told) => News[]} */
export function newsOf(view, previous) {
  const { stakes, last_bank: lastBank, rematch } = view;
  const news = [...eventsOf(view, previous)];
  if (stakes && stakes.text !== previous.stakes?.text) news.push({ kind: "offer", text: stakes.text });
  if (lastBank && (lastBank.text !== previous.last_bank?.text || view.throw?.entry !== previous.throw?.entry))
    news.push({ kind: "last_bank", text: lastBank.text });
  for (const { id, text } of view.open_questions)
    if (!previous.open_questions.some((asked) => asked.id === id)) news.push({ kind: "question", text });
  if (rematch && rematch.number !== previous.rematch?.number) news.push(...rematch.events);
  // Without a stop between them, a voice runs two lines together.
  return news.map((each) => ({ ...each, text: each.text.replace(/([^.!?:…])$/u, "$1.") }));
}

/**
 * @param {News[]} news
 * @param {() => void} onBlocked The browser wants a tap first.
 */
export function sayAloud(news, onBlocked) {
  const sound = SOUNDED.find((name) => news.some(({ kind }) => kind === name));
  if (sound && !playSound(sound) && !hasVoice()) onBlocked();
  speak(news, onBlocked);
}
