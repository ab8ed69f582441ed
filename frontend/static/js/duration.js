// Times as a clock shows them.

/** 4:07, or 1:02:33 from an hour on. @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.floor(Math.max(milliseconds, 0) / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`}:${pad(seconds)}`;
}
