// Corrections that are made at once, with Undo in place of a preview.
import { button } from "../common/dom.js";
import { explain } from "../common/server.js";
import { note } from "./note.js";
import { attemptMove, sendMove } from "./taps.js";
import { currentView, quoted } from "./view.js";

/** Says what it did. Throws the refusal, if there is one. */
export async function correct(move, version) {
  const view = await attemptMove(move, version);
  const words = view.events.filter(({ kind }) => kind !== "next").map(({ text }) => text);
  note(words.join(" ") || "Corrected.", { label: "Undo", take: () => sendMove("undo", view.version) });
}

export const correctNow = (move, version) => correct(move, version).catch((error) => note(explain(error)));

/** The camera's usual slips. `thrown` needs its `player`. Only the next player is offered: its dialog has the rest. */
export function quickRepairs(thrown, { onwards = false } = {}) {
  if (thrown?.source !== "camera") return [];
  const names = currentView().players.map(({ name }) => name);
  const name = names[(names.indexOf(thrown.player) + 1) % names.length];
  const repair = (label, move) => button(label, () => correctNow(move), { class: "repair" });
  const giveTo = (verb, label) => name !== thrown.player && repair(label, `${verb} ${thrown.entry} ${quoted(name)}`);
  return [
    repair("Not a throw", `strike ${thrown.entry}`),
    giveTo("give", `That was ${name}`),
    onwards && giveTo("since", `${name} from here`),
  ].filter(Boolean);
}
