// Talking to the server, on a network that may lose, repeat or delay anything.

import { warn } from "./dom.js";

export const OFFLINE = "Offline. Trying again…";
const PATIENCE = 4000; // Milliseconds, as are all times here.
const RETRY = 1000;

export const pause = (milliseconds) => new Promise((go) => setTimeout(go, milliseconds));

// An address on this site, without any password that was typed into ours: `fetch` refuses those.
export const addressOf = (path) => new URL(path, location.origin + location.pathname).href;

// Gives the status and the data, or null if no answer came.
export async function request(path, body, key) {
  const headers = { "Content-Type": "application/json" };
  // `Authorization` is left to the browser, since a proxy may ask for a password.
  if (key) headers["X-War-Key"] = key;
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PATIENCE);
  try {
    const response = await fetch(addressOf(path), {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
      cache: "no-store",
      signal: controller.signal,
    });
    return { status: response.status, data: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// The same, but tells of any trouble, and gives null if the server is in trouble too.
export async function ask(path, body, key) {
  const reply = await request(path, body, key);
  if (reply && reply.status < 500) {
    warn("");
    return reply;
  }
  warn(reply ? `Sorry: ${reply.data.error}.` : OFFLINE);
  return null;
}

// Only for a request that is safe to repeat, as a move is, since it names its battle.
export async function insist(path, body, key) {
  for (;;) {
    const reply = await ask(path, body, key);
    if (reply) return reply;
    await pause(RETRY);
  }
}
