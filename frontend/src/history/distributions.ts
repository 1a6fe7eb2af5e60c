/** Each run's scores on the same seeds: histograms on one scale for each game, and its gap to the reference. */

import { rectY, ruleX } from "@observablehq/plot";
import { ink, onWidth, plot } from "../charts/plot";
import { offerRows } from "../charts/rows";
import { get } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find, html } from "../shared/dom";
import { number, percent } from "../shared/format";
import type { Api } from "../shared/schema";
import { type Comparison, grouped, keyOf, lineOf } from "./comparison";

const BINS = 40;
const HEIGHT = 44;

type Distribution = Api<"Distribution">;
type Scale = (score: number) => number;

function counts(scores: number[], share: Scale): number[] {
  const bins = scores.map((score) => Math.min(Math.floor(share(score) * BINS), BINS - 1));
  return Array.from({ length: BINS }, (_, bin) => bins.filter((each) => each === bin).length);
}

function histogram({ scores, summary }: Distribution, share: Scale, fill: string): HTMLElement {
  const ariaLabel = `Scores from ${number(Math.min(...scores))} to ${number(Math.max(...scores))}`;
  const marks = [
    rectY(counts(scores, share), { x1: (_, bin) => bin, x2: (_, bin) => bin + 0.9, y: (n) => n, fill }),
    ruleX([BINS * share(summary.mean)], { stroke: ink("text"), strokeWidth: 2 }),
  ];
  const frame = { height: HEIGHT, margin: 0, axis: null, x: { domain: [0, BINS] }, ariaLabel, marks };
  const element = html("div");
  onWidth(element, (width) => element.replaceChildren(plot({ ...frame, width })));
  return element;
}

function signed(value: number): string {
  return `${value < 0 ? "−" : "+"}${number(Math.abs(value))}`;
}

function verdict({ run, gap }: Distribution, { runs }: Comparison): HTMLElement | null {
  if (runs.some((each) => each.id === run && !each.comparable))
    return html("span", { class: "badge warning" }, "Not comparable");
  if (!gap) return null;
  if (!gap.low && !gap.high) return html("span", { class: "badge" }, "The same in every game");
  const [tone, word] =
    gap.low > 0 ? ["success", "Higher"] : gap.high < 0 ? ["error", "Lower"] : ["", "No clear gap"];
  const text = `${word}: ${signed(gap.mean)} (${signed(gap.low)} to ${signed(gap.high)})`;
  return html("span", { class: `badge ${tone}` }, text);
}

function row(each: Distribution, comparison: Comparison, share: Scale): HTMLElement {
  const { mean, sd, wins, games } = each.summary;
  const facts = `± ${number(sd)} sd${wins === null ? "" : ` · ${percent(wins / games)} won`}`;
  const head = html(
    "div",
    { class: "row" },
    keyOf(comparison, each.run),
    html("b", {}, number(mean)),
    html("span", { class: "muted small" }, facts),
    verdict(each, comparison),
  );
  const played = html("p", { class: "muted small" }, `In ${each.games_text}`);
  const bars = histogram(each, share, ink(lineOf(comparison, each.run).colour));
  return html("div", { class: "distribution" }, head, played, bars);
}

function onOneAxis(played: Distribution[], comparison: Comparison): HTMLElement[] {
  const scores = played.flatMap((each) => each.scores);
  const low = Math.min(...scores);
  const span = Math.max(...scores) - low || 1;
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((part) => html("span", {}, number(low + part * span)));
  const rows = played.map((each) => row(each, comparison, (score) => (score - low) / span));
  return [...rows, html("div", { class: "distribution-axis muted small" }, ...ticks)];
}

function drawing(played: Distribution[], comparison: Comparison): HTMLElement[] {
  if (!played.length) return [html("p", { class: "muted" }, "No run has finished a generation yet.")];
  return grouped(played, ({ run }) => comparison.scales[run]?.score).flatMap(([caption, members]) => [
    ...(caption ? [html("h3", {}, caption)] : []),
    ...onOneAxis(members, comparison),
  ]);
}

export function showDistributions(comparison: Comparison): void {
  const games = find<HTMLSelectElement>("#score-games");
  const body = find("#distributions");
  const url = `/api/comparison/scores/?runs=${comparison.runs.map((run) => run.id).join(",")}`;
  const load = coalesced(async () => {
    find("#scores").setAttribute("aria-busy", "true");
    body.replaceChildren(html("p", { class: "row muted" }, html("span", { class: "spinner" }), "Playing…"));
    try {
      const { runs } = await get<Api<"Distributions">>(`${url}&games=${games.value}`);
      body.replaceChildren(...drawing(runs, comparison));
      const rows = runs.flatMap(({ run, scores }) => scores.map((score, game) => [run, game + 1, score]));
      offerRows(body, () => [["run", "game", "score"], ...rows]);
    } catch (error) {
      body.replaceChildren(html("p", { class: "notice error", role: "alert" }, (error as Error).message));
    }
    find("#scores").removeAttribute("aria-busy");
  });
  games.addEventListener("change", load);
  void load();
}
