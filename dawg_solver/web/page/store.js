// What the page remembers, in the browser. Each tile set and layout has its own.

let prefix = "";

/** Says "full" when something could not be kept. */
export const storage = new EventTarget();

export function openStore({ tiles, layout }) {
  prefix = `dawg-solver/${tiles.name}/${layout.name}/`;
}

function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(prefix + key));
  } catch {
    return null;
  }
}

function write(area, key, value) {
  try {
    window[area].setItem(prefix + key, JSON.stringify(value));
  } catch {
    storage.dispatchEvent(new Event("full"));
  }
}

/** What this tab was at. A new tab starts from the one that was used last. */
export const recall = (key) => read("sessionStorage", key) ?? read("localStorage", key);

export function remember(key, value) {
  write("sessionStorage", key, value);
  write("localStorage", key, value);
}

// Games belong to all tabs, and each has its own key, so that no tab writes over another's.
export const savedGame = (id) => read("localStorage", `game/${id}`);
export const saveGame = (game) => write("localStorage", `game/${game.id}`, game);
export const forgetGame = (id) => localStorage.removeItem(`${prefix}game/${id}`);

/** The newest first. */
export function savedGames() {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => key.split(`${prefix}game/`).slice(1));
    return ids.map(savedGame).filter(Boolean).sort((a, b) => b.id - a.id);
  } catch {
    return [];
  }
}

export function whenGameChangesElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(`${prefix}game/`) && listener());
}
