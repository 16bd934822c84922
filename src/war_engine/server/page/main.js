// Opens what the link asks for: #game=ID to watch, with &key=KEY to play, and nothing to deal.

import { $, create } from "./dom.js";
import { showLinks } from "./links.js";
import { openLobby } from "./lobby.js";
import { insist } from "./network.js";
import { openTable } from "./table.js";

const isWord = (text) => /^[\w-]{1,64}$/.test(text);

function refuse(cause) {
  const again = create("a", { href: "./" }, "deal a new game");
  const advice = `This link does not work: ${cause}. Ask the host for yours, or `;
  $("#trouble").replaceChildren(advice, again, ".");
}

async function start() {
  // On its way, a link's # may have become a ?, or %23 after something that an app added.
  const query = location.search.replace(/%26/g, "&").replace(/%3D/gi, "=");
  const lost = query.match(/(\?|&|%23)(game=.*)/);
  if (lost && !location.hash) return location.replace(`./#${lost[2]}`);
  if (!location.hash) return openLobby();

  // A host's link from release 0.5.0 also has `keys`, which the server can now tell us.
  const parts = new URLSearchParams(location.hash.slice(1));
  const { game, key, keys: _, ...others } = Object.fromEntries(parts);
  const isWhole = game && isWord(game) && isWord(key ?? "none") && !Object.keys(others).length;
  if (!isWhole) return refuse("part of it is missing or changed");

  const table = await insist(`games/${game}`);
  if (table.data.error) return refuse(table.data.error);
  if (!key) return openTable(`games/${game}`, null, null);
  const visit = await insist(`games/${game}/visits`, [], key);
  if (visit.data.error) return refuse(visit.data.error);
  // The links stand above the table, so they come first, or they would push it down.
  if (visit.data.seat === null) await showLinks(game, key, table.data);
  openTable(`games/${game}`, key, visit.data.seat);
}

addEventListener("hashchange", () => location.reload());
start();
