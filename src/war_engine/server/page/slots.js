// A browser opens at most six connections to a site, for all its windows, and a stream keeps one.
// So the windows share three slots, through storage. A window with no slot opens no stream.

import { recall, remember } from "./dom.js";

const SLOTS = ["stream 1", "stream 2", "stream 3"];
const LEASE = 12000; // Milliseconds after which a window that has not renewed its slot loses it.
const me = Math.random();

const holderOf = (slot) => recall("localStorage", slot);
const mySlot = () => SLOTS.find((slot) => holderOf(slot)?.window === me);
const isFree = (slot) => !(Math.abs(Date.now() - holderOf(slot)?.time) < LEASE);

export const hasSlot = () => Boolean(mySlot());

// Two windows may take one slot at the same moment. The loser learns of it by a storage event.
export function takeOrRenewSlot() {
  const slot = mySlot() ?? SLOTS.find(isFree);
  if (slot) remember("localStorage", slot, { window: me, time: Date.now() });
}

export function giveUpSlot() {
  if (hasSlot()) remember("localStorage", mySlot(), null);
}
