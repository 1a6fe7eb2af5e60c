/** A goal's values as the pages write them. */

import { write } from "../run/overview";
import { find } from "../shared/dom";
import { number } from "../shared/format";
import type { Gain, Goal } from "./types";

export const FORMATS: Record<Goal, (value: number) => string> = {
  similarity: (value) => value.toFixed(3),
  score: number,
  formula: number,
  wins: (share) => `${number(100 * share)}%`,
};

/** Fills one mimicry/parts/stat.html. */
export function showStat(id: string, value: string, note: string): void {
  write(`#${id}`, value);
  write(`#${id}-note`, note);
  find(`#${id}-gain`).hidden = true;
}

export function showGain(id: string, goal: Goal, { tuned, untuned }: Gain, note: string): void {
  showStat(id, FORMATS[goal](tuned), note);
  const badge = find(`#${id}-gain`);
  badge.hidden = tuned === untuned;
  badge.className = `badge ${tuned > untuned ? "success" : "warning"}`;
  badge.textContent = `${tuned > untuned ? "+" : "−"}${FORMATS[goal](Math.abs(tuned - untuned))}`;
}
