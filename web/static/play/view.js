// @ts-check
// The game as the server last described it. Everything on the page is drawn from this.

import { $ } from "../common/dom.js";

/** @import { View } from "./types.js" */
/** @typedef {(view: View, previous: View | null) => unknown} Watcher */

/** @type {View} */
let view = JSON.parse($("#first-view").textContent);
let heardAt = performance.now();
/** @type {Watcher[]} */
const watchers = [];

export const gameRoute = `/_/games/${view.id}`;
export const table = { game: null, under_way: false }; // kept up to date with the game at the table
export const currentView = () => view;

/** The server's clock, in seconds. A phone's own may be wrong. */
export const serverTime = () => view.now + (performance.now() - heardAt) / 1000;

/** @type {(view: View) => boolean} */
export const isInPlay = ({ status, waits_for: waits }) => status === "playing" && !waits;

/** @param {Watcher} watch Is called now, and after each change. */
export function onView(watch) {
  watchers.push(watch);
  watch(view, null);
}

/** @param {View} next */
export function showView(next) {
  if (next.deleted) return location.assign("/");
  if (next.revision < view.revision) return; // a reply can arrive after newer news on the stream
  const previous = view;
  view = next;
  heardAt = performance.now();
  for (const watch of watchers) watch(view, previous);
}

/** @type {(name: string) => string} A name as it is written in a move. */
export const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
