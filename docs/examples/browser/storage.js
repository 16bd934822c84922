// Games outlast a reload. Each link has a slot of its own, and `war` holds the latest game.
// Storage may be turned off or damaged; the game then goes on without it.

const SLOTS = 50;

function read(storage, key) {
  try {
    return JSON.parse(self[storage][key]);
  } catch {
    return null;
  }
}

export const latestLink = () => read("localStorage", "war")?.link;

// Newest first. This tab's own game comes before any other tab's game of the same link.
const games = () =>
  [read("localStorage", "war"), read("localStorage", "wars")].flat().filter((game) => game?.link);

export const recall = (link) =>
  [read("sessionStorage", "war"), ...games()].find((game) => game?.link === link);

// A game in which nothing was played takes no slot, since its link deals it again. If it was
// restarted or undone to its deal, what was stored of it goes.
export function remember({ link, save, before, view }) {
  try {
    const others = new Map(
      games()
        .reverse()
        .map((game) => [game.link, game]),
    );
    others.delete(link);
    localStorage.wars = JSON.stringify([...others.values()].reverse().slice(0, SLOTS));
    for (const storage of ["localStorage", "sessionStorage"]) {
      if (view.rounds) self[storage].war = JSON.stringify({ link, save, before });
      else if (read(storage, "war")?.link === link) delete self[storage].war;
    }
  } catch {}
}
