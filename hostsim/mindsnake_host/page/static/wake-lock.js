// Keeps the screen on for a player who steers without touching it. A dark screen hides the page.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */ let lock;
let isWanted = false;

// The browser lets go of the lock whenever the page is hidden. A battery saver may refuse it, and
// WebKit grants the first one only just after a tap. So each tap asks again, unless it is held.
async function ask() {
  const before = lock;
  const sentinel = before && (await before);
  if (!isWanted || document.hidden || lock !== before || (sentinel && !sentinel.released)) return;
  lock = navigator.wakeLock?.request("screen").catch(() => undefined);
}

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  if (wanted) return void ask();
  lock?.then((sentinel) => sentinel?.release());
  lock = undefined;
}

document.addEventListener("visibilitychange", ask);
addEventListener("pointerup", ask, true);
