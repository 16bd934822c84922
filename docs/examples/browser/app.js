// The controls. A frame is what game.py says of one moment; undo is keeping the earlier frames.

import { startEngine } from "./engine.js";
import { estimateOdds } from "./odds.js";
import { latestLink, recall, remember } from "./storage.js";
import { $, create, drawTable } from "./table.js";

const engine = startEngine();
let frames = [];
let running = false;
let timer;
let queue = Promise.resolve();

const say = (text = "") => ($("#message").textContent = text);

// Actions run one after another, so that quick key presses are neither lost nor doubled.
function act(action) {
  queue = queue.then(action).then(say, (error) => say(`Sorry: ${error.message}.`));
}

// Earlier games stay among the frames, so Undo brings back one that was left by mistake.
function show(frame, hurry) {
  frames = [...frames.slice(-2000), frame];
  if (location.search !== frame.link) history.replaceState(null, "", frame.link);
  const link = new URLSearchParams(frame.link);
  for (const id of ["rules", "players"]) $(`#${id}`).value = link.get(id);
  $("#explained").replaceChildren(...frame.rules.map((text) => create("li", text)));
  drawTable(frame, hurry);
  estimateOdds(frame);
  setRunning(running);
  remember(frame);
}

function setRunning(wanted) {
  const { view, table } = frames.at(-1);
  running = wanted && !view.outcome;
  $("#run").textContent = running ? "Pause" : "Run on";
  for (const id of ["#step", "#run", "#finish"]) $(id).ariaDisabled = Boolean(view.outcome);
  $("#undo").ariaDisabled = frames.length < 2;
  $("#restart").ariaDisabled = $("#share").ariaDisabled = false;
  clearTimeout(timer);
  if (running)
    timer = setTimeout(
      () => act(() => (running ? advance("step") : "")),
      table?.depth ? 1700 : 650,
    );
}

async function advance(how) {
  const { save, view, link } = frames.at(-1);
  if (view.outcome) return;
  if (how === "finish") say("Playing to the end…");
  show({ ...(await engine(how, save)), link }, how === "finish");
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

function deal(link) {
  const given = new URLSearchParams(link);
  return engine(
    "start",
    given.get("seed"),
    given.get("rules") ?? "standard",
    given.get("players") ?? "2",
  );
}

async function begin(link) {
  running = false;
  show(await deal(link));
}

function share() {
  const copying = navigator.clipboard?.writeText(location.href) ?? Promise.reject();
  return copying.then(
    () => "Link copied. It deals this same game.",
    () => `Share ${location.href}`,
  );
}

// A link's game goes on from where it was left. With no game in the link, the latest one does.
async function open() {
  let choices;
  try {
    choices = await engine("choices");
  } catch (error) {
    $("#retry").hidden = false;
    throw error;
  }
  for (const [id, values] of Object.entries(choices)) {
    $(`#${id}`).append(
      ...values.map((value) => new Option(`${value}`.replaceAll("_", " "), value)),
    );
  }
  $("#rules").disabled = $("#players").disabled = $("#new").ariaDisabled = false;
  const namesGame = /[?&](seed|rules|players)=/.test(location.search);
  const dealt = await deal(namesGame ? location.search : latestLink()).catch((error) => {
    throw new Error(`this link is no game, since ${error.message}. Press New game`);
  });
  const stored = recall(dealt.link);
  try {
    // Playing the last battle again brings back its cards and its story.
    const frame =
      stored && (await engine(stored.before ? "step" : "resume", stored.before ?? stored.save));
    show({ ...(frame ?? dealt), link: dealt.link }, true);
  } catch (error) {
    show(dealt);
    return `The stored game was dealt again, since ${error.message}.`;
  }
}

const actions = {
  ...{ step, run, undo, share },
  finish: () => advance("finish"),
  restart: () => begin(frames.at(-1).link),
};
for (const [id, action] of Object.entries(actions)) {
  $(`#${id}`).onclick = () => frames.length && act(action);
}
$("#new").onclick =
  $("#rules").onchange =
  $("#players").onchange =
    () => {
      const link = { rules: $("#rules").value, players: $("#players").value };
      if (link.rules) act(() => begin(link));
    };
$("#message").onclick = () => frames.length && say();

// Space is for the battle, unless the Tab key has just led to a control that it would work.
let tabbed = false;
onclick = onchange = () => (tabbed = false);
onkeydown = (event) => {
  if (event.key === "Tab") tabbed = true;
  const keys = { " ": "step", b: "step", r: "run", f: "finish", u: "undo", n: "new" };
  const id = keys[event.key.toLowerCase()];
  const isTaken = tabbed && event.key === " " && event.target.matches("button, select, summary");
  if (!id || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (event.target.matches("select") || event.key === " ") event.target.blur();
  $(`#${id}`).click();
};

act(() => open().finally(() => ($("#banner").textContent ||= "No game")));
