// The controls. A frame is what game.py says of one moment; undo is keeping the earlier frames.

import { startEngine } from "./engine.js";
import { estimateOdds } from "./odds.js";
import { $, create, drawTable } from "./table.js";

const engine = startEngine();
let frames = [];
let running = false;
let timer;
let queue = Promise.resolve();

// Actions run one after another, so that quick key presses are neither lost nor doubled.
function act(action) {
  const say = (text) => ($("#message").textContent = text);
  queue = queue
    .then(async () => say((await action()) ?? ""))
    .catch((error) => say(`Sorry: ${error.message}.`));
}

function show(frame) {
  frames.push(frame);
  frames = frames.slice(-2000);
  drawTable(frame);
  estimateOdds(frame.save);
  setRunning(running);
  try {
    localStorage.war = JSON.stringify({ link: location.search, save: frame.save });
  } catch {} // Storage may be turned off. The game goes on without it.
}

function setRunning(wanted) {
  const { view, before } = frames.at(-1);
  running = wanted && !view.outcome;
  $("#run").textContent = running ? "Pause" : "Run on";
  for (const id of ["#step", "#run", "#finish"]) $(id).ariaDisabled = Boolean(view.outcome);
  $("#undo").ariaDisabled = frames.length < 2;
  clearTimeout(timer);
  const pause = view.depth || before?.depth ? 1700 : 650;
  if (running) timer = setTimeout(() => act(() => (running ? advance("step") : null)), pause);
}

async function advance(how) {
  const { save, view } = frames.at(-1);
  if (view.outcome) return;
  const frame = await engine(how, save);
  show(how === "step" ? { ...frame, before: view } : frame);
}

function step() {
  running = false;
  return advance("step");
}

function run() {
  setRunning(!running);
  if (running) return advance("step");
}

function undo() {
  running = false;
  show(frames.length > 1 ? frames.splice(-2)[0] : frames.pop());
}

function begin(frame, rules, players) {
  history.replaceState(null, "", `?${new URLSearchParams({ seed: frame.seed, rules, players })}`);
  $("#rules").value = rules;
  $("#players").value = players;
  $("#explained").replaceChildren(...frame.rules.map((text) => create("li", text)));
  [frames, running] = [[], false];
  show(frame);
}

async function newGame() {
  const settings = [$("#rules").value, $("#players").value];
  begin(await engine("start", null, ...settings), ...settings);
}

async function share() {
  const copying = navigator.clipboard?.writeText(location.href) ?? Promise.reject();
  return copying.then(
    () => "Link copied. It deals this same game.",
    () => `Share ${location.href}`,
  );
}

// A link to another game starts that game. Otherwise the stored one goes on.
async function open() {
  for (const [id, values] of Object.entries(await engine("choices"))) {
    $(`#${id}`).append(
      ...values.map((value) => new Option(`${value}`.replaceAll("_", " "), value)),
    );
  }
  let stored = {};
  try {
    stored = { ...JSON.parse(localStorage.war) };
  } catch {} // Nothing is stored.
  const link = new URLSearchParams(location.search || stored.link);
  const settings = [link.get("rules") ?? "standard", link.get("players") ?? "2"];
  let frame = await engine("start", link.get("seed"), ...settings).catch((error) => {
    throw new Error(`this link is no game, since ${error.message}. Press New game`);
  });
  let notice;
  if (stored.link === `?${link}`) {
    try {
      frame = await engine("resume", stored.save);
    } catch (error) {
      notice = `The stored game was dealt again, since ${error.message}.`;
    }
  }
  begin(frame, ...settings);
  return notice;
}

const actions = { step, run, finish: () => advance("finish"), undo, share };
for (const [id, action] of Object.entries(actions)) {
  $(`#${id}`).onclick = () => frames.length && act(action);
}
$("#new").onclick = () => act(newGame);
$("#rules").onchange = $("#players").onchange = () => act(newGame);

onkeydown = (event) => {
  // A focused control keeps its own keys.
  const taken = event.key === " " ? "button, select, summary" : "select";
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches(taken)) return;
  const id = { " ": "step", b: "step", r: "run", f: "finish", u: "undo", n: "new" }[
    event.key.toLowerCase()
  ];
  if (!id) return;
  event.preventDefault();
  $(`#${id}`).click();
};

act(() => open().finally(() => ($("#banner").textContent ||= "No game")));
