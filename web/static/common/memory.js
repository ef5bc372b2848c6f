// What this device remembers. With storage blocked, as in some private modes, it simply forgets on reload.

export function recall(name, otherwise = null) {
  try {
    return JSON.parse(localStorage.getItem(`farklecam ${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`farklecam ${name}`);
    else localStorage.setItem(`farklecam ${name}`, JSON.stringify(value));
  } catch {}
}
