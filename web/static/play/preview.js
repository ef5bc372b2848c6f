// What the dice or total on the pad would bank, as the server scores them.
import { post } from "../common/server.js";
import { currentView, gameRoute } from "./view.js";

const known = new Map();
let knownAt = null;

/** The points, null if the move is not allowed, or undefined until the server has said; then `onKnown` is called. */
export function wouldBank(move, { version, player }, onKnown) {
  if (knownAt !== currentView().version) known.clear();
  knownAt = currentView().version;
  const asked = `${knownAt} ${version} ${move}`;
  if (!known.has(asked)) {
    known.set(asked, undefined);
    post(`${gameRoute}/preview`, { move, version })
      .then(({ players }) => players.find(({ name }) => name === player))
      .then(({ before, after }) => after - before)
      .catch(() => null)
      .then((points) => {
        known.set(asked, points);
        onKnown();
      });
  }
  return known.get(asked);
}
