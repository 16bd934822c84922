// Handing out a game's links.

import { $, create, createButton } from "./dom.js";
import { addressOf, insist } from "./network.js";

const NOTICE = 2000; // Milliseconds for which a button says that it has copied.

// A key travels in the fragment, which a browser never sends, so no log holds it.
export const linkTo = (parts) => addressOf(`#${new URLSearchParams(parts)}`);

export async function showLinks(game, hostKey, { names, view }) {
  const { keys } = (await insist(`games/${game}/keys`, undefined, hostKey)).data;
  const links = [...keys.map((key) => linkTo({ game, key })), linkTo({ game })];
  const { codes } = (await insist(`games/${game}/visits`, links, hostKey)).data;
  const items = [...names, "Watch"].map((name, n) => drawLink(name, links[n], codes[n]));
  $("#links ul").append(...items);
  $("#local").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);
  $("#links").open = view.rounds === 0;
  $("#links").hidden = false;
}

function drawLink(name, href, code) {
  const picture = create("img", { src: code, alt: `QR code: ${name}` });
  const field = create("input", { value: href, readOnly: true });
  field.setAttribute("aria-label", `Link: ${name}`);
  const copy = createButton("Copy", `Copy the link: ${name}`, async () => {
    copy.textContent = (await copyFrom(field)) ? "Copied" : "Copy it above";
    setTimeout(() => (copy.textContent = "Copy"), NOTICE);
  });
  const item = create("li", {}, create("a", { href }, create("b", {}, name), picture), field, copy);
  if ("share" in navigator) {
    // Closing the sheet without sharing counts as an error.
    const share = () => navigator.share({ title: `War: ${name}`, url: href }).catch(() => {});
    item.append(createButton("Share", `Share the link: ${name}`, share));
  }
  return item;
}

// Plain HTTP has no clipboard API, so the old way comes first. At worst, the link is left selected.
async function copyFrom(field) {
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  try {
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}
