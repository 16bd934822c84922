// A user's program for tsc --strict, on types generated from the schemas.

import type { Events } from "./types/events.schema";
import type { Rules } from "./types/rules.schema";
import type { View } from "./types/view.schema";

export const house: Rules = { players: 3, short_war: "forfeit", upset: [6, 14] };
export const packs: Rules = { deck: "2x52", upset: "6,A" };
// @ts-expect-error
export const misspelt: Rules = { short_war: "forfiet" };

export function cleared(view: View): View {
  return { ...view, seats: view.seats.map((seat) => ({ ...seat, played: [] })) };
}

export function shown(events: Events): string[] {
  return events.map((event) => (event.type === "revealed" ? event.card : event.type));
}
