// The game as the server last described it. Everything on the page is drawn from this.

import { $ } from "../common/dom.js";

let view = JSON.parse($("#first-view").textContent);
const watchers = [];

export const gameRoute = `/_/games/${view.id}`;
export const table = { game: null, under_way: false }; // kept up to date with the game at the table
export const currentView = () => view;

/** Calls `watch(view, previous)` now, and after each change. */
export function onView(watch) {
  watchers.push(watch);
  watch(view, null);
}

export function showView(next) {
  if (next.deleted) return location.assign("/");
  if (next.revision < view.revision) return; // a reply can arrive after newer news on the stream
  const previous = view;
  view = next;
  for (const watch of watchers) watch(view, previous);
}

/** A name as it is written in a move. */
export const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
