/** What a study's charts share: scales, axes, colours and a legend. */

import { offerRows, type Rows } from "../charts/plot-export";
import { html, svg } from "../shared/dom";

const SERIES_COLOURS = 6;
const tickText = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

export interface Scale {
  (value: number): number;
  ticks: number[];
}

/** Spans `values`, between two places in pixels, with round ticks at least `spacing` apart. */
export function scale(values: number[], from: number, to: number, spacing: number, leastStep = 0): Scale {
  const low = values.reduce((a, b) => Math.min(a, b));
  const span = values.reduce((a, b) => Math.max(a, b)) - low || 1;
  const rough = Math.max((span * spacing) / Math.abs(to - from), leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const count = Math.floor((low + span) / step) - first + 1;
  const ticks = Array.from({ length: count }, (_, index) => (first + index) * step || 0);
  return Object.assign((value: number) => from + ((value - low) / span) * (to - from), { ticks });
}

export function label(text: string, x: number, y: number, anchor = "middle"): SVGElement {
  return svg("text", { x, y, "text-anchor": anchor, dy: "0.32em" }, text);
}

export function xAxis(x: Scale, top: number, bottom: number): SVGElement[] {
  return x.ticks.flatMap((tick) => [
    svg("path", { class: "grid", d: `M${x(tick)} ${top}V${bottom}` }),
    label(tickText.format(tick), x(tick), bottom + 12),
  ]);
}

export function yAxis(y: Scale, left: number, right: number): SVGElement[] {
  return y.ticks.flatMap((tick) => [
    svg("path", { class: "grid", d: `M${left} ${y(tick)}H${right}` }),
    label(tickText.format(tick), left - 6, y(tick), "end"),
  ]);
}

export function colourOf(index: number): number {
  return (index % SERIES_COLOURS) + 1;
}

/** Marks in one series' colour, with a tooltip. */
export function series(index: number, title: string, ...marks: SVGElement[]): SVGElement {
  const group = svg("g", {}, svg("title", {}, title), ...marks);
  group.style.color = `var(--series-${colourOf(index)})`;
  return group;
}

export interface Drawing {
  title: string;
  height: number;
  keys: Element[];
  rows: () => Rows;
  draw: (width: number) => SVGElement[];
}

/** It is drawn again at each width, so that its text keeps its size. */
export function chart({ title, height, keys, rows, draw }: Drawing): HTMLElement {
  const picture = svg("svg", { width: "100%", height, role: "img", "aria-label": title });
  const legend = html("div", { class: "study-keys" }, ...keys);
  const element = html("div", { class: "study-chart", "data-chart": title }, picture, legend);
  const sizes = new ResizeObserver(() => {
    if (element.clientWidth) picture.replaceChildren(...draw(element.clientWidth));
  });
  sizes.observe(element);
  offerRows(element, rows);
  return element;
}
