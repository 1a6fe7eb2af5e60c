/** The rise and fall of the subtrees on show. */

import { type Line, LineChart } from "../charts/line-chart";
import { find } from "../shared/dom";
import { percent } from "../shared/format";
import type { Subtree, SupportHistory } from "./types";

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

  /** The history may be of an earlier list, so its subtrees are matched by their text. */
  showSupports(subtrees: Subtree[], history: SupportHistory, lastGeneration: number): void {
    const supports = new Map(history.subtrees.map((each) => [each.text, each.supports]));
    const unknown = history.generations.map(() => null);
    const columns = SUBTREE_LINES.map((_, place) => supports.get(subtrees[place]?.text ?? "") ?? unknown);
    this.show(history.generations, columns, lastGeneration);
  }
}
