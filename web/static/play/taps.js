// Taps wait in line, and each is acted on only once the move before it has been answered. So fast taps mean what
// slow ones do. The line outlives a reload, and a move is resent under the same key until the server answers.

import { recall, remember } from "../common/memory.js";
import { Refusal, newKey, post } from "../common/server.js";
import { EMPTY, diceDue, interpret, isEmpty } from "./entry.js";
import { clearNote, note } from "./note.js";
import { currentView, gameRoute, showView } from "./view.js";

const RETRY_MS = 1000;
const MEMORY = `entry ${currentView().id}`;

export const line = recall(MEMORY, { draft: EMPTY, waiting: [], request: null });

const watchers = [];
let working = false;

export function onEntry(watch) {
  watchers.push(watch);
  watch();
}

function changed() {
  remember(MEMORY, isEmpty(line.draft) && !line.waiting.length && !line.request ? null : line);
  for (const watch of watchers) watch();
}

export function tap(kind, details = {}) {
  clearNote();
  line.waiting.push({ kind, ...details });
  changed();
  workThroughLine();
}

/** With no `version`, the move applies to the game as it stands when its turn in line comes. */
export const sendMove = (move, version) => tap("move", { move, version });

export async function workThroughLine() {
  if (working) return;
  working = true;
  try {
    while (line.request || line.waiting.length) {
      if (line.request) await deliver(line.request);
      else act(line.waiting.shift());
      changed();
    }
  } finally {
    working = false;
  }
}

function act(next) {
  const view = currentView();
  const { draft = line.draft, move, version, entered, note: text } = interpret(next, line.draft, view);
  line.draft = draft;
  if (text) note(text);
  if (move) line.request = { move, version: version ?? view.version, key: newKey(), entered, tries: 0 };
}

async function deliver(request) {
  const { move, version, key } = request;
  request.tries += 1;
  changed();
  let view;
  try {
    view = await post(`${gameRoute}/moves`, { move, version, key });
  } catch (error) {
    if (error instanceof Refusal && error.status !== 401) return refused(request, error);
    return new Promise((retry) => setTimeout(retry, RETRY_MS));
  }
  line.request = null;
  if (line.draft.version === version) line.draft = { ...line.draft, version: view.version, due: diceDue(view) };
  showView(view);
  // A resent move may have counted the first time, and then the reply holds whatever others have played since.
  const ownVersion = request.tries > 1 ? version + move.split(";").length : view.version;
  if (currentView().version > ownVersion && line.waiting.length)
    note(`The game has gone on meanwhile.${dropWaitingTaps()}`);
}

function refused({ entered }, { message, status }) {
  line.request = null;
  const dropped = dropWaitingTaps();
  if (status !== 409) {
    line.draft = entered ?? line.draft;
    return note(`${message.replace(/\.?$/, ".")}${dropped}`);
  }
  const offer = entered && !isEmpty(entered) && { label: "Put my entry back", take: () => tap("restore", { entered }) };
  note(`Someone else moved first, so this was not counted.${dropped}`, offer);
}

/** They were made on the strength of a move that did not go as expected. */
function dropWaitingTaps() {
  const count = line.waiting.splice(0).length;
  return count ? ` Your next ${count === 1 ? "tap was" : `${count} taps were`} not used.` : "";
}
