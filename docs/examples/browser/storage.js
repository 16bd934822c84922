// Games outlast a reload, by two rules:
//
// 1. A reload gives back the table that this tab showed. The tab keeps that for itself.
// 2. A link opened in a new tab goes on from the furthest battle played, unless Restart was pressed
//    since. All tabs share that: `war` holds the game played last, and `wars` the earlier ones.
//
// Storage may be turned off or damaged; the game then goes on without it.

const MOST_GAMES = 50;

function read(storage, key) {
  try {
    return JSON.parse(self[storage][key]);
  } catch {
    return null;
  }
}

function write(storage, key, value) {
  try {
    self[storage][key] = JSON.stringify(value ?? null);
  } catch {}
}

const readGames = () =>
  [read("localStorage", "war"), read("localStorage", "wars")].flat().filter((game) => game?.link);

function writeGames([latest, ...earlier]) {
  write("localStorage", "wars", earlier.slice(0, MOST_GAMES - 1));
  write("localStorage", "war", latest);
}

const gamesBesides = (link) => readGames().filter((game) => game.link !== link);

function battlesOf(game) {
  try {
    const { rounds, wars } = JSON.parse(game.save);
    return rounds + wars;
  } catch {
    return 0;
  }
}

export const latestLink = () => readGames()[0]?.link;

export const recall = (link) =>
  [read("sessionStorage", "war"), ...readGames()].find((game) => game?.link === link);

export function rememberShown({ link, save, before }) {
  write("sessionStorage", "war", { link, save, before });
}

export function rememberPlayed({ link, save, before }) {
  const played = { link, save, before };
  const stored = readGames().find((game) => game.link === link);
  writeGames([battlesOf(stored) > battlesOf(played) ? stored : played, ...gamesBesides(link)]);
}

export const forget = (link) => writeGames(gamesBesides(link));
