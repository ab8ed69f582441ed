// Keeps the screen on while someone watches or waits, and so does not touch it.

let wanted = false;
/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);

/** Call it as often as you like. Browsers allow it only over HTTPS. @param {boolean} on */
export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  renew();
}

function renew() {
  lock = lock
    .then(async (held) => {
      await held?.release();
      return wanted && !document.hidden ? navigator.wakeLock?.request("screen") : null;
    })
    .catch(() => null); // refused, as it is on a low battery
}

// The browser takes the lock away from a hidden page.
document.addEventListener("visibilitychange", renew);
