/** Subtrees' support over a run. */

import { get } from "../shared/api";
import type { Subtree, SupportHistory } from "./types";

/** How far through a run its typical subtrees are looked for. They change fastest at the start. */
const LANDMARKS = [0.08, 0.25, 0.5, 0.75, 1];

export interface Trend extends Pick<Subtree, "tree" | "text" | "key"> {
  /** By generation. A large run is sampled. */
  supports: Map<number, number>;
}

/** The trends of one generation's subtrees, in their order. */
export async function loadTrends(runUrl: string, generation: number): Promise<Trend[]> {
  const { generations, subtrees } = await get<SupportHistory>(`${runUrl}subtrees/?generation=${generation}`);
  return subtrees.map((each) => ({
    ...each,
    supports: new Map(generations.map((number, index) => [number, each.supports[index] ?? 0])),
  }));
}

/** The leading subtree of each of several stages, since one generation's show little of what rose and fell. */
export async function loadLandmarks(runUrl: string, generationsDone: number): Promise<Trend[]> {
  const found = new Map<string, Trend>();
  for (const generation of new Set(LANDMARKS.map((share) => Math.ceil(share * generationsDone)))) {
    const [leader] = await loadTrends(runUrl, generation);
    if (leader) found.set(leader.key, leader);
  }
  return [...found.values()];
}

export function peak({ supports }: Trend): [generation: number, support: number] {
  return [...supports].reduce((best, each) => (each[1] > best[1] ? each : best));
}
