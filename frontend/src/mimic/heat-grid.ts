/** A table of values as a square of colours, with its first row at the bottom. */

import { offerRows } from "../charts/plot-export";
import { html, svg } from "../shared/dom";

/** From dark to light, so that it reads in both themes and without colour vision. */
const RAMP = [
  [24, 26, 66],
  [38, 82, 128],
  [28, 143, 135],
  [126, 200, 112],
  [252, 236, 150],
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
  marks: SVGElement[];
  /** Names the cell under the pointer. */
  place: (column: number, row: number) => string;
  onPick?: (column: number) => void;
}

function colour(share: number): number[] {
  const position = share * (RAMP.length - 1);
  const [from = [], to = from] = RAMP.slice(Math.floor(position));
  return from.map((channel, index) => channel + ((to[index] ?? channel) - channel) * (position % 1));
}

function picture(values: number[][], low: number, high: number): HTMLCanvasElement {
  const [width, height] = [values[0]?.length ?? 1, values.length];
  const canvas = html("canvas", { width, height });
  const pixels = values
    .toReversed()
    .flatMap((row) => row.flatMap((value) => [...colour((value - low) / (high - low || 1)), 255]));
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  return canvas;
}

function labels(kind: string, texts: string[]): HTMLElement {
  return html("div", { class: `heat-labels ${kind}` }, ...texts.map((text) => html("span", {}, text)));
}

function scale(low: string, high: string): HTMLElement {
  const ramp = html("i");
  ramp.style.background = `linear-gradient(90deg, ${RAMP.map((stop) => `rgb(${stop})`)})`;
  return html("span", { class: "heat-scale" }, low, ramp, high);
}

function bindPointer(
  square: HTMLElement,
  readout: HTMLElement,
  { values, place, format, onPick }: Grid,
): void {
  const index = (share: number, count: number) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  const cellAt = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left, bottom, width, height } = square.getBoundingClientRect();
    return [
      index((clientX - left) / width, values[0]?.length ?? 1),
      index((bottom - clientY) / height, values.length),
    ];
  };
  square.addEventListener("pointermove", (event) => {
    const [column, row] = cellAt(event);
    readout.textContent = `${place(column, row)}: ${format(values[row]?.[column] ?? 0)}`;
  });
  square.addEventListener("pointerleave", () => readout.replaceChildren());
  square.addEventListener("click", (event) => onPick?.(cellAt(event)[0]));
}

export function heatGrid(grid: Grid): HTMLElement {
  const { values, across, up, format, marks, place } = grid;
  const low = Math.min(...values.map((row) => Math.min(...row)));
  const high = Math.max(...values.map((row) => Math.max(...row)));
  const square = html(
    "div",
    { class: "heat-square", role: "img", "aria-label": `${up.title} against ${across.title}` },
    picture(values, low, high),
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, ...marks),
  );
  const readout = html("span", { class: "heat-readout" });
  bindPointer(square, readout, grid);
  square.append(readout);
  const figure = html(
    "figure",
    { class: "heat-grid" },
    html("span", { class: "heat-title up" }, up.title),
    labels("up", up.labels),
    square,
    labels("across", across.labels),
    html(
      "figcaption",
      {},
      html("span", { class: "heat-title" }, across.title),
      scale(format(low), format(high)),
    ),
  );
  offerRows(figure, () => [
    ["Place", "Value"],
    ...values.flatMap((cells, row) => cells.map((value, column) => [place(column, row), value])),
  ]);
  return figure;
}

/** A shape with a dark edge, which shows on every colour of the ramp. */
export function outlined(path: string): SVGElement[] {
  return ["edge", "core"].map((part) => svg("path", { class: part, d: path }));
}
