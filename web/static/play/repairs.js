// The camera's usual slips, each put right in one tap. Undo takes any of them back.

import { button } from "../common/dom.js";
import { sendMove } from "./taps.js";
import { currentView, quoted } from "./view.js";

/** `thrown` needs its `player`. Only the next player is offered; the throw's own dialog has the rest. */
export function quickRepairs(thrown, { onwards = false } = {}) {
  if (thrown?.source !== "camera") return [];
  const names = currentView().players.map(({ name }) => name);
  const name = names[(names.indexOf(thrown.player) + 1) % names.length];
  const giveTo = (verb, label) =>
    name !== thrown.player && button(label, () => sendMove(`${verb} ${thrown.entry} ${quoted(name)}`));
  return [
    button("Not a throw", () => sendMove(`strike ${thrown.entry}`)),
    giveTo("was", `That was ${name}`),
    onwards && giveTo("since", `${name} from here`),
  ].filter(Boolean);
}
