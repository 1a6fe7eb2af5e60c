/** A uPlot chart drawn again as vectors, from its data and scales. */

import type UPlot from "uplot";
import type { Rows } from "../charts/plot-export";
import { svg } from "../shared/dom";
import { type Attributes, label, paint, rounded } from "./paint";

const LEGEND_ROW = 18;
const LETTER_WIDTH = 6.4;
const SWATCH = 16;

/** Where uPlot keeps the ticks that it chose and their labels. */
type DrawnAxis = UPlot.Axis & { _splits?: number[]; _values?: (string | null)[] };

function nameOf(series?: UPlot.Series): string {
  return typeof series?.label === "string" ? series.label : "";
}

export function plotRows(plot: UPlot): Rows {
  const used = [...plot.series.keys()].filter((index) => !index || stretches(plot, index).length);
  const rows = Array.from(plot.data[0], (_, place) => used.map((index) => plot.data[index]?.[place]));
  return [used.map((index) => nameOf(plot.series[index])), ...rows];
}

function styleOf(plot: UPlot, style: unknown, index: number): unknown {
  return typeof style === "function" ? style(plot, index) : style;
}

function position(plot: UPlot, value: number, scale = "y"): number {
  const offset = scale === "x" ? plot.over.offsetLeft : plot.over.offsetTop;
  return rounded(offset + plot.valToPos(value, scale));
}

/** The unbroken stretches of a series, as "x y" points. */
function stretches(plot: UPlot, index: number): string[][] {
  const { scale, spanGaps } = plot.series[index] ?? {};
  const all: string[][] = [[]];
  Array.from(plot.data[0]).forEach((x, place) => {
    const y = plot.data[index]?.[place];
    if (y != null) all.at(-1)?.push(`${position(plot, x, "x")} ${position(plot, y, scale)}`);
    else if (y === null && !spanGaps) all.push([]);
  });
  return all.filter((each) => each.length);
}

function stroke(plot: UPlot, index: number): Attributes {
  const { stroke: colour, width, dash } = plot.series[index] ?? {};
  const pattern = dash?.join(" ") || undefined;
  return {
    ...paint("stroke", styleOf(plot, colour, index)),
    "stroke-width": width,
    "stroke-dasharray": pattern,
  };
}

function drawnSeries(plot: UPlot): number[] {
  const isDrawn = (index: number) => plot.series[index]?.show && plot.series[index].width;
  return [...plot.series.keys()].filter(
    (index) =>
      index && isDrawn(index) && stroke(plot, index).stroke !== "none" && stretches(plot, index).length,
  );
}

function line(plot: UPlot, index: number): SVGElement[] {
  const style = stroke(plot, index);
  return stretches(plot, index).map((points) => {
    const dot = points.length === 1 && { d: `M${points}h0`, "stroke-width": 6, "stroke-linecap": "round" };
    return svg("path", {
      d: `M${points.join("L")}`,
      fill: "none",
      "stroke-linejoin": "round",
      ...style,
      ...dot,
    });
  });
}

function band(plot: UPlot, { series: [upper, lower], fill }: UPlot.Band, index: number): SVGElement[] {
  const outline = [...stretches(plot, upper).flat(), ...stretches(plot, lower).flat().toReversed()];
  if (!outline.length || !plot.series[upper]?.show) return [];
  return [svg("path", { d: `M${outline.join("L")}z`, ...paint("fill", styleOf(plot, fill, index)) })];
}

function axis(
  plot: UPlot,
  { scale, grid, _splits = [], _values = [] }: DrawnAxis,
  index: number,
): SVGElement[] {
  const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = plot.over;
  const rule = paint("stroke", grid?.show && styleOf(plot, grid.stroke, index));
  return _splits.flatMap((value, tick) => {
    const [at, text] = [position(plot, value, scale), `${_values[tick] ?? ""}`];
    return scale === "x"
      ? [
          svg("path", { d: `M${at} ${top}v${height}`, ...rule }),
          label(text, at, top + height + 11, { "text-anchor": "middle" }),
        ]
      : [
          svg("path", { d: `M${left} ${at}h${width}`, ...rule }),
          label(text, left - 6, at, { "text-anchor": "end" }),
        ];
  });
}

function axisTitle(plot: UPlot, { scale, label: title }: UPlot.Axis): SVGElement[] {
  const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = plot.over;
  const own = typeof title === "string" ? title : "";
  const centred = { "text-anchor": "middle" };
  if (scale === "x")
    return [label(own || nameOf(plot.series[0]), left + width / 2, top + height + 26, centred)];
  return own ? [label(own, -top - height / 2, 8, { ...centred, transform: "rotate(-90)" })] : [];
}

/** In the coordinates of the plot's canvas. */
export function plotShapes(plot: UPlot): SVGElement[] {
  const { bands = [] } = plot as UPlot & Pick<UPlot.Options, "bands">;
  const axes = plot.axes.filter((each) => each.show);
  return [
    ...axes.flatMap((each, index) => [...axis(plot, each, index), ...axisTitle(plot, each)]),
    ...bands.flatMap((each, index) => band(plot, each, index)),
    ...drawnSeries(plot).flatMap((index) => line(plot, index)),
  ];
}

/** A key to the lines, wrapped to the plot's width. */
export function plotLegend(plot: UPlot): { shapes: SVGElement[]; width: number; height: number } {
  const start = plot.over.offsetLeft;
  let [x, y, width] = [start, LEGEND_ROW, plot.width];
  const shapes = drawnSeries(plot).flatMap((index) => {
    const name = nameOf(plot.series[index]);
    const room = 2 * SWATCH + LETTER_WIDTH * name.length;
    if (x > start && x + room > plot.width) [x, y] = [start, y + LEGEND_ROW];
    const key = [
      svg("path", { d: `M${x} ${y}h${SWATCH}`, ...stroke(plot, index) }),
      label(name, x + SWATCH + 5, y),
    ];
    x += room;
    width = Math.max(width, x);
    return key;
  });
  return { shapes, width, height: y + LEGEND_ROW / 2 };
}
