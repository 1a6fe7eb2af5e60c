/** A study's curves, box plots, scatter plot and landscape. */

import * as Plot from "@observablehq/plot";
import { heatGrid } from "../charts/heat-grid";
import { chartKey } from "../charts/line-chart";
import { ink, onWidth, plot, xAxis, xGrid, yAxis, yGrid } from "../charts/plot";
import { offerRows, type Rows } from "../charts/rows";
import { html } from "../shared/dom";
import { number } from "../shared/format";
import type { Box, Boxes, Curves, Heat, Scatter } from "./types";

const FRAME = { height: 280, marginTop: 12, marginRight: 20, marginBottom: 42, marginLeft: 52 };
const [BOX_ROW, LETTER_WIDTH, SERIES_COLOURS] = [30, 6.4, 6];

const colourOf = (index: number) => (index % SERIES_COLOURS) + 1;
const keys = (labels: string[]) => labels.map((label, index) => chartKey({ label, colour: colourOf(index) }));

function chart(title: string, legend: Element[], rows: Rows, options: (width: number) => Plot.PlotOptions) {
  const picture = html("div");
  const element = html(
    "div",
    { "data-chart": title },
    picture,
    html("div", { class: "chart-keys" }, ...legend),
  );
  picture.style.height = `${options(0).height ?? FRAME.height}px`;
  onWidth(picture, (width) =>
    picture.replaceChildren(plot({ ...FRAME, width, ariaLabel: title, ...options(width) })),
  );
  offerRows(element, () => rows);
  return element;
}

export function curvesChart({ title, curves }: Curves): HTMLElement {
  const rows: Rows = [["series", "generation", "mean", "low", "high"]];
  const marks = curves.map(({ label, mean, margin }, index) => {
    const points = mean.map((y, place) => {
      const reach = margin?.[place] ?? 0;
      return { x: place + 1, y, low: y - reach, high: y + reach };
    });
    for (const { x, y, low, high } of points) rows.push([label, x, y, margin && low, margin && high]);
    const colour = ink(colourOf(index));
    const shared = { x: "x", title: () => `${label}: ends at ${number(mean.at(-1) ?? 0)}` };
    return [
      Plot.areaY(points, { ...shared, y1: "low", y2: "high", fill: colour, fillOpacity: 0.14 }),
      Plot.line(points, { ...shared, y: "y", stroke: colour, strokeWidth: 2, className: "line" }),
    ];
  });
  const generations = xAxis({ label: "Generation", tickFormat: (x) => (x % 1 ? "" : number(x)) });
  const axes = [
    xGrid({ strokeOpacity: (x) => (x % 1 ? 0 : 1) }),
    yGrid(),
    generations,
    yAxis({ label: null }),
  ];
  return chart(title, keys(curves.map((each) => each.label)), rows, () => ({ marks: [axes, marks] }));
}

function boxMarks(box: Box, row: number, colour: string): Plot.Markish {
  const { label, values, quartiles, whiskers, published } = box;
  const [low, median, high] = quartiles;
  const shared = { stroke: colour, title: () => `${label}: median ${number(median)}` };
  const [y, y1, y2] = [() => row, row - 0.25, row + 0.25];
  const diamond = { symbol: "square", rotate: 45, r: 5, fill: ink("surface"), stroke: ink("text") };
  return [
    Plot.ruleY([0, 1], { ...shared, y, x1: whiskers, x2: [low, high] }),
    Plot.rect([box], { ...shared, x1: low, x2: high, y1, y2, fill: colour, fillOpacity: 0.14 }),
    Plot.ruleX([median], { ...shared, y1, y2, strokeWidth: 2 }),
    Plot.dotX(values, {
      title: shared.title,
      y,
      r: 2.5,
      fill: colour,
      fillOpacity: 0.55,
      className: "trials",
    }),
    published === null ? null : Plot.dotX([published], { ...diamond, y }),
  ];
}

export function boxesChart({ title, boxes }: Boxes): HTMLElement {
  const names = [...new Set(boxes.map((each) => each.series))];
  const row = Math.min(Math.max(BOX_ROW, (FRAME.height - FRAME.marginBottom) / boxes.length), 2 * BOX_ROW);
  const marks = boxes.map((box, place) => boxMarks(box, place, ink(colourOf(names.indexOf(box.series)))));
  const legend = [
    "● one trial",
    ...(boxes.some((each) => each.published !== null) ? ["◇ the paper’s mean"] : []),
  ];
  const rows = [["cell", "value"], ...boxes.flatMap((box) => box.values.map((value) => [box.label, value]))];
  const longest = Math.max(...boxes.map((each) => each.label.length));
  // Over a single value, Plot would draw each box as wide as the chart.
  const [value = 0, ...others] = new Set(boxes.flatMap((box) => [...box.values, box.published ?? []].flat()));
  const x = others.length ? {} : { domain: [value - 1, value + 1] };
  const spans = legend.map((text) => html("span", {}, text));
  return chart(title, spans, rows, (width) => {
    const letters = Math.min(longest, Math.floor(width / 2 / LETTER_WIDTH));
    const labels = boxes.map(({ label }) =>
      label.length > letters ? `${label.slice(0, letters - 1)}…` : label,
    );
    const cells = yAxis({ ticks: [...boxes.keys()], tickFormat: (place) => labels[place], tickPadding: 20 });
    return {
      height: boxes.length * row + 24,
      marginTop: 0,
      marginBottom: 24,
      marginLeft: letters * LETTER_WIDTH + 20,
      x,
      y: { domain: [boxes.length - 0.5, -0.5], label: null },
      marks: [xGrid(), xAxis({ label: null }), cells, marks],
    };
  });
}

export function scatterChart({ title, points, ...named }: Scatter): HTMLElement {
  const names = [...new Set(points.map((each) => each.series))];
  const tip = ({ label, x, y }: Scatter["points"][number]) => `${label}: ${number(y)} after ${number(x)}`;
  const marks = names.map((name, index) => {
    const [own, colour] = [points.filter((each) => each.series === name), ink(colourOf(index))];
    return [
      Plot.line(own, { x: "x", y: "y", stroke: colour, strokeWidth: 1, title: "series" }),
      Plot.dot(own, { x: "x", y: "y", fill: colour, r: 4, title: tip }),
    ];
  });
  const axes = [xGrid(), yGrid(), xAxis({ label: named.x }), yAxis({ label: null })];
  const rows = [["", named.x, named.y], ...points.map((each) => [each.label, each.x, each.y])];
  return chart(title, keys(names), rows, () => ({ x: { zero: true }, marks: [axes, marks] }));
}

export function heatChart({ x, y, xs, ys, values, marked }: Heat): HTMLElement {
  const axis = (title: string, all: number[]) => ({ title, labels: [all[0], all.at(-1)].map(String) });
  return heatGrid({
    values,
    across: axis(x, xs),
    up: axis(y, ys),
    format: (value) => value.toFixed(3),
    boxed: [xs.indexOf(marked[0]), ys.indexOf(marked[1])],
    place: (column, row) => `${x} ${xs[column]}, ${y} ${ys[row]}`,
  });
}
