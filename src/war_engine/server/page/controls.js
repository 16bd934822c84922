// The table's buttons. People tap fast and without looking, so each button is made once, has a place
// that no other ever takes, and only turns on or off.

import { $, create, createButton, recall, remember, warn } from "./dom.js";
import { insist, pause } from "./network.js";

const DOUBLE_TAP = 500; // Milliseconds in which a second tap is taken for part of the first.

// Gives a function to call with each new screen.
export function createControls(game, key, seat, refresh) {
  const controls = [];
  const busy = new Set(); // The ids of the buttons whose last move is not yet settled.
  // Moves by their button's id. Each is kept until it is answered, so even a reload does not lose it.
  const storageKey = `moves ${key}`;
  const unanswered = recall("sessionStorage", storageKey) ?? {};
  let screen;

  const isAwaited = (each) => screen.to_flip.includes(each);
  const goesOn = () => !screen.view.outcome;
  function isIn(each) {
    const { total, played } = screen.view.seats[each];
    return goesOn() && total + played.length > 0 && !screen.leaving.includes(each);
  }

  // `isOn` says when the button works. A `question` is asked before the move is sent.
  function add(button, { route, seat, isOn, question }) {
    const works = () => isOn() && !busy.has(button.id);
    button.hidden = false;
    button.onclick = () => {
      const body = { seat, battle: screen.battle }; // A move names the battle on the screen.
      if (works() && (!question || confirm(question))) send(button.id, route, body);
    };
    controls.push({ button, works });
  }

  async function send(id, route, body) {
    unanswered[id] = [route, body];
    remember("sessionStorage", storageKey, unanswered);
    busy.add(id);
    update();
    const settled = pause(DOUBLE_TAP);
    const { status, data } = await insist(`${game}/${route}`, body, key);
    delete unanswered[id];
    remember("sessionStorage", storageKey, unanswered);
    await Promise.all([refresh(), settled]);
    // A 409 means that the move was made already, or is too late. The table shows which.
    if (![200, 409].includes(status)) warn(`Sorry: ${data.error}.`);
    busy.delete(id);
    update();
  }

  function addForAPlayer() {
    add($("#flip"), { route: "flips", seat, isOn: () => isAwaited(seat) });
    const question = "Resign, and leave this game?";
    add($("#resign"), { route: "resignations", seat, isOn: () => isIn(seat), question });
  }

  function addForTheHost() {
    add($("#flip-all"), { route: "steps", isOn: goesOn });
    const question = "End the game now? Whoever has most cards wins.";
    add($("#end"), { route: "stops", isOn: goesOn, question });
    screen.names.forEach((name, seat) => {
      const flip = create("button", { id: `flip-${seat}` }, "Flip for ", create("bdi", {}, name));
      add(flip, { route: "flips", seat, isOn: () => isAwaited(seat) });
      const remove = createButton("Remove", `Remove ${name}`);
      remove.id = `remove-${seat}`;
      const question = `Remove ${name} from this game?`;
      add(remove, { route: "resignations", seat, isOn: () => isIn(seat), question });
      $("#seats").append(flip, remove);
    });
  }

  function update() {
    if (!screen) return;
    for (const { button, works } of controls) button.setAttribute("aria-disabled", !works());
    $("#rematch").hidden = goesOn();
  }

  if (!key) return () => {};
  for (const [id, [route, body]] of Object.entries(unanswered)) send(id, route, body);
  return (newer) => {
    screen = newer;
    if (!controls.length) {
      add($("#rematch"), { route: "rematches", isOn: () => !goesOn() });
      if (seat === null) addForTheHost();
      else addForAPlayer();
    }
    update();
  };
}
