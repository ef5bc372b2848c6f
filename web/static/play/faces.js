// @ts-check
// Dice as buttons.

import { button, die, el } from "../common/dom.js";
import { say } from "../common/words.js";
import { currentView } from "./view.js";

/** @import { Die } from "./types.js" */

const FACES = ["1", "2", "3", "4", "5", "6"];

/** @type {(face: Die, onTap: () => unknown, state?: { kept?: boolean, picked?: boolean }) => HTMLElement} */
export const dieButton = (face, onTap, { kept, picked } = {}) =>
  button(die(face), onTap, { class: "die-button", "aria-pressed": kept, "aria-current": picked || null });

/** @type {(onFace: (face: Die) => unknown) => HTMLElement} */
export function faceRow(onFace) {
  const faces = currentView().rules.counts_red ? [...FACES, ...FACES.map((face) => `${face}r`)] : FACES;
  const buttons = faces.map((face) => dieButton(face, () => onFace(face)));
  return el("div", { class: "die-row faces", role: "group", "aria-label": say("The right face") }, buttons);
}

/** @type {(id: string) => HTMLElement} Old pictures are not kept, and then this leaves no gap. */
export function throwPicture(id) {
  const image = el("img", { src: `/_/pictures/${id}`, alt: say("The throw as the camera saw it") });
  const frame = el("div", { class: "marked" }, image);
  image.addEventListener("error", () => frame.remove());
  return frame;
}
