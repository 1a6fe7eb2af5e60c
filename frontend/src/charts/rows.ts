/** What pages tell the download menus, where the page's elements alone do not say enough. */

export type Cell = string | number | boolean | null | undefined;
/** The first row names the columns. */
export type Rows = Cell[][];

export const rowSources = new WeakMap<Element, () => Rows>();

/** Gives the CSV of a chart, or of a table that shows only some of its rows. */
export function offerRows(element: Element, rows: () => Rows): void {
  rowSources.set(element, rows);
}
