// The front page: dealing a game, and the list of those that this browser has dealt.

import { $, create, createButton, recall, remember, show, warn } from "./dom.js";
import { linkTo } from "./links.js";
import { addressOf, insist, request } from "./network.js";

const hosted = () => recall("localStorage", "hosted") ?? [];

export async function openLobby() {
  const { data: presets } = await insist("presets");
  const form = $("form");
  const options = Object.keys(presets).map((name) => new Option(name.replace(/_/g, " "), name));
  form.preset.append(...options);
  form.preset.onchange = () => ($("#about").textContent = presets[form.preset.value]);
  form.preset.onchange();
  form.onsubmit = (event) => {
    event.preventDefault();
    deal(form);
  };
  show("#lobby");
  listGames();
}

async function deal(form) {
  const lines = form.names.value.split("\n");
  const names = lines.map((name) => name.trim()).filter(Boolean);
  if (names.length < 2 || names.length > 8) return warn("Type 2 to 8 names, one on each line.");
  if (names.some((name) => [...name].length > 40)) return warn("A name has at most 40 characters.");
  const body = { names, preset: form.preset.value };
  if (form.rounds.value) {
    body.max_rounds = Number(form.rounds.value);
    body.at_limit = "most_cards";
  }

  $("form button").disabled = true; // Dealing is the one request that is not safe to repeat.
  const reply = await request("games", body);
  if (reply?.status === 201) return openGame(reply.data);
  $("form button").disabled = false;
  if (!reply) return warn("Offline. Press Deal again.");
  warn(`Sorry: ${reply.data.error.replace(/body\.names[.\d]*: /g, "")}.`);
}

function openGame({ id, names, host_key }) {
  const game = { link: linkTo({ game: id, key: host_key }), names };
  remember("localStorage", "hosted", [{ ...game, date: new Date().toLocaleString() }, ...hosted()]);
  location.assign(game.link);
}

async function listGames() {
  // Another app of the same site shares our storage.
  const folderOf = (link) => new URL(".", link).href;
  const games = hosted().filter(({ link }) => folderOf(link) === addressOf("."));
  const items = games.map(drawGame);
  $("#hosted ul").append(...items);
  $("#hosted").hidden = !games.length;
  // One at a time, so that a long list leaves connections for dealing.
  for (const [index, { link }] of games.entries()) {
    items[index].querySelector("p").textContent = await standingOf(link);
  }
}

function drawGame({ link, names, date }) {
  const title = names.join(", ");
  const forget = createButton("Forget", `Forget ${title}`, () => {
    if (!confirm(`Forget the game of ${title}? This browser will lose your link to it.`)) return;
    const others = hosted().filter((game) => game.link !== link);
    remember("localStorage", "hosted", others);
    item.className = "gone"; // Its room stays, or the next game would slide under the finger.
  });
  const heading = create("div", {}, create("a", { href: link }, title), create("small", {}, date));
  const item = create("li", {}, heading, forget, create("p", {}));
  return item;
}

async function standingOf(link) {
  const game = new URLSearchParams(new URL(link).hash.slice(1)).get("game");
  const reply = await request(`games/${game}/screen`);
  if (!reply) return "Offline.";
  if (reply.status !== 200) return `Sorry: ${reply.data.error}.`;
  const { view, progress, result } = reply.data;
  return `${view.outcome ? "Over" : progress}. ${result[0]}`;
}
