/** How often each node ran over many games. */

import { get } from "../shared/api";
import { html } from "../shared/dom";
import { counted, number } from "../shared/format";
import { withProgress } from "../shared/progress";
import type { Api } from "../shared/schema";
import type { SteppedDiagram } from "./tree-panel";

export type Heat = Api<"Heat", { counts: [successes: number, failures: number, running: number][] }>;

const COLDEST_SHARE = 1e-3;

export function fetchHeat(url: string, player: number): Promise<Heat> {
  return withProgress("draw_heat_map", "Drawing the heat map", get(`${url}&player=${player}`));
}

const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);

/** The tint is logarithmic, because most nodes run on few ticks. */
export function paintHeat(diagram: SteppedDiagram, heat?: Heat): void {
  const tints = new Map<number, number>();
  heat?.counts.forEach((counts, node) => {
    const tint = 1 - Math.log(total(counts) / heat.ticks) / Math.log(COLDEST_SHARE);
    if (total(counts)) tints.set(node, Math.min(Math.max(tint, 0), 1));
  });
  diagram.heat(tints, new Set([...(heat?.unreachable ?? []), ...(heat?.unused ?? [])]));
  diagram.strike(heat?.unreachable ?? []);
}

export function heatSummary({ games, ticks, unreachable, unused }: Heat): string {
  const played = `${counted(ticks, "tick")} of ${games ? counted(games, "game") : "one unfinished game"}`;
  return unreachable.length + unused.length ? played : `${played}. Every node ran.`;
}

export function heatKey({ unreachable, unused }: Heat): HTMLElement[] {
  const entry = (kind: string, text: string) => html("li", { class: kind }, text);
  return [
    entry("scale", "Seldom to every tick"),
    ...(unused.length
      ? [entry("unused", `${counted(unused.length, "node")} did not run in these games`)]
      : []),
    ...(unreachable.length
      ? [entry("unreachable", `${counted(unreachable.length, "node")} can never run`)]
      : []),
  ];
}

/** One node's counts, or why it has none. */
export function heatOfNode(heat: Heat, node: number): HTMLElement {
  const counts = heat.counts[node] ?? [0, 0, 0];
  if (heat.unreachable.includes(node)) return html("p", {}, "It can never run, in any game.");
  if (heat.unused.includes(node)) return html("p", {}, "It did not run in these games.");
  if (!total(counts)) return html("p", {}, "A declaration does not run.");
  const row = (label: string, value: number) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, number(value)));
  return html(
    "dl",
    {},
    row("Runs in 100 ticks", (100 * total(counts)) / heat.ticks),
    ...["Success", "Failure", "Running"].map((label, status) => row(label, counts[status] ?? 0)),
  );
}
