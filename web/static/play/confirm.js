// @ts-check
// A change with wide effects is shown first, and made only once that is confirmed.

import { $, $$, button, el, fill } from "../common/dom.js";
import { explain, post } from "../common/server.js";
import { say } from "../common/words.js";
import { note } from "./note.js";
import { sendMove } from "./taps.js";
import { gameRoute } from "./view.js";

/** @import { Preview } from "./types.js" */

export function closeDialogs() {
  for (const dialog of $$("dialog[open]")) dialog.close();
}

/** @type {(preview: Preview, remark?: string) => HTMLElement} */
export const consequences = ({ warnings, changes, moved }, remark = "") =>
  el(
    "ul",
    { class: "consequences" },
    warnings.map((line) => el("li", { class: "warning" }, line)),
    [...changes, ...moved, remark].filter(Boolean).map((line) => el("li", {}, line)),
  );

/** @type {(title: string, body: HTMLElement, choices: Record<string, () => unknown>) => void} The last is the usual. */
export function ask(title, body, choices) {
  const buttons = Object.entries({ [say("Back")]: () => {}, ...choices }).map(([label, choose]) =>
    button(label, () => {
      $("#confirm").close();
      choose();
    }),
  );
  $("#confirm-title").textContent = title;
  fill($("#consequences"), body, el("div", { class: "row" }, buttons));
  if (!$("#confirm").open) $("#confirm").showModal();
  Object.assign(buttons.at(-1), { className: "primary grow" }).focus();
}

/** @type {(title: string, preview: Preview, make: () => unknown, remark?: string) => void} */
export const confirmChange = (title, preview, make, remark) =>
  ask(title, consequences(preview, remark), { [say("Confirm")]: make });

/**
 * With `onlyIfWarned`, the move is made at once unless it changes how the game ends.
 * @type {(move: string, title: string, options?: { remark?: string, onlyIfWarned?: boolean }) => Promise<void>}
 */
export async function propose(move, title, { remark, onlyIfWarned } = {}) {
  /** @type {Preview | void} */
  const preview = await post(`${gameRoute}/preview`, { move }).catch((error) => note(explain(error)));
  if (!preview) return;
  const make = () => {
    closeDialogs();
    sendMove(move, preview.version);
  };
  if (onlyIfWarned && !preview.warnings.length) make();
  else confirmChange(title, preview, make, remark);
}
