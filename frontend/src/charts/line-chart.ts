/** Lines over generations, with a rule at the one being shown. */

import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { html } from "../shared/dom";
import { onThemeChange, token } from "../shared/theme";
import "./charts.css";

export interface Line {
  label: string;
  /** Which of the theme's series colours, from 1. */
  colour: number;
  dashed?: boolean;
}

export interface ChartOptions {
  lines: Line[];
  format: (value: number) => string;
  /** The top of the scale, if the values have a natural one. */
  ceiling?: number;
  onPick: (generation: number) => void;
}

const WHOLE_STEPS = [1, 10, 100, 1000, 10000].flatMap((power) => [power, 2 * power, 5 * power]);
const FEW_POINTS = 2;

function axis(extra: UPlot.Axis): UPlot.Axis {
  return {
    stroke: () => token("muted"),
    font: `11px ${token("font")}`,
    grid: { stroke: () => token("line"), width: 1 },
    ticks: { show: false },
    ...extra,
  };
}

function series({ label, colour, dashed }: Line): UPlot.Series {
  const stroke = () => token(`series-${colour}`);
  const points = { show: (plot: UPlot) => plot.data[0].length <= FEW_POINTS, fill: stroke };
  return { label, stroke, points, spanGaps: true, width: dashed ? 1.25 : 2, dash: dashed ? [5, 5] : [] };
}

export class LineChart {
  private readonly plot: UPlot;
  private readonly rule = html("div", { class: "chart-rule", hidden: true });
  private readonly readout = html("div", { class: "chart-readout", hidden: true });
  private lastGeneration = 2;
  private marked = 0;

  constructor(
    container: HTMLElement,
    private readonly options: ChartOptions,
  ) {
    const size = () => ({ width: container.clientWidth, height: container.clientHeight });
    this.plot = new UPlot(
      { ...size(), ...this.configuration() },
      [[], ...options.lines.map(() => [])],
      container,
    );
    this.plot.over.append(this.rule, this.readout);
    this.plot.over.addEventListener("click", () => {
      const generation = this.plot.data[0][this.plot.cursor.idx ?? -1];
      if (generation) options.onPick(generation);
    });
    new ResizeObserver(() => container.clientWidth && this.plot.setSize(size())).observe(container);
    onThemeChange(() => this.plot.redraw(false));
  }

  /** One column of values for each line. The axis runs on to `lastGeneration`. */
  show(generations: number[], columns: (number | null)[][], lastGeneration: number): void {
    this.lastGeneration = Math.max(lastGeneration, 2);
    this.plot.setData([generations, ...columns]);
  }

  mark(generation: number): void {
    this.marked = generation;
    this.rule.hidden = !generation;
    this.rule.style.left = `${(100 * (generation - 1)) / (this.lastGeneration - 1)}%`;
  }

  /** Fades every line but one, or none. */
  emphasise(line: number | null): void {
    this.plot.setSeries(line === null ? null : line + 1, { focus: true });
  }

  private configuration(): Omit<UPlot.Options, "width" | "height"> {
    const { lines, format, ceiling } = this.options;
    return {
      legend: { show: false },
      padding: [10, 20, 0, 0],
      focus: { alpha: 0.25 },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: () => [1, this.lastGeneration] },
        y: { range: (_, low, high) => [Math.min(0, low ?? 0), ceiling ?? Math.max(high ?? 0, 0.01) * 1.08] },
      },
      axes: [
        axis({ incrs: WHOLE_STEPS, size: 26, grid: { show: false } }),
        axis({ size: 52, space: 28, values: (_, ticks) => ticks.map(format) }),
      ],
      series: [{}, ...lines.map(series)],
      hooks: { setCursor: [() => this.readOut()], draw: [() => this.mark(this.marked)] },
    };
  }

  private readOut(): void {
    const { idx, left = -1 } = this.plot.cursor;
    this.readout.hidden = idx == null || left < 0;
    if (idx == null) return;
    const rows = this.options.lines.map((line, index) => {
      const value = this.plot.data[index + 1]?.[idx];
      return value != null && html("div", {}, chartKey(line), html("b", {}, this.options.format(value)));
    });
    this.readout.replaceChildren(`Generation ${this.plot.data[0][idx]}`, html("div", {}, ...rows));
    this.readout.classList.toggle("on-left", left > this.plot.over.clientWidth / 2);
  }
}

export function chartKey({ label, colour, dashed }: Line): HTMLElement {
  return html("span", { class: `chart-key series-${colour}${dashed ? " dashed" : ""}` }, label);
}
