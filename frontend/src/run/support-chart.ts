/** The rise and fall of the subtrees on show. */

import { type Line, LineChart } from "../charts/line-chart";
import { find } from "../shared/dom";
import { percent } from "../shared/format";
import type { Trend } from "./trends";

const COLOURS = 6;

/** The letter and line of each place in the list of subtrees. */
export const SUBTREE_LINES: Line[] = [..."ABCDEFGHIJKL"].map((label, place) => ({
  label,
  colour: (place % COLOURS) + 1,
  dashed: place >= COLOURS,
}));

export class SupportChart extends LineChart {
  constructor(onPick: (generation: number) => void) {
    super(find("#support-chart"), { lines: SUBTREE_LINES, format: percent, ceiling: 1, onPick });
  }

  showTrends(trends: Trend[], lastGeneration: number): void {
    const generations = [...new Set(trends.flatMap((trend) => [...trend.supports.keys()]))].sort(
      (a, b) => a - b,
    );
    const columns = SUBTREE_LINES.map((_, place) =>
      generations.map((number) => trends[place]?.supports.get(number) ?? null),
    );
    this.show(generations, columns, lastGeneration);
    const isSampled = generations.length < (generations.at(-1) ?? 0);
    find("#support-sample").textContent = isSampled ? `, at ${generations.length} generations` : "";
    find("#support").ariaBusy = "false";
  }

  /** Fades the lines, which are another generation's, unless the right ones come at once. */
  markStale(): void {
    find("#support").ariaBusy = "true";
  }
}
