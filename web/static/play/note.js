// @ts-check
// A short message for this device only.

import { $, $$, button, el, fill } from "../common/dom.js";
import { currentView, onView } from "./view.js";

/** @typedef {{ label: string, take: () => void }} Offer */

const SHOWN_MS = 8000;
const box = $("#note");
const home = box.parentElement;
let timer = 0;
let trueUntil = Infinity; // the version of the game that it describes

export function clearNote() {
  clearTimeout(timer);
  trueUntil = Infinity;
  fill(box);
}

/** Behind a dialog it could be neither read nor tapped. */
function place() {
  const dialog = $$("dialog[open]").at(-1);
  if (dialog) dialog.append(box);
  else home.prepend(box);
}

/** @type {(text: string, offer?: Offer) => void} */
export function note(text, offer) {
  clearNote();
  place();
  fill(box, el("span", {}, text), offer && button(offer.label, offer.take));
  timer = setTimeout(clearNote, offer ? 2 * SHOWN_MS : SHOWN_MS);
}

/** @type {(text: string, offer?: Offer) => void} It goes as soon as the game changes again. */
export function noteOnTheGame(text, offer) {
  note(text, offer);
  trueUntil = currentView().version;
}

onView(({ version }) => version > trueUntil && clearNote());
box.addEventListener("click", clearNote, { capture: true });
document.addEventListener("close", place, { capture: true });
