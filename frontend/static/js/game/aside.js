// What travels on the game's socket for another part of the page, such as the race's track.

/** @type {Map<string, any>} The newest of each type, until that part has loaded. */
const unheard = new Map();

export const aside = {
  /** @type {(message: object) => boolean} */
  send: () => false,

  /** @param {{ type: string }} message */
  hear(message) {
    unheard.set(message.type, message);
  },

  /** @param {(message: any) => void} listener */
  listen(listener) {
    aside.hear = listener;
    for (const message of unheard.values()) listener(message);
  },
};
