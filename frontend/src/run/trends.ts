/** Subtrees' support over a run. */

import { get } from "../shared/api";
import type { Subtree, SupportHistory } from "./types";

export interface Trend extends Pick<Subtree, "tree" | "text" | "key" | "nodes"> {
  /** By generation. A large run is sampled. */
  supports: Map<number, number>;
}

/** The trends of one generation's subtrees, in their order, or else of the leaders of the run's stages. */
export async function loadTrends(runUrl: string, generation: number, landmarks = false): Promise<Trend[]> {
  const { generations, subtrees } = await get<SupportHistory>(
    `${runUrl}subtrees/?generation=${generation}&landmarks=${landmarks}`,
  );
  return subtrees.map((each) => ({
    ...each,
    supports: new Map(generations.map((number, index) => [number, each.supports[index] ?? 0])),
  }));
}

export function peak({ supports }: Trend): [generation: number, support: number] {
  return [...supports].reduce((best, each) => (each[1] > best[1] ? each : best));
}
