// Drawing the table, for a player, the host or a spectator. The server gives its words and pictures.

import { createControls } from "./controls.js";
import { $, create, show, write } from "./dom.js";
import { follow } from "./follow.js";

const NAME_IN_THE_HEADER = 18; // Characters.
const NAMES_IN_A_LINE = 28; // Characters. More names than fit are counted, and never cut.

// A player has a key and a seat, the host only a key, and a spectator neither.
export function openTable(game, key, seat) {
  const refresh = follow(game, (screen) => {
    const isMyTurn = Boolean(screen?.to_flip.includes(seat));
    document.body.classList.toggle("your-turn", isMyTurn);
    document.title = isMyTurn ? "▶ Your turn: War" : "War";
    if (!screen) return hideTable();
    drawPictures(screen, seat);
    drawHeader(screen, key, seat);
    drawWords(screen, seat);
    updateControls(screen);
    if ($("#table").hidden) show("#table");
  });
  const updateControls = createControls(game, key, seat, refresh);
}

function hideTable() {
  document.body.prepend($("#trouble"));
  $("#table").hidden = $("#links").hidden = true;
}

function statusOf({ view, leaving }, seat) {
  const { resigned, total, played } = view.seats[seat];
  if (resigned || leaving.includes(seat)) return " (left)";
  return total || played.length || view.outcome ? "" : " (out)";
}

function drawHeader(screen, key, seat) {
  if (seat === null) {
    write("#who", key ? "You are the host" : "You are watching");
  } else {
    // A long name is given as on its tile, where it is shortened so that it still differs.
    const isLong = screen.names[seat].length > NAME_IN_THE_HEADER;
    const name = create("bdi", {}, isLong ? $("#now .mine text").textContent : screen.names[seat]);
    $("#who").replaceChildren("You are ", name, statusOf(screen, seat));
  }
  write("#progress", screen.progress);
  $("#table").dataset.battle = screen.battle;
  $("#table").classList.toggle("over", Boolean(screen.view.outcome));
  $("#table").classList.toggle("war", screen.view.at_war.length > 0);
}

function drawPictures(screen, seat) {
  // `to_svg` has escaped the names.
  $("#now .picture").innerHTML = screen.picture;
  $("#last .picture").innerHTML = screen.last_picture ?? "";
  $("#last").hidden = Boolean(screen.view.outcome) && !screen.last;
  $("#last h2").textContent = screen.last ? "Last battle" : "How to play";
  const tilesOf = (part) => document.querySelectorAll(`${part} .picture > svg > g`);
  for (const part of ["#now", "#last"]) tilesOf(part)[seat]?.classList.add("mine");
  for (const awaited of screen.to_flip) tilesOf("#now")[awaited].classList.add("awaited");
}

function drawWords(screen, seat) {
  const { view, names, last, departures } = screen;
  const previous = screen.previous_result ? `Last game: ${screen.previous_result}` : "";
  const whatToDo = seat === null ? "Each player taps Flip." : "Tap Flip when it lights up.";
  write("#introduction", last ? "" : `${whatToDo} ${screen.introduction}`);
  // Whoever missed the end of the last game learns of it where they look first.
  const story = last ? screen.story : previous;
  write("#previous", last ? previous : "");
  if (view.outcome) {
    write("#result", `${screen.result.join(" ")} ${departures}`.trim());
    write("#story", story);
  } else {
    write("#result", "");
    write("#story", `${story} ${departures}`.trim());
  }
  write("#awaited", view.outcome ? "" : waitingFor(screen, seat));

  const rows = screen.standings.map(({ seat, place, cards }) => {
    const name = create("bdi", {}, names[seat]);
    return create("li", {}, `${place}. `, name, statusOf(screen, seat), create("b", {}, cards));
  });
  $("#standings").replaceChildren(...rows);
  $("#explained").replaceChildren(...screen.explained.map((text) => create("li", {}, text)));
}

function waitingFor({ view, names, to_flip: awaited }, seat) {
  const war = view.at_war.length ? "War! " : "";
  const all = awaited.map((each) => (each === seat ? "you" : names[each])).join(", ");
  if (all.length <= NAMES_IN_A_LINE || awaited.length === 1) return `${war}Waiting for ${all}`;
  // The picture marks who they are.
  if (awaited.includes(seat)) return `${war}Waiting for you and ${awaited.length - 1} more`;
  return `${war}Waiting for ${awaited.length} players`;
}
