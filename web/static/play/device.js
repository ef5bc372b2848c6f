// @ts-check
// What this device is: the table screen or a phone, and whose seat it belongs to.

import { $ } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { currentView, onView } from "./view.js";

export const isTableScreen = () => matchMedia($("#table-screen").media).matches;

/** @type {string | null} A person, not a seat number, so that it holds in a rematch. */
let owner = recall("owner");

/** The player this device belongs to, or nothing if it scores for everyone. */
export const ownPlayer = () => currentView().players.find((player) => player.person === owner);

/** @param {string | null} person */
export function belongTo(person) {
  owner = person;
  remember("owner", person);
  document.dispatchEvent(new Event("farkle:seat"));
}

// Renaming a seat gives it to another person, and its phone goes with it.
onView((view, previous) => {
  const seat = previous?.players.find((player) => player.person === owner)?.seat;
  const now = view.players.find((player) => player.seat === seat);
  if (now && now.person !== owner) belongTo(now.person);
});
