// Draws the table from views and events. It knows no rule of War.

export const $ = (selector, within = document) => within.querySelector(selector);
export const create = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });
const fromTemplate = (id) => $(id).content.firstElementChild.cloneNode(true);
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export function drawTable({ view, events, result, before = view }) {
  const taken = events.find((event) => event.type === "captured");
  const seats = view.seats.map((piles, seat) => {
    const element = fromTemplate("#seat");
    $("h2", element).textContent = `Player ${seat + 1}`;
    $(".total", element).textContent = count(piles.total, "card");
    for (const pile of ["draw", "captured"]) {
      $(`.${pile}`, element).textContent = $(`.${pile}`, element).dataset.count = piles[pile];
    }
    const old = before.seats[seat].played;
    const stack = [...old, ...events.filter((event) => event.seat === seat).flatMap(laidBy)];
    $(".fan", element).style.setProperty("--cards", stack.length);
    $(".fan", element).append(
      ...stack.map((card, i) => drawCard(card, taken?.stacks[seat][i], i, i - old.length)),
    );
    if (taken?.seat === seat) $(".gain", element).textContent = `+${taken.stacks.flat().length}`;
    element.classList.toggle(
      "winning",
      (view.outcome ? view.outcome.winner : taken?.seat) === seat,
    );
    element.classList.toggle("fighting", view.at_war.includes(seat));
    element.classList.toggle("out", !piles.total && !stack.length);
    return element;
  });
  $("#seats").replaceChildren(...seats);
  $("#seats").classList.toggle("crowded", seats.length > 2);

  const war = ["", "War!", "Double war!", "Triple war!"][view.depth] ?? `War ×${view.depth}!`;
  $("#banner").textContent = result || war || (view.rounds ? `Round ${view.rounds}` : "Ready");
  $("#banner").className = result ? "over" : war ? "war" : "";
  $("#score").textContent = `${count(view.rounds, "round")}, ${count(view.wars, "war")}`;
  $("#story").replaceChildren(...events.map(drawSentence));
}

export function drawOdds(chances) {
  const percents = chances.map((chance) => `${Math.round(100 * chance)}%`);
  const words = percents.map((percent, seat) => `Player ${seat + 1} ${percent}`).join(", ");
  $("#odds").classList.remove("stale");
  $("#odds").setAttribute("aria-label", `Chance to win: ${words}`);
  [...$("#odds").children].forEach((part, seat) => {
    part.style.width = `${100 * (chances[seat] ?? 0)}%`;
    part.textContent = chances[seat] >= 0.1 ? percents[seat] : "";
  });
}

// The cards that an event puts on the table, with null for a face-down one.
function laidBy(event) {
  if (event.type === "revealed") return [event.card];
  if (event.type === "placed_face_down") return Array(event.count).fill(null);
  if (event.type === "forfeited") return Array(event.from_draw + event.from_captured).fill(null);
  return [];
}

// `prize` is what the card turns out to be once it is taken; `turn` is negative for an old card.
function drawCard(card, prize, index, turn) {
  const element = fromTemplate("#card");
  const [, rank, suit] = (card ?? prize ?? "").match(/^(.*?)([CDHS]?)$/);
  $(".rank", element).textContent = rank === "JOKER" ? "★" : rank;
  for (const pip of element.querySelectorAll(".suit")) pip.textContent = SUITS[suit] ?? "★";
  element.classList.add(card ? "up" : prize ? "prize" : "down", turn < 0 ? "old" : "new");
  element.classList.toggle("red", suit === "D" || suit === "H");
  element.style.setProperty("--index", index);
  element.style.setProperty("--turn", Math.min(turn, 4));
  return element;
}

// What the cards already show is told to screen readers alone.
function drawSentence({ type, text }) {
  const plain = ["revealed", "placed_face_down", "game_over"].includes(type);
  return create("span", `${text} `, plain ? "unseen" : "");
}

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
