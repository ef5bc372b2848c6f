// Keeping the screen on while nobody touches it.

let lock = null;
let wanted = false;
let tellFailure = () => {};

async function update() {
  if (wanted && !lock && !document.hidden) {
    try {
      lock = navigator.wakeLock.request("screen"); // missing on plain HTTP, except on this machine itself
      (await lock).addEventListener("release", () => (lock = null));
    } catch {
      lock = null;
      tellFailure();
    }
  } else if (!wanted && lock) {
    lock.then((held) => held.release()).catch(() => {});
  }
}

// Browsers drop the lock whenever the page is hidden.
document.addEventListener("visibilitychange", update);

export function stayAwake(want, onFailure = () => {}) {
  tellFailure = onFailure;
  if (want === wanted) return;
  wanted = want;
  update();
}
