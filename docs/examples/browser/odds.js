// The odds bar. It has a worker of its own, so that a battle never waits for it.

import { startEngine } from "./engine.js";
import { $, create, seatName } from "./table.js";

const engine = startEngine();
const GAMES = 400;
let latest;
let queue = Promise.resolve();

export function estimateOdds(frame) {
  if (frame.link !== latest?.link) draw([], "Estimating…"); // Another game's odds must not stay.
  latest = frame;
  const { outcome, seats } = frame.view;
  if (outcome) return draw([...seats.keys(), null].map((seat) => +(seat === outcome.winner)));
  $("#odds").classList.add("stale");
  queue = queue
    .then(() => sharpen(frame))
    .catch((error) => frame === latest && draw([], error.message));
}

// Plays batches of about a tenth of a second, until there are enough or the game moves on.
async function sharpen(frame) {
  let [totals, spent] = [[], 0];
  for (let played = 0, games = 1; played < GAMES && frame === latest;) {
    const start = performance.now();
    const chances = await engine("odds", frame.save, games, played);
    const took = performance.now() - start;
    totals = chances.map((chance, seat) => (totals[seat] ?? 0) + chance * games);
    [played, spent] = [played + games, spent + took];
    games = took < 100 ? 2 * games : Math.ceil(games / 2);
    // A handful of games would make the bar jump about, but is better than a long wait.
    if (frame !== latest || (played < 30 && spent < 3000)) continue;
    const note = played < 30 ? " (rough)" : "";
    draw(
      totals.map((total) => total / played),
      note,
    );
  }
}

// There is a chance for each seat, and then the chance that nobody wins.
function draw(chances, note = "") {
  const percent = (chance) => `${Math.round(100 * chance)}%`;
  const [wins, nobody = 0] = [chances.slice(0, -1), chances.at(-1)];
  const nobodyWins = nobody >= 0.005 ? `Nobody wins: ${percent(nobody)}` : "";
  const words = [...wins.map((chance, seat) => `${seatName(seat)} ${percent(chance)}`), nobodyWins];
  $("#chances").textContent = chances.length ? `${nobodyWins || "Chance to win"}${note}` : note;
  $("#odds").classList.remove("stale");
  $("#odds").ariaLabel = `Chance to win: ${words.filter(Boolean).join(", ") || note}`;
  if (!chances.length) $("#odds").replaceChildren();
  chances.forEach((chance, seat) => {
    const part = $("#odds").children[seat] ?? $("#odds").appendChild(create("i"));
    part.style.width = `${100 * chance}%`;
    part.textContent = chance >= 0.1 ? percent(chance) : "";
  });
}
