/** What pages tell the download menus, where the page's elements alone do not say enough. */

import type UPlot from "uplot";

export type Cell = string | number | boolean | null | undefined;
/** The first row names the columns. */
export type Rows = Cell[][];

export const plots = new WeakMap<Element, UPlot>();
export const rowSources = new WeakMap<Element, () => Rows>();

/** Lets a plot be saved as SVG, PNG and CSV. The first series' label names the x axis. */
export function offerPlot(plot: UPlot): void {
  plots.set(plot.root, plot);
}

/** Gives the CSV of a chart, or of a table that shows only some of its rows. */
export function offerRows(element: Element, rows: () => Rows): void {
  rowSources.set(element, rows);
}
