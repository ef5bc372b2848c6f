// Taps wait in line, and each is acted on only once the move before it has been answered. So fast taps mean what
// slow ones do. The line outlives a reload, and a move is resent under the same key until the server answers.
import { recall, remember } from "../common/memory.js";
import { Refusal, newKey, post } from "../common/server.js";
import { EMPTY, basedOn, interpret, isEmpty, playsTheTurn } from "./entry.js";
import { clearNote, note } from "./note.js";
import { currentView, gameRoute, onView, showView } from "./view.js";

const RETRY_MS = 1000;
const UNLIKELY = 428;
const MEMORY = `entry ${currentView().id}`;

/** `parked` are the taps made while the camera's question was open, with the turn that was shown then. */
export const line = { draft: EMPTY, waiting: [], request: null, parked: null, ...recall(MEMORY) };
const watchers = [];
const outcomes = new Map(); // by key, for whoever waits to hear how a move went
let working = false;

export function onEntry(watch) {
  watchers.push(watch);
  watch();
}

function changed() {
  const isIdle = isEmpty(line.draft) && !line.waiting.length && !line.request && !line.parked;
  remember(MEMORY, isIdle ? null : line);
  for (const watch of watchers) watch();
}

export function tap(kind, details = {}) {
  clearNote();
  line.waiting.push({ kind, at: Date.now(), ...details });
  changed();
  workThroughLine();
}

/** With no `version`, the move applies to the game as it stands when its turn in line comes. */
export const sendMove = (move, version) => tap("move", { move, version });

/** Gives the game as the move left it, or throws the refusal, which the caller must then show. */
export function attemptMove(move, version) {
  const key = newKey();
  return new Promise((resolve, reject) => {
    outcomes.set(key, { resolve, reject });
    tap("move", { move, version, key });
  });
}

export function dropParkedTaps() {
  line.parked = null;
  changed();
}

export async function workThroughLine() {
  if (working) return;
  working = true;
  try {
    while (line.request || line.waiting.length || unpark()) {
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
  if (view.question && playsTheTurn(next)) {
    line.parked ??= { moment: view.moment, couldBank: Boolean(view.bank), taps: [] };
    return line.parked.taps.push({ ...next, shown: null });
  }
  const { draft, move, version, key, again = [], note: text, ...details } = interpret(next, line.draft, view);
  line.draft = draft ?? line.draft;
  line.waiting.unshift(...again);
  if (text) note(text);
  if (move) line.request = { move, version: version ?? view.version, key: key ?? newKey(), ...details, tries: 0 };
}

/** Once the question is answered, its taps count for the player who was named, and for nobody else. */
function unpark() {
  const view = currentView();
  if (!line.parked || view.question) return false;
  const { moment, couldBank, taps } = line.parked;
  // With nothing to bank, Bank was for a throw that the answer has now given back.
  const stillMeant = moment === view.moment || (!couldBank && taps[0].kind === "bank");
  if (stillMeant) line.waiting.push(...taps);
  else note(`That turn is over now, so your ${taps.length === 1 ? "tap was" : "taps were"} not used.`);
  dropParkedTaps();
  return stillMeant;
}

async function deliver(request) {
  const { move, version, key, sure } = request;
  request.tries += 1;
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
  outcomes.get(key)?.resolve(view);
  outcomes.delete(key);
  // A resent move may have counted the first time, and then the reply holds whatever others have played since.
  const movedOn =
    request.tries > 1 ? currentView().version > version + move.split(";").length : currentView().moment !== view.moment;
  if (movedOn && line.waiting.length) note(`The game has gone on meanwhile.${dropWaitingTaps()}`);
}

function refused({ key, entered, otherwise }, error) {
  line.request = null;
  const dropped = dropWaitingTaps();
  const words = `${error.message.replace(/\.?$/, ".")}${dropped}`;
  if (outcomes.has(key)) {
    outcomes.get(key).reject(error);
    outcomes.delete(key);
  } else if (error.status === UNLIKELY && entered) {
    line.draft = { ...entered, asking: { about: "total", words } };
  } else if (error.reply.may_give_up && (entered?.total || entered?.dice.length)) {
    line.draft = { ...entered, asking: { about: "bank", words } };
  } else if (error.status === 409) {
    const isWorthKeeping = entered && (entered.dice.length || entered.total);
    note(words, isWorthKeeping && { label: "Put my entry back", take: () => tap("restore", { entered }) });
  } else {
    line.draft = otherwise ?? (entered ? { ...entered, asking: null } : line.draft);
    if (!otherwise) note(words);
  }
}

/** They were made on the strength of a move that did not go as expected. */
function dropWaitingTaps() {
  const count = line.waiting.splice(0).length;
  return count ? ` Your next ${count === 1 ? "tap was" : `${count} taps were`} not used.` : "";
}

onView((view, previous) => {
  // When time ran out, the table made the entry itself.
  if (view.keys.includes(line.draft.key)) {
    line.draft = EMPTY;
    changed();
  }
  if (previous && line.parked) queueMicrotask(workThroughLine);
});
