// Keeping the screen on while nobody touches it.

let lock = null;
let wanted = false;
let failed = false;
let tell = () => {};

function nowFailing(fails) {
  if (failed !== fails) tell(fails);
  failed = fails;
}

async function update() {
  if (wanted && !lock && !document.hidden) {
    try {
      lock = navigator.wakeLock.request("screen"); // missing on plain HTTP, except on this machine itself
      (await lock).addEventListener("release", () => (lock = null));
      nowFailing(false);
    } catch {
      lock = null;
      nowFailing(true);
    }
  } else if (!wanted && lock) {
    lock.then((held) => held.release()).catch(() => {});
  }
}

// Browsers drop the lock whenever the page is hidden, and Safari grants it only after a tap.
document.addEventListener("visibilitychange", update);
document.addEventListener("click", update);

/** `onChange(fails)` hears when it starts or stops failing. */
export function stayAwake(want, onChange = () => {}) {
  tell = onChange;
  if (want === wanted) return;
  wanted = want;
  failed = false;
  update();
}
