// A short message for this device only.
import { $, $$, button, el, fill } from "../common/dom.js";

const SHOWN_MS = 8000;
const box = $("#note");
const home = box.parentElement;
let timer;

export function clearNote() {
  clearTimeout(timer);
  fill(box);
}

/** Behind a dialog it could be neither read nor tapped. */
function place() {
  const dialog = $$("dialog[open]").at(-1);
  if (dialog) dialog.append(box);
  else home.prepend(box);
}

/** A note that offers something stays until the next tap. */
export function note(text, offer = null) {
  clearNote();
  place();
  fill(box, el("span", {}, text), offer && button(offer.label, offer.take));
  if (!offer) timer = setTimeout(clearNote, SHOWN_MS);
}

box.addEventListener("click", clearNote, { capture: true });
document.addEventListener("close", place, { capture: true });
