/** Estimates in words and in table cells. */

import { html } from "../shared/dom";
import { number } from "../shared/format";
import type { Estimate } from "./types";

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

export function intervalNote({ interval }: Estimate): string {
  return interval ? "Intervals are 95%." : "That is too few for intervals: give it more time.";
}
