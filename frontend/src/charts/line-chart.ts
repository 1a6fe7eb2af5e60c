/** Lines over generations or game time, with a rule at the one being shown. */

import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { html } from "../shared/dom";
import { clockTime } from "../shared/format";
import { onThemeChange, token } from "../shared/theme";
import { offerPlot } from "./plot-export";
import "./charts.css";

export interface Line {
  label: string;
  /** Its name in downloads, if the label is too short to stand alone. */
  name?: string;
  /** Which of the theme's series colours, from 1, or the name of a design token. */
  colour: number | string;
  dashed?: boolean;
}

export interface XAxis {
  /** Its name in downloads. */
  name?: string;
  first: number;
  steps: number[];
  label: (x: number) => string;
  title: (x: number) => string;
}

/** A labelled place on the x axis. */
export interface Flag {
  x: number;
  label: string;
  strong: boolean;
}

export interface ChartOptions {
  lines: Line[];
  format: (value: number) => string;
  /** The top of the scale, if the values have a natural one. */
  ceiling?: number;
  /** Whether the scale spans only the values, and need not reach down to zero. */
  fitted?: boolean;
  /** Whether the values are counts, so that the scale reaches 1 and labels no fractions. */
  counts?: boolean;
  /** By default, generations. */
  x?: XAxis;
  onPick: (x: number) => void;
}

const WHOLE_STEPS = [1, 10, 100, 1000, 10000].flatMap((power) => [power, 2 * power, 5 * power]);
const FEW_POINTS = 2;

const generationAxis: XAxis = {
  name: "Generation",
  first: 1,
  steps: WHOLE_STEPS,
  label: (x) => x.toLocaleString("en"),
  title: (x) => `Generation ${x}`,
};
/** In seconds. */
export const timeAxis: XAxis = {
  name: "Game time",
  first: 0,
  steps: [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 3600, 7200],
  label: clockTime,
  title: clockTime,
};

function tokenOf(colour: Line["colour"]): string {
  return typeof colour === "number" ? `series-${colour}` : colour;
}

function axis(extra: UPlot.Axis): UPlot.Axis {
  return {
    stroke: () => token("muted"),
    font: `11px ${token("font")}`,
    grid: { stroke: () => token("line"), width: 1 },
    ticks: { show: false },
    ...extra,
  };
}

function hasFewPoints(plot: UPlot, line: number): boolean {
  return Array.from(plot.data[line] ?? []).filter((value) => value != null).length <= FEW_POINTS;
}

function series(line: Line): UPlot.Series {
  const { colour, dashed, name: label = line.label } = line;
  const stroke = () => token(tokenOf(colour));
  const points = { show: hasFewPoints, fill: stroke };
  return { label, stroke, points, spanGaps: true, width: dashed ? 1.25 : 2, dash: dashed ? [5, 5] : [] };
}

export class LineChart {
  private readonly plot: UPlot;
  private readonly rule = html("div", { class: "chart-rule", hidden: true });
  private readonly flags = html("div", { class: "chart-flags" });
  private readonly readout = html("div", { class: "chart-readout", hidden: true });
  private readonly x: XAxis;
  private last = 2;
  private marked = -1;

  constructor(
    container: HTMLElement,
    private readonly options: ChartOptions,
  ) {
    this.x = options.x ?? generationAxis;
    const size = () => ({ width: container.clientWidth, height: container.clientHeight });
    this.plot = new UPlot(
      { ...size(), ...this.configuration() },
      [[], ...options.lines.map(() => [])],
      container,
    );
    offerPlot(this.plot);
    this.plot.over.append(this.flags, this.rule, this.readout);
    this.plot.over.addEventListener("click", () => {
      const x = this.plot.data[0][this.plot.cursor.idx ?? -1];
      if (x !== undefined) options.onPick(x);
    });
    new ResizeObserver(() => container.clientWidth && this.plot.setSize(size())).observe(container);
    onThemeChange(() => this.plot.redraw(false));
  }

  /** One column of values for each line. The axis runs on to `last`. */
  show(xs: number[], columns: (number | null)[][], last: number): void {
    this.last = Math.max(last, this.x.first + 1);
    this.plot.setData([xs, ...columns]);
  }

  mark(x: number): void {
    this.marked = x;
    this.rule.hidden = x < this.x.first || x > this.last;
    this.rule.style.left = `${100 * this.shareOf(x)}%`;
  }

  /** Call it after `show`. Labels take turns at different heights, so that neighbours stay legible. */
  flag(flags: Flag[]): void {
    const elements = flags
      .toSorted((a, b) => a.x - b.x)
      .map(({ x, label, strong }, place) => {
        const flag = html("div", { class: "chart-flag" }, html("span", {}, label));
        flag.classList.toggle("strong", strong);
        flag.classList.toggle("on-left", this.shareOf(x) > 0.5);
        flag.style.left = `${100 * this.shareOf(x)}%`;
        flag.style.setProperty("--place", `${place}`);
        return flag;
      });
    this.flags.replaceChildren(...elements);
  }

  private shareOf(x: number): number {
    return (x - this.x.first) / (this.last - this.x.first);
  }

  /** Fades every line but one, or none. */
  emphasise(line: number | null): void {
    this.plot.setSeries(line === null ? null : line + 1, { focus: true });
  }

  private configuration(): Omit<UPlot.Options, "width" | "height"> {
    const { lines, format, ceiling, fitted } = this.options;
    const leastTop = this.options.counts ? 1 : 0.01;
    const label = (value: number) => (this.options.counts && !Number.isInteger(value) ? "" : format(value));
    return {
      legend: { show: false },
      padding: [10, 20, 0, 0],
      focus: { alpha: 0.25 },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: () => [this.x.first, this.last] },
        y: fitted
          ? {}
          : {
              range: (_, low, high) => [
                Math.min(0, low ?? 0) * 1.08,
                ceiling ?? Math.max(high ?? 0, leastTop) * 1.08,
              ],
            },
      },
      axes: [
        axis({
          incrs: this.x.steps,
          values: (_, ticks) => ticks.map(this.x.label),
          size: 26,
          grid: { show: false },
        }),
        axis({ size: 52, space: 28, values: (_, ticks) => ticks.map(label) }),
      ],
      series: [{ label: this.x.name ?? "x" }, ...lines.map(series)],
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
    this.readout.replaceChildren(this.x.title(this.plot.data[0][idx] ?? 0), html("div", {}, ...rows));
    this.readout.classList.toggle("on-left", left > this.plot.over.clientWidth / 2);
  }
}

export function chartKey({ label, colour, dashed }: Line): HTMLElement {
  const key = html("span", { class: `chart-key${dashed ? " dashed" : ""}` }, label);
  key.style.setProperty("--series", `var(--${tokenOf(colour)})`);
  return key;
}
