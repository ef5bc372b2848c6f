// @ts-check
// What the dice or points on the pad would bank, as the server scores them.

import { post } from "../common/server.js";
import { currentView, gameRoute } from "./view.js";

/** @import { Draft, Preview } from "./types.js" */

/** @type {Map<string, number | null | undefined>} */
const known = new Map();
let knownAt = 0;

/**
 * The points, null if the move is not allowed, or undefined until the server has said; then `onKnown` is called.
 * @type {(move: string, draft: Draft, onKnown: () => void) => number | null | undefined}
 */
export function wouldBank(move, { version, player }, onKnown) {
  if (knownAt !== currentView().version) known.clear();
  knownAt = currentView().version;
  const asked = `${knownAt} ${version} ${move}`;
  const gained = (/** @type {Preview} */ { players }) =>
    players.filter(({ name }) => name === player).map(({ before, after }) => after - before)[0];
  if (!known.has(asked)) {
    known.set(asked, undefined);
    post(`${gameRoute}/preview`, { move, version })
      .then(gained, () => null)
      .then((points) => {
        known.set(asked, points);
        onKnown();
      });
  }
  return known.get(asked);
}
