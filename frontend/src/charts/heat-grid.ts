/** A table of values as a square of colours, with its first row at the bottom. */

import * as Plot from "@observablehq/plot";
import { html } from "../shared/dom";
import { type Figure, onWidth, plot, styled, xAxis, yAxis } from "./plot";
import { offerRows } from "./rows";

/** From dark to light, so that it reads in both themes and without colour vision. */
const RAMP = ["#181a42", "#265280", "#1c8f87", "#7ec870", "#fcec96"];
const SHADES = 255;
const LETTER_WIDTH = 6.4;
/** A bright line with a dark edge shows on every colour of the ramp. */
const PENS = [
  { stroke: "#17231f", strokeWidth: 4 },
  { stroke: "#ff6f9c", strokeWidth: 2 },
];

export interface Axis {
  title: string;
  labels: string[];
}

export interface Grid {
  values: number[][];
  across: Axis;
  up: Axis;
  format: (value: number) => string;
  /** Drawn on top, in shares of the square from its bottom left corner. */
  lines?: number[][][];
  boxed?: [column: number, row: number];
  /** Names the cell under the pointer. */
  place: (column: number, row: number) => string;
  onPick?: (column: number) => void;
}

function axis({ title, labels }: Axis) {
  const last = Math.max(labels.length - 1, 1);
  const tickFormat = (share: number) => labels[Math.round(share * last)];
  return { label: title, ticks: labels.map((_, index) => index / last), tickFormat };
}

export function heatGrid(grid: Grid): HTMLElement {
  const { values, across, up, format, lines = [], boxed, place, onPick } = grid;
  const [columns, rows] = [values[0]?.length ?? 1, values.length];
  const low = Math.min(...values.map((row) => Math.min(...row)));
  const high = Math.max(...values.map((row) => Math.max(...row)));
  const span = high - low || 1;
  const outline = (column: number, row: number) =>
    [0, 1, 1, 0, 0].map((right, corner) => [(column + right) / columns, (row + ((corner >> 1) & 1)) / rows]);
  // One shape for each shade, since an element for each of 25,000 cells is slow.
  const shades = Array.from({ length: SHADES + 1 }, () => ({
    type: "Polygon",
    coordinates: [] as unknown[],
  }));
  for (const [row, cells] of values.entries())
    for (const [column, value] of cells.entries())
      shades[Math.round((SHADES * (value - low)) / span)]?.coordinates.push(outline(column, row));
  const drawnOver = boxed && Math.min(...boxed) >= 0 ? [outline(...boxed)] : lines;
  const color = { type: "linear", domain: [0, SHADES], range: RAMP, interpolate: "rgb" } as const;
  const options: Plot.PlotOptions = {
    ariaLabel: `${up.title} against ${across.title}`,
    marginTop: 8,
    marginRight: 16,
    marginBottom: 38,
    marginLeft: 26 + LETTER_WIDTH * Math.max(...up.labels.map((each) => each.length)),
    x: { domain: [0, 1] },
    y: { domain: [0, 1] },
    color,
    marks: [
      Plot.geo(shades, { fill: (_, shade) => shade, shapeRendering: "crispEdges" }),
      PENS.map((pen) => drawnOver.map((points) => Plot.line(points, pen))),
      xAxis(axis(across)),
      yAxis(axis(up)),
    ],
  };
  const tickFormat = (shade: number) => format(shade ? high : low);
  const ramp = { width: 160, height: 30, tickSize: 0, marginTop: 4, marginLeft: 20, marginRight: 20 };
  const scale = styled(Plot.legend({ color, ...ramp, ticks: [0, SHADES], tickFormat }));
  const [square, readout] = [html("div"), html("div", { class: "chart-readout", hidden: true })];
  const element = html("div", { class: "heat-grid" }, square, scale, readout);
  let figure: Figure;
  onWidth(square, (width) => {
    figure = plot({ ...options, width, height: width });
    square.replaceChildren(figure);
  });

  function cellAt({ clientX, clientY }: MouseEvent): [number, number] | null {
    const { left, top } = square.getBoundingClientRect();
    const column = Math.floor(columns * figure?.scale("x")?.invert?.(clientX - left));
    const row = Math.floor(rows * figure?.scale("y")?.invert?.(clientY - top));
    return values[row]?.[column] === undefined ? null : [column, row];
  }
  square.addEventListener("pointermove", (event) => {
    const cell = cellAt(event);
    readout.hidden = !cell;
    if (cell) readout.textContent = `${place(...cell)}: ${format(values[cell[1]]?.[cell[0]] ?? 0)}`;
  });
  square.addEventListener("pointerleave", () => readout.toggleAttribute("hidden", true));
  square.addEventListener("click", (event) => {
    const cell = cellAt(event);
    if (cell) onPick?.(cell[0]);
  });
  offerRows(element, () => [
    ["Place", "Value"],
    ...values.flatMap((cells, row) => cells.map((value, column) => [place(column, row), value])),
  ]);
  return element;
}
