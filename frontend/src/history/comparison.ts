/** What the API says about runs side by side, and how each is told from the others. */

import { chartKey, type Line } from "../charts/line-chart";
import type { Api } from "../shared/schema";
import type { NodeKind } from "../tree";

const COLOURS = [1, 2, 3, 4, 6, 5];

export type Compared = Api<"ComparedRun", { curve: Record<string, number[]> }>;

export interface Comparison extends Api<"Comparison", { runs: Compared[] }> {
  vocabularies: Record<string, NodeKind[]>;
  /** By run. Figures share an axis only where these names agree. */
  scales: Record<number, { score: string; fitness: string }>;
}

/** The items on each scale, with a caption that is empty if all share one. */
export function grouped<T>(items: T[], scaleOf: (item: T) => string | undefined): [string, T[]][] {
  const scales = [...new Set(items.map(scaleOf))];
  if (scales.length < 2) return [["", items]];
  return scales.map((scale) => [scale ?? "", items.filter((item) => scaleOf(item) === scale)]);
}

export function lineOf({ runs }: Comparison, id: number): Line {
  const place = runs.findIndex((each) => each.id === id);
  const colour = COLOURS[place % COLOURS.length] ?? 1;
  return { label: `#${id}`, colour, dashed: place >= COLOURS.length };
}

export function keyOf(comparison: Comparison, id: number): HTMLElement {
  return chartKey(lineOf(comparison, id));
}
