/** A study's curves, box plots, scatter plot and landscape. */

import { chartKey } from "../charts/line-chart";
import { heatGrid, outlined } from "../mimic/heat-grid";
import { html, svg } from "../shared/dom";
import { number } from "../shared/format";
import { chart, colourOf, label, type Scale, scale, series, xAxis, yAxis } from "./frame";
import type { Box, Boxes, Curves, Heat, Scatter } from "./types";

const [HEIGHT, LEFT, RIGHT, TOP, FOOT] = [280, 52, 20, 12, 42];
const BOX_ROW = 30;
const LETTER_WIDTH = 6.4;

function keys(labels: string[]): Element[] {
  return labels.map((text, index) => chartKey({ label: text, colour: colourOf(index) }));
}

function axes(x: Scale, y: Scale, width: number, title: string): SVGElement[] {
  const named = label(title, (LEFT + width - RIGHT) / 2, HEIGHT - 10);
  return [...xAxis(x, TOP, HEIGHT - FOOT), ...yAxis(y, LEFT, width - RIGHT), named];
}

export function curvesChart({ title, curves }: Curves): HTMLElement {
  const bands = curves.map(({ label: name, mean, margin }) => {
    const edge = (side: number) => mean.map((value, index) => value + side * (margin?.[index] ?? 0));
    return { name, mean, margin, low: edge(-1), high: edge(1) };
  });
  const rows = bands.flatMap(({ name, mean, margin, low, high }) =>
    mean.map((value, index) => [name, index + 1, value, margin && low[index], margin && high[index]]),
  );
  function draw(width: number): SVGElement[] {
    const x = scale([1, ...bands.map(({ mean }) => mean.length)], LEFT, width - RIGHT, 50, 1);
    const y = scale(
      bands.flatMap(({ low, high }) => [...low, ...high]),
      HEIGHT - FOOT,
      TOP,
      32,
    );
    const points = (values: number[]) => values.map((value, index) => `${x(index + 1)},${y(value)}`);
    const drawn = bands.map(({ name, mean, low, high }, index) =>
      series(
        index,
        `${name}: ends at ${number(mean.at(-1) ?? 0)}`,
        svg("path", { class: "band", d: `M${[...points(high), ...points(low).reverse()].join(" ")}z` }),
        svg("path", { class: "line", d: `M${points(mean).join(" ")}h0` }),
      ),
    );
    return [...axes(x, y, width, "Generation"), ...drawn];
  }
  const header = ["series", "generation", "mean", "low", "high"];
  const legend = keys(bands.map(({ name }) => name));
  return chart({ title, height: HEIGHT, keys: legend, rows: () => [header, ...rows], draw });
}

function boxMarks({ values, quartiles, whiskers, published }: Box, x: Scale, y: number): SVGElement[] {
  const [low, median, high] = quartiles;
  const outline = `M${x(low)} ${y - 8}H${x(high)}v16H${x(low)}z`;
  const reach = `M${x(whiskers[0])} ${y}H${x(low)}M${x(high)} ${y}H${x(whiskers[1])}`;
  const theirs = published === null ? [] : [`M${x(published)} ${y - 6}l6 6-6 6-6-6z`];
  return [
    svg("path", { class: "band", d: outline }),
    svg("path", { class: "line thin", d: outline + reach }),
    svg("path", { class: "line", d: `M${x(median)} ${y - 8}v16` }),
    ...values.map((value) => svg("circle", { class: "trial", cx: x(value), cy: y, r: 2.5 })),
    ...theirs.map((d) => svg("path", { class: "published", d })),
  ];
}

export function boxesChart({ title, boxes }: Boxes): HTMLElement {
  const names = [...new Set(boxes.map((each) => each.series))];
  const row = Math.min(Math.max(BOX_ROW, (HEIGHT - FOOT) / boxes.length), 2 * BOX_ROW);
  const bottom = boxes.length * row;
  const published = boxes.flatMap((each) => each.published ?? []);
  function draw(width: number): SVGElement[] {
    const longest = Math.max(...boxes.map((each) => each.label.length));
    const letters = Math.min(longest, Math.floor(width / 2 / LETTER_WIDTH));
    const left = letters * LETTER_WIDTH;
    const x = scale([...boxes.flatMap((each) => each.values), ...published], left + 20, width - RIGHT, 56);
    const drawn = boxes.flatMap((box, index) => {
      const y = (index + 0.5) * row;
      const name = box.label.length > letters ? `${box.label.slice(0, letters - 1)}…` : box.label;
      const tip = `${box.label}: median ${number(box.quartiles[1])}`;
      return [label(name, left, y, "end"), series(names.indexOf(box.series), tip, ...boxMarks(box, x, y))];
    });
    return [...xAxis(x, 0, bottom), ...drawn];
  }
  const legend = ["● one trial", ...(published.length ? ["◇ the paper’s mean"] : [])];
  return chart({
    title,
    height: bottom + 24,
    keys: legend.map((text) => html("span", {}, text)),
    rows: () => [["cell", "value"], ...boxes.flatMap((box) => box.values.map((value) => [box.label, value]))],
    draw,
  });
}

export function scatterChart({ title, points, ...named }: Scatter): HTMLElement {
  const names = [...new Set(points.map((each) => each.series))];
  function draw(width: number): SVGElement[] {
    const x = scale([0, ...points.map((each) => each.x)], LEFT, width - RIGHT, 50);
    const y = scale(
      points.map((each) => each.y),
      HEIGHT - FOOT,
      TOP,
      32,
    );
    const drawn = names.flatMap((name, index) => {
      const own = points.filter((each) => each.series === name);
      const d = `M${own.map((each) => `${x(each.x)},${y(each.y)}`).join(" ")}`;
      const dots = own.map((each) => {
        const tip = `${each.label}: ${number(each.y)} after ${number(each.x)}`;
        return series(index, tip, svg("circle", { cx: x(each.x), cy: y(each.y), r: 4 }));
      });
      return [series(index, name, svg("path", { class: "line thin", d })), ...dots];
    });
    return [...axes(x, y, width, named.x), ...drawn];
  }
  const rows = () => [["", named.x, named.y], ...points.map((each) => [each.label, each.x, each.y])];
  return chart({ title, height: HEIGHT, keys: keys(names), rows, draw });
}

export function heatChart({ x, y, xs, ys, values, marked }: Heat): HTMLElement {
  const axis = (title: string, all: number[]) => ({ title, labels: [all[0], all.at(-1)].map(String) });
  const [width, height] = [1 / xs.length, 1 / ys.length];
  const corner = `M${xs.indexOf(marked[0]) * width} ${ys.indexOf(marked[1]) * height}`;
  return heatGrid({
    values,
    across: axis(x, xs),
    up: axis(y, ys),
    format: (value) => value.toFixed(3),
    marks: outlined(`${corner}h${width}v${height}h${-width}z`),
    place: (column, row) => `${x} ${xs[column]}, ${y} ${ys[row]}`,
  });
}
