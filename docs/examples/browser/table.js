// Draws the table from views and events. It knows no rule of War.

export const $ = (selector, within = document) => within.querySelector(selector);
export const create = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });
const fromTemplate = (id) => $(id).content.firstElementChild.cloneNode(true);
export const seatName = (seat) => `Player ${seat + 1}`;
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
let sweep;

// A battle's cards stay on the table, and out of the piles, until the next battle. After the last
// battle they are swept up: at once if `hurry`, or else when people have seen them.
export function drawTable(frame, hurry) {
  const { view, table = view, events, result } = frame;
  const taken = events.find((event) => event.type === "captured");
  clearTimeout(sweep);
  if (result && hurry) drawSeats(frame, view);
  else drawSeats(frame, table, taken);
  if (result && !hurry) sweep = setTimeout(() => drawSeats(frame, view), 2500);

  const war = ["", "War!", "Double war!", "Triple war!"][view.depth] ?? `War ×${view.depth}!`;
  $("#banner").textContent = result || war || taken?.text || (view.rounds ? "Play on" : "Ready");
  $("#banner").className = result ? "over" : war ? "war" : "";
  $("#score").textContent = `${count(view.rounds, "round")}, ${count(view.wars, "war")}`;
  $("#aside").textContent = frame.aside ? `${count(frame.aside, "card")} set aside` : "";
  $("#story").replaceChildren(...events.map((event) => drawSentence(event, taken, result)));
}

function drawSeats({ view, events, scores, onePass }, table, taken) {
  const seats = table.seats.map((piles, seat) => {
    const element = fromTemplate("#seat");
    const { total, captured, played } = piles;
    $("h2", element).textContent = seatName(seat);
    $(".total", element).textContent = onePass ? `${captured} won` : count(total, "card");
    for (const pile of ["draw", "captured"]) {
      $(`.${pile}`, element).textContent = $(`.${pile}`, element).dataset.count = piles[pile];
    }
    const laid = events.filter((event) => event.seat === seat).reduce((n, e) => n + laidBy(e), 0);
    $(".fan", element).style.setProperty("--cards", played.length);
    $(".fan", element).append(
      ...played.map((card, i) =>
        drawCard(card, taken?.stacks[seat][i], i, i - played.length + laid),
      ),
    );
    if (played.length) $(".worth", element).textContent = scores?.[seat] ?? "";
    if (taken?.seat === seat) $(".gain", element).textContent = `+${taken.stacks.flat().length}`;
    element.classList.toggle("winning", (taken?.seat ?? view.outcome?.winner) === seat);
    element.classList.toggle("fighting", view.at_war.includes(seat));
    element.classList.toggle("out", !total && !played.length);
    return element;
  });
  $("#seats").replaceChildren(...seats);
  $("#seats").dataset.seats = seats.length;
  $(".winning, .fighting")?.scrollIntoView({ block: "nearest" });
}

// How many cards an event puts on the table.
function laidBy(event) {
  if (event.type === "forfeited") return event.from_draw + event.from_captured;
  return { revealed: 1, placed_face_down: event.count }[event.type] ?? 0;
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

// What the cards and the banner already show is told to screen readers alone.
function drawSentence(event, taken, result) {
  const shown = ["revealed", "placed_face_down", "game_over"].includes(event.type);
  return create("span", `${event.text} `, shown || (event === taken && !result) ? "unseen" : "");
}

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
