/** The charts of fitness, size and diversity. */

import { chartKey, type Line, LineChart } from "../charts/line-chart";
import { find } from "../shared/dom";
import { number, percent } from "../shared/format";
import { stopFlags } from "./stopping";
import { type GenerationSummary, lastGeneration, type Run } from "./types";

interface Curve extends Line {
  value: (generation: GenerationSummary, run: Run) => number | null;
}

const CHARTS: { name: string; lines: Curve[]; format: (value: number) => string; ceiling?: number }[] = [
  {
    name: "fitness",
    format: number,
    lines: [
      { label: "Best", colour: 1, value: (each) => each.best_fitness },
      { label: "Mean", colour: 2, value: (each) => each.mean_fitness },
      {
        label: "Baseline’s held-out score",
        colour: 5,
        dashed: true,
        value: (_, run) => (run.held_out?.is_fitness ? run.held_out.baseline.mean : null),
      },
    ],
  },
  {
    name: "size",
    format: number,
    lines: [
      { label: "Best", colour: 1, value: (each) => each.best_size },
      { label: "Mean", colour: 2, value: (each) => each.mean_size },
    ],
  },
  {
    name: "diversity",
    format: percent,
    ceiling: 1,
    lines: [{ label: "Distinct play", colour: 3, value: (each) => each.diversity }],
  },
];

export class Curves {
  private readonly charts;

  constructor(onPick: (generation: number) => void) {
    this.charts = CHARTS.map(({ name, ...options }) => ({
      lines: options.lines,
      keys: find(`#${name}-keys`),
      chart: new LineChart(find(`#${name}-chart`), { ...options, onPick }),
    }));
  }

  show(run: Run, history: GenerationSummary[]): void {
    const numbers = history.map((each) => each.number);
    for (const { lines, keys, chart } of this.charts) {
      const columns = lines.map((line) => history.map((each) => line.value(each, run)));
      chart.show(numbers, columns, lastGeneration(run));
      keys.replaceChildren(...lines.filter((_, index) => columns[index]?.[0] != null).map(chartKey));
    }
    this.charts[0]?.chart.flag(stopFlags(run));
  }

  mark(generation: number): void {
    for (const { chart } of this.charts) chart.mark(generation);
  }
}
