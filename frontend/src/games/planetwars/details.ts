/** Words on a planet. The lists name planets by number, which the picture does not show. */

import { counted } from "../../shared/format";
import type { Detail } from "../renderer";
import type { Frame } from "./types";

export const SIDE_NAMES = ["Blue", "Orange"];

export function describePlanet(planet: number, growth: number, { owners, ships, fleets }: Frame): Detail {
  const owner = SIDE_NAMES[(owners[planet] ?? 0) - 1] ?? "Neutral";
  const incoming = SIDE_NAMES.flatMap((name, index) => {
    const coming = fleets.filter(([side, , , target]) => side === index + 1 && target === planet);
    const total = coming.reduce((sum, [, size]) => sum + size, 0);
    return coming.length ? [`${name} has ${counted(total, "ship")} on the way`] : [];
  });
  const garrison = `${owner}, ${counted(ships[planet] ?? 0, "ship")}, growth ${growth}`;
  return { title: `Planet ${planet}`, lines: [garrison, ...incoming] };
}
