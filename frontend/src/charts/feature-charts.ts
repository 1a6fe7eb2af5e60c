/** A small chart for each feature of some timelines, over game time. */

import { loadGame } from "../games/renderer";
import { html } from "../shared/dom";
import { compact } from "../shared/format";
import { type Line, LineChart, timeAxis } from "./line-chart";

export interface Sampling {
  game: string;
  features: string[];
  ticks_per_snapshot: number;
  ticks_per_second: number;
}

export class FeatureCharts {
  private readonly charts: LineChart[];

  constructor(
    container: HTMLElement,
    private readonly sampling: Sampling,
    lines: Line[],
    seek: (tick: number) => void,
  ) {
    const onPick = (time: number) => seek(Math.round(time * sampling.ticks_per_second));
    this.charts = sampling.features.map((feature) => {
      const plot = html("div", { class: "chart" });
      container.append(html("figure", {}, html("figcaption", {}, feature.replaceAll("_", " ")), plot));
      return new LineChart(plot, { lines, format: compact, counts: true, x: timeAxis, onPick });
    });
  }

  /** For each line, a column of values for each feature. The timelines may differ in length. */
  async show(timelines: number[][][], ticks: number): Promise<void> {
    const { game, features, ticks_per_snapshot: every, ticks_per_second: rate } = this.sampling;
    const { shownFromOne = [] } = await loadGame(game);
    const length = Math.max(...timelines.map((columns) => columns[0]?.length ?? 0));
    const times = Array.from({ length }, (_, index) => ((index + 1) * every) / rate);
    this.charts.forEach((chart, feature) => {
      const offset = shownFromOne.includes(features[feature] as string) ? 1 : 0;
      const shown = timelines.map((columns) => columns[feature]?.map((value) => value + offset));
      const padded = shown.map((values) => times.map((_, index) => values?.[index] ?? null));
      chart.show(times, padded, ticks / rate);
    });
  }

  mark(tick: number): void {
    for (const chart of this.charts) chart.mark(tick / this.sampling.ticks_per_second);
  }
}
