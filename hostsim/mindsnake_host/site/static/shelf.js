// Where this site is, and its parts of localStorage, which all the sites of one host share.

export const TOP = new URL("..", import.meta.url);

/** @param {string} prefix */
const shelfAt = (prefix) => ({
  read() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return JSON.stringify(
        Object.fromEntries(keys.map((key) => [key.slice(prefix.length), localStorage[key]])),
      );
    } catch {
      return "{}"; // storage is switched off
    }
  },

  /** @type {(name: string, text: string) => boolean} */
  write(name, text) {
    try {
      localStorage.setItem(prefix + name, text);
      return true;
    } catch {
      return false;
    }
  },

  /** @param {string} name */
  remove(name) {
    try {
      localStorage.removeItem(prefix + name);
    } catch {
      // Storage is switched off, so there is nothing to remove.
    }
  },
});

export const shelf = shelfAt(`mindsnake:${TOP.pathname}:`);
// The races lie apart, since the settings and records are read at every meal.
export const racesShelf = shelfAt(`mindsnake-races:${TOP.pathname}:`);
