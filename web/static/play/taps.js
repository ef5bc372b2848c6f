// @ts-check
// Taps wait in line, and each is acted on only once the move before it has been answered. So fast taps mean what
// slow ones do. The line outlives a reload, and a move is resent under the same key until the server answers.

import { recall, remember } from "../common/memory.js";
import { Refusal, newKey, post } from "../common/server.js";
import { say, sayCount } from "../common/words.js";
import { EMPTY, basedOn, isEmpty } from "./draft.js";
import { afterNews, afterRefusal, afterTap } from "./entry.js";
import { clearNote, note } from "./note.js";
import { currentView, gameRoute, onView, showView } from "./view.js";

/** @import { Draft, Request, Tap, TapDetails } from "./types.js" */

const RETRY_MS = 1000;
const MEMORY = `pad ${currentView().id}`;
const PAGE = newKey(); // begins each key, so that the server can tell one screen's taps from another's

/** @type {{ draft: Draft, waiting: Tap[], request: Request | null, tries: number }} */
export const line = { draft: EMPTY, waiting: [], request: null, tries: 0, ...recall(MEMORY) };
/** @type {(() => void)[]} */
const watchers = [];
let working = false;

export const isSending = () => Boolean(line.request || line.waiting.length);

/** @param {() => void} watch */
export function onEntry(watch) {
  watchers.push(watch);
  watch();
}

function changed() {
  remember(MEMORY, isEmpty(line.draft) && !isSending() ? null : line);
  for (const watch of watchers) watch();
}

/** @type {<Kind extends keyof TapDetails>(kind: Kind, details?: TapDetails[Kind]) => void} */
export function tap(kind, details) {
  clearNote();
  line.waiting.push(/** @type {Tap} */ ({ kind, at: Date.now(), key: `${PAGE}.${newKey()}`, ...details }));
  changed();
  workThroughLine();
}

/** @type {(move: string, version?: number) => void} With no `version`, it is for the game as its turn in line finds it. */
export const sendMove = (move, version) => tap("move", { move, version });

export async function workThroughLine() {
  if (working) return;
  working = true;
  try {
    while (isSending()) {
      if (line.request) await deliver(line.request);
      else act(line.waiting.splice(0, 1)[0]);
      changed();
    }
  } finally {
    working = false;
  }
}

/** @param {Tap} next */
function act(next) {
  const outcome = afterTap(line.draft, next, currentView());
  Object.assign(line, { draft: outcome.draft, request: outcome.send ?? null, tries: 0 });
  line.waiting.unshift(...(outcome.again ?? []));
  if (outcome.note) note(outcome.note);
}

/** @param {Request} request */
async function deliver(request) {
  const { move, version, key, sure } = request;
  line.tries += 1;
  changed();
  let view;
  try {
    view = await post(`${gameRoute}/moves`, { move, version, key, sure });
  } catch (error) {
    if (error instanceof Refusal && error.status !== 401) return refused(request, error);
    return new Promise((retry) => setTimeout(retry, RETRY_MS));
  }
  line.request = null;
  if (line.draft.version === version && line.draft.moment === view.moment) line.draft = basedOn(line.draft, view);
  showView(view);
  // A resent move may have counted the first time, and then the reply holds whatever others have played since.
  const now = currentView();
  const movedOn = line.tries > 1 ? now.version > version + move.split(";").length : now.moment !== view.moment;
  if (movedOn && line.waiting.length) note(`${say("The game has gone on meanwhile.")} ${dropWaitingTaps()}`);
}

/** @type {(request: Request, error: Refusal & { reply: { may_give_up?: boolean } }) => void} */
function refused(request, { status, message, reply }) {
  const words = `${message.replace(/([^.!?])$/u, "$1.")} ${dropWaitingTaps()}`.trim();
  const mayGiveUp = Boolean(reply.may_give_up);
  const outcome = afterRefusal(line.draft, request, { status, words, mayGiveUp }, currentView());
  Object.assign(line, { draft: outcome.draft, request: null });
  if (outcome.note) note(outcome.note);
}

/** They were made on the strength of a move that did not go as expected. */
function dropWaitingTaps() {
  const count = line.waiting.splice(0).length;
  return count ? sayCount("Your next tap was not used.", "Your next {count} taps were not used.", count) : "";
}

onView((view) => {
  const draft = afterNews(line.draft, view);
  if (draft === line.draft) return;
  line.draft = draft;
  changed();
});
