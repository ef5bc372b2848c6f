// Talking to the server.

import { say } from "./words.js";

const PATIENCE_MS = 8000;
const SILENCE_MS = 12000; // the server pings every five seconds
const RETRY_MS = 1000;
export const STALE = 409; // the game has moved on since the page saw it

/** The server answered, and said no. Any other error means that it could not be reached. */
export class Refusal extends Error {
  constructor(message, status, reply = {}) {
    super(message);
    this.status = status;
    this.reply = reply;
  }
}

export const explain = (error) =>
  error instanceof Refusal ? error.message : say("The table cannot be reached. Check the Wi-Fi.");

async function ask(path, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { ...options, signal: giveUp.signal });
    if (response.status === 401) location.assign(`/join?next=${encodeURIComponent(location.pathname)}`);
    const reply = await response.json();
    if (!response.ok) throw new Refusal(reply.error, response.status, reply);
    return reply;
  } finally {
    clearTimeout(timer);
  }
}

export const get = (path) => ask(path);
export const post = (path, body = {}) =>
  ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** crypto.randomUUID is missing on plain HTTP, which is how phones connect. */
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

/**
 * Follow a stream for as long as the page is shown. `handlers` maps event names to functions, and
 * `onLink(up)` hears whether the table is in reach. Returns a function that reconnects.
 */
export function follow(url, handlers, onLink = () => {}) {
  let source, timer;
  let fruitless = 0; // tries since anything was last heard

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  function openIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(open, ms);
  }

  function open() {
    close();
    // Browsers allow six connections to a server, so tabs in the background give theirs up.
    if (document.hidden) return;
    if (fruitless++ > 0) onLink(false);
    source = new EventSource(typeof url === "function" ? url() : url);
    openIn(SILENCE_MS); // after sleep a stream can be dead and look open
    for (const [name, handle] of Object.entries({ ping() {}, ...handlers })) {
      source.addEventListener(name, (event) => {
        openIn(SILENCE_MS);
        fruitless = 0;
        onLink(true);
        handle(JSON.parse(event.data));
      });
    }
    source.onerror = () => {
      close();
      openIn(RETRY_MS);
      // A stream hides why it failed. A plain request tells an outage from a changed table code.
      get("/_/invitation").catch(() => onLink(false));
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("pagehide", close);
  open();
  return open;
}
