// The odds bar. It has a worker of its own, so that a battle never waits for it.

import { startEngine } from "./engine.js";
import { $, drawOdds } from "./table.js";

const engine = startEngine();
const GAMES = 400;
let latest;
let queue = Promise.resolve();

export function estimateOdds(save) {
  latest = save;
  $("#odds").classList.add("stale");
  queue = queue.then(() => sharpen(save)).catch((error) => ($("#odds").title = error.message));
}

// Plays batches of about a tenth of a second, until there are enough or the game moves on.
async function sharpen(save) {
  let wins = [];
  for (let played = 0, games = 2; played < GAMES && save === latest;) {
    const start = performance.now();
    const chances = await engine("odds", save, games, played);
    const quick = performance.now() - start < 100;
    wins = chances.map((chance, seat) => (wins[seat] ?? 0) + chance * games);
    played += games;
    games = quick ? 2 * games : Math.ceil(games / 2);
    // A handful of games would only make the bar jump about.
    if (played >= 30 && save === latest) drawOdds(wins.map((won) => won / played));
  }
}
