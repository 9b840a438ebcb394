// Where this site is, and its part of localStorage, which all the sites of one host share.

export const TOP = new URL("..", import.meta.url);
const PREFIX = `mindsnake:${TOP.pathname}:`;

export const shelf = {
  read() {
    try {
      const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
      return JSON.stringify(
        Object.fromEntries(ours.map(([key, text]) => [key.slice(PREFIX.length), text])),
      );
    } catch {
      return "{}"; // storage is switched off
    }
  },

  /** @type {(name: string, text: string) => boolean} */
  write(name, text) {
    try {
      localStorage.setItem(PREFIX + name, text);
      return true;
    } catch {
      return false;
    }
  },

  /** @param {string} name */
  remove: (name) => localStorage.removeItem(PREFIX + name),
};
