/** Lines over generations or game time, with a rule at the one being shown. */

import { dot, line as lineMark, type Markish } from "@observablehq/plot";
import { html } from "../shared/dom";
import { clockTime } from "../shared/format";
import { type Colour, type Figure, ink, onWidth, plot, xAxis, yAxis, yGrid } from "./plot";
import { offerRows } from "./rows";
import { thinned } from "./thinning";

export interface Line {
  label: string;
  /** Its name in downloads, if the label is too short to stand alone. */
  name?: string;
  colour: Colour;
  dashed?: boolean;
}

export interface XAxis {
  /** Its name in downloads. */
  name: string;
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
const LINE_WIDTH = 2;
const FEW_POINTS = 2;
const TICK_SPACING = 50;
/** The insets of `.chart-area`. */
const MARGINS = { marginTop: 10, marginRight: 20, marginBottom: 26, marginLeft: 52 };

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

export class LineChart {
  private readonly rule = html("div", { class: "chart-rule", hidden: true });
  private readonly flags = html("div");
  private readonly cursor = html("div");
  private readonly area = html("div", { class: "chart-area" }, this.flags, this.rule, this.cursor);
  /** Only downloads show it. */
  private readonly caption = html("div", { class: "chart-keys chart-caption", hidden: true });
  private readonly x: XAxis;
  private figure?: Figure;
  private xs: number[] = [];
  private series: (Line & { values: (number | null)[] })[] = [];
  private last = 2;
  private marked = -1;
  private emphasised: number | null = null;
  private pointer: MouseEvent | null = null;

  constructor(
    private readonly container: HTMLElement,
    private readonly options: ChartOptions,
  ) {
    this.x = options.x ?? generationAxis;
    container.append(this.area, this.caption);
    offerRows(container, () => [
      [this.x.name, ...this.drawn.map((each) => each.name ?? each.label)],
      ...this.xs.map((x, place) => [x, ...this.drawn.map((each) => each.values[place])]),
    ]);
    this.area.addEventListener("pointermove", (event) => this.readOut(event));
    this.area.addEventListener("pointerleave", () => this.readOut(null));
    this.area.addEventListener("click", (event) => {
      const x = this.xs[this.nearest(event)];
      if (x !== undefined) options.onPick(x);
    });
    onWidth(container, () => this.draw());
  }

  /** One column of values for each line. The axis runs on to `last`. */
  show(xs: number[], columns: (number | null)[][], last: number): void {
    this.xs = xs;
    this.series = this.options.lines.map((line, index) => ({ ...line, values: columns[index] ?? [] }));
    this.last = Math.max(last, this.x.first + 1);
    const keys = this.drawn.map((each) => chartKey({ ...each, label: each.name ?? each.label }));
    this.caption.replaceChildren(html("div", {}, this.x.name), ...keys);
    this.mark(this.marked);
    this.draw();
  }

  private get drawn() {
    return this.series.filter((each) => each.values.some((value) => value !== null));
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
    this.emphasised = line;
    this.draw();
  }

  private draw(): void {
    const { clientWidth: width, clientHeight: height } = this.container;
    if (!width) return;
    const { format, ceiling, fitted, counts } = this.options;
    const { first, steps, label } = this.x;
    const perPixel = (this.last - first) / Math.max(width - MARGINS.marginLeft - MARGINS.marginRight, 1);
    const lines = this.series.map(({ values }) => thinned(this.xs, values, LINE_WIDTH * perPixel));
    const marks = this.series.map(({ colour, dashed }, index): Markish => {
      const pen = { stroke: ink(colour), opacity: (this.emphasised ?? index) === index ? 1 : 0.25 };
      const points = lines[index] ?? [];
      return [
        lineMark(points, {
          ...pen,
          ...(dashed && { strokeDasharray: "5 5" }),
          strokeWidth: dashed ? 1.25 : LINE_WIDTH,
        }),
        points.length <= FEW_POINTS ? dot(points, { ...pen, fill: pen.stroke, r: 2.5 }) : null,
      ];
    });
    const ys = lines.flat().map(([, y]) => y);
    const low = 1.08 * ys.reduce((a, b) => Math.min(a, b), 0);
    const high = ceiling ?? 1.08 * ys.reduce((a, b) => Math.max(a, b), counts ? 1 : 0.01);
    const step = steps.find((each) => each >= TICK_SPACING * perPixel) ?? this.last;
    const ticks = Array.from({ length: this.last / step + 1 }, (_, index) => index * step);
    this.figure?.remove();
    this.figure = plot({
      width,
      height,
      ...MARGINS,
      x: { domain: [first, this.last] },
      y: fitted && ys.length ? { nice: true } : { domain: [low, high] },
      marks: [
        yGrid(),
        xAxis({ ticks: ticks.filter((x) => x >= first), tickFormat: label }),
        yAxis({ tickFormat: (y) => (counts && !Number.isInteger(y) ? "" : format(y)) }),
        marks,
      ],
    });
    this.figure.ariaHidden = "true";
    this.container.prepend(this.figure);
    this.readOut(this.pointer);
  }

  /** The place in `xs` that is nearest to the pointer. */
  private nearest({ clientX }: MouseEvent): number {
    const { left, width } = this.area.getBoundingClientRect();
    const gap = (place: number) =>
      Math.abs(this.shareOf(this.xs[place] as number) - (clientX - left) / width);
    return this.xs.reduce((best, _, place) => (gap(place) < gap(best) ? place : best), 0);
  }

  private readOut(pointer: MouseEvent | null): void {
    this.pointer = pointer;
    this.cursor.replaceChildren();
    const place = pointer ? this.nearest(pointer) : -1;
    const x = this.xs[place];
    if (x === undefined) return;
    const rule = html("div", { class: "chart-cursor" });
    rule.style.left = `${100 * this.shareOf(x)}%`;
    const rows = this.series.map((line) => {
      const value = line.values[place];
      if (value == null) return null;
      const spot = rule.appendChild(html("i"));
      spot.style.top = `${this.figure?.scale("y")?.apply(value) - MARGINS.marginTop}px`;
      spot.style.background = ink(line.colour);
      return html("div", {}, chartKey(line), html("b", {}, this.options.format(value)));
    });
    const readout = html("div", { class: "chart-readout" }, this.x.title(x), html("div", {}, ...rows));
    readout.classList.toggle("on-left", this.shareOf(x) > 0.5);
    this.cursor.append(rule, readout);
  }
}

export function chartKey({ label, colour, dashed }: Line): HTMLElement {
  const key = html("span", { class: `chart-key${dashed ? " dashed" : ""}` }, label);
  key.style.setProperty("--series", ink(colour));
  return key;
}
