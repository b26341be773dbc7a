// Keeps the screen from going to sleep.

/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;
let isNeeded = false;

// A browser takes the lock away from a hidden page.
document.addEventListener("visibilitychange", () => keepAwake(isNeeded));

/**
 * Browsers offer this only on a secure page, and may refuse it on a low battery.
 * @param {boolean} needed
 */
export function keepAwake(needed) {
  isNeeded = needed;
  if (needed && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}
