// A short message for this device only.

import { $, button, el, fill } from "../common/dom.js";

const SHOWN_MS = 8000;

let timer;

export function clearNote() {
  clearTimeout(timer);
  fill($("#note"));
}

/** A note that offers something stays until the next tap. */
export function note(text, offer = null) {
  clearNote();
  fill($("#note"), el("span", {}, text), offer && button(offer.label, offer.take));
  if (!offer) timer = setTimeout(clearNote, SHOWN_MS);
}

$("#note").addEventListener("click", clearNote);
