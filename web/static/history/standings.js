// @ts-check
// Keeps the standings up to date as games end, without disturbing the choices under them.

import { get } from "../common/server.js";

const WAIT_MS = 3000;
const live = /** @type {HTMLElement} */ (document.getElementById("live"));

async function refresh() {
  if (document.hidden || (await get("/_/history/stamp")).stamp === live.dataset.stamp) return;
  const page = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("live");
  if (!fresh) return;
  live.dataset.stamp = fresh.dataset.stamp;
  if (fresh.innerHTML === live.innerHTML) return;
  live.replaceChildren(...fresh.childNodes);
}

async function keepUp() {
  await refresh().catch(() => {}); // out of reach for now: the next look tries again
  setTimeout(keepUp, WAIT_MS);
}

setTimeout(keepUp, WAIT_MS);
