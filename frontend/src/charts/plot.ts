/** Observable Plot, with the studio's axes and colours. */

import * as Plot from "@observablehq/plot";
import "./charts.css";

export type Figure = SVGSVGElement & Plot.Plot;

const { format: tickFormat } = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const AXIS = { tickFormat, tickSize: 0, tickPadding: 7, labelAnchor: "center", labelArrow: "none" } as const;
const GRID = { stroke: "var(--line)", strokeOpacity: 1 };

export const xAxis = (options: Plot.AxisXOptions) => Plot.axisX({ ...AXIS, tickSpacing: 64, ...options });
export const yAxis = (options: Plot.AxisYOptions) => Plot.axisY({ ...AXIS, tickSpacing: 32, ...options });
export const xGrid = (options: Plot.GridXOptions = {}) =>
  Plot.gridX({ ...GRID, tickSpacing: 64, ...options });
export const yGrid = () => Plot.gridY({ ...GRID, tickSpacing: 32 });

/** Which of the theme's series colours, from 1, or the name of a design token. */
export type Colour = number | string;

export function ink(colour: Colour): string {
  return `var(--${typeof colour === "number" ? `series-${colour}` : colour})`;
}

/** The content security policy refuses Plot's own style element, so charts.css stands in for it. */
export function styled<E extends Element>(figure: E): E {
  figure.querySelector("style")?.remove();
  figure.classList.add("plot");
  for (const group of figure.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
  return figure;
}

export function plot(options: Plot.PlotOptions): Figure {
  const figure = styled(Plot.plot(options) as Figure);
  if (options.ariaLabel) figure.role = "img";
  return figure;
}

/** A chart is drawn again at each width, so that its text keeps its size. It must not resize `element`. */
export function onWidth(element: Element, draw: (width: number) => void): void {
  new ResizeObserver(() => element.clientWidth && draw(element.clientWidth)).observe(element);
}
