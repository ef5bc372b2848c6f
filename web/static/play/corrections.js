// @ts-check
// Sending corrections, and telling every screen what a correction or an undo did.

import { explain, get, newKey, post } from "../common/server.js";
import { say } from "../common/words.js";
import { confirmChange } from "./confirm.js";
import { note, noteOnTheGame } from "./note.js";
import { sendMove } from "./taps.js";
import { currentView, gameRoute, onView, showView } from "./view.js";

/** @import { Correction, Preview, Sheet, View } from "./types.js" */
/** @typedef {{ corrections: Correction[], version: number, answering?: number }} Change `version` is the one seen. */

const SHOWN = ["undo", "redo", "edit", "revised", "difference", "settled", "counted", "adjustment"];

/** @type {(view: View) => string} */
const whatChanged = ({ events }) =>
  events
    .filter(({ kind }) => SHOWN.includes(kind))
    .map(({ text }) => text)
    .join(" ");

/** @type {() => Promise<Sheet | void>} If it cannot be had, the page says why. */
export const fetchSheet = () => get(`${gameRoute}/sheet`).catch((error) => note(explain(error)));

/** @type {(change: Change) => Promise<Preview>} */
export const previewOf = (change) => post(`${gameRoute}/corrections/preview`, change);

/** @param {Change} change Throws the refusal, if there is one. */
export async function correct(change) {
  /** @type {View} */
  const view = await post(`${gameRoute}/corrections`, { ...change, key: newKey() });
  showView(view);
  if (view.version !== currentView().version) return;
  noteOnTheGame(whatChanged(view) || say("Corrected."), {
    label: say("Undo"),
    take: () => sendMove("undo", view.version),
  });
}

/**
 * Makes a small correction with no more taps, unless it changes how the game ends, or other turns' moves.
 * @type {(change: Change, title: string, options?: { alwaysAsk?: boolean }) => Promise<void>}
 */
export async function correctAtOnce(change, title, { alwaysAsk = false } = {}) {
  const complain = (/** @type {unknown} */ error) => note(explain(error));
  const make = () => correct(change).catch(complain);
  const preview = await previewOf(change).catch(complain);
  if (!preview) return;
  if (alwaysAsk || preview.warnings.length) confirmChange(title, preview, make);
  else await make();
}

onView((view, previous) => {
  const text = previous && view.version > previous.version && whatChanged(view);
  if (text) noteOnTheGame(text);
});
