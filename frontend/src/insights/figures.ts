/** Estimates in words and in table cells. */

import { html } from "../shared/dom";
import { counted, number } from "../shared/format";
import type { Count, Estimate } from "./types";

export function signed(value: number): string {
  return `${value < 0 ? "−" : value > 0 ? "+" : ""}${number(Math.abs(value))}`;
}

export function plain(value: number): string {
  return value < 0 ? signed(value) : number(value);
}

function margin({ mean, interval }: Estimate): string {
  return interval && interval[1] > mean ? ` ± ${number(interval[1] - mean)}` : "";
}

export function estimateText(estimate: Estimate): string {
  return plain(estimate.mean) + margin(estimate);
}

export function estimateCell(estimate: Estimate, format = plain): HTMLElement {
  const [low = null, high = null] = estimate.interval ?? [];
  return html(
    "td",
    { class: "number", "data-values": JSON.stringify({ mean: estimate.mean, low, high }) },
    format(estimate.mean),
    html("span", { class: "muted" }, margin(estimate)),
  );
}

export function gamesText({ distinct, repeats }: Count): string {
  return counted(distinct, repeats ? "distinct game" : "game");
}

export function repeatsNote({ repeats }: Count): string {
  return repeats ? `In ${number(repeats)} more, a new seed made no difference.` : "";
}

export function intervalNote({ interval }: Estimate, { repeats }: Count): string {
  if (interval) return "Intervals are 95%.";
  return `That is too few for intervals: give it more ${repeats ? "maps" : "time"}.`;
}
