// @ts-check
// Short sounds, made of plain tones. They need no voice, and no language.

/** @typedef {[pitch: number, start: number, seconds: number]} Tone The pitch is in semitones above the A at 440 Hz. */

/** @satisfies {Record<string, Tone[]>} */
const SOUNDS = {
  throw: [[12, 0, 0.09]],
  question: [[5, 0, 0.14], [10, 0.16, 0.28]],
  farkle: [[-2, 0, 0.2], [-5, 0.18, 0.2], [-11, 0.36, 0.5]],
  hot_dice: [[7, 0, 0.1], [11, 0.07, 0.1], [14, 0.14, 0.1], [19, 0.21, 0.35]],
  win: [[3, 0, 0.16], [7, 0.15, 0.16], [10, 0.3, 0.16], [15, 0.45, 0.9], [10, 0.45, 0.9], [7, 0.45, 0.9]],
};
const LOUDNESS = 0.25;
const ATTACK_SECONDS = 0.008; // a tone that starts at once clicks

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | undefined} */
let audio;

/** @type {(context: AudioContext, tone: Tone) => void} */
function playTone(context, [pitch, start, seconds]) {
  const from = context.currentTime + start;
  const oscillator = new OscillatorNode(context, { type: "triangle", frequency: 440 * 2 ** (pitch / 12) });
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, from);
  volume.gain.linearRampToValueAtTime(LOUDNESS, from + ATTACK_SECONDS);
  volume.gain.exponentialRampToValueAtTime(0.001, from + seconds);
  oscillator.connect(volume).connect(context.destination);
  oscillator.start(from);
  oscillator.stop(from + seconds);
}

/** Browsers allow sound only once the page has been tapped, so call this during a tap too. */
export function readySounds() {
  audio ??= globalThis.AudioContext && new AudioContext();
  audio?.resume().catch(() => {});
}

/**
 * Gives false if the browser wants a tap first. The sound is then dropped, or it would be played at that tap.
 * @param {Sound} sound
 */
export function playSound(sound) {
  readySounds();
  const context = audio;
  if (context?.state !== "running") return false;
  for (const tone of SOUNDS[sound]) playTone(context, tone);
  return true;
}
