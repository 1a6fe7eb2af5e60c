/** A table as CSV: all of its pages, with the exact values that its cells carry. */

import type { Cell, Rows } from "../charts/rows";
import { getFile, getPage } from "../shared/api";
import { csvFile } from "./csv";

const GROUPED_NUMBER = /^[+−-]?\d{1,3}(,\d{3})*(\.\d+)?$/;
const NO_VALUE = /^[–—]?$/;
const PAGE_LINKS = "a[rel=next], a[rel=prev]";

type Row = Map<string, Cell>;

function textOf(cell: Element): string {
  const copy = cell.cloneNode(true) as Element;
  for (const each of copy.querySelectorAll("svg, select, [hidden], [aria-hidden=true]")) each.remove();
  for (const each of copy.querySelectorAll("div, p, li, br, span, small")) {
    each.before(" ");
    each.after(" ");
  }
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function exactValue(cell: HTMLElement): Cell {
  const carrier = cell.matches("[data-value]") ? cell : cell.querySelector<HTMLElement>("[data-value]");
  if (carrier) return carrier.dataset.value === "None" ? "" : carrier.dataset.value;
  const [text, time] = [textOf(cell), cell.querySelector("time")];
  if (time?.dateTime && textOf(time) === text) return time.dateTime;
  if (NO_VALUE.test(text)) return "";
  const isNumber = GROUPED_NUMBER.test(text) && !cell.querySelector(".title");
  return isNumber ? text.replace(/[+,]/g, "").replace("−", "-") : text;
}

/** Rows of cells, in which a cell that spans several places stands in each of them. */
function spread(rows: Iterable<HTMLTableRowElement>): HTMLTableCellElement[][] {
  const all = [...rows];
  const grid = all.map((): HTMLTableCellElement[] => []);
  all.forEach((row, top) => {
    let left = 0;
    for (const cell of row.cells) {
      while (grid[top]?.[left]) left++;
      for (const line of grid.slice(top, top + cell.rowSpan))
        for (let across = 0; across < cell.colSpan; across++) line[left + across] = cell;
    }
  });
  return grid;
}

/** Distinct, so that rows can be keyed by them. Null for a column of controls, which has a hidden heading. */
function columnNames(table: HTMLTableElement): (string | null)[] {
  const head = spread(table.tHead?.rows ?? []);
  const names: (string | null)[] = [];
  for (const [column, cell] of (head.at(-1) ?? []).entries()) {
    const name = [...new Set(head.map((row) => textOf(row[column] ?? cell)))].join(" ").trim();
    const hidden = cell.querySelector(".visually-hidden");
    if (hidden && textOf(hidden) === name) names.push(null);
    else names.push(names.includes(name) ? `${name} (${column + 1})` : name);
  }
  return names;
}

function rowsOf(table: HTMLTableElement): Row[] {
  const names = columnNames(table);
  const shown = table.querySelectorAll<HTMLTableRowElement>(":scope > :is(tbody, tfoot) > tr:not([hidden])");
  return spread(shown).map((cells) => {
    const row: Row = new Map();
    cells.forEach((cell, column) => {
      const name = names[column];
      if (name == null || cell === cells[column - 1]) return;
      if (!cell.dataset.values) row.set(name, exactValue(cell));
      else
        for (const [part, value] of Object.entries<Cell>(JSON.parse(cell.dataset.values)))
          row.set(`${name} ${part}`.trim(), value);
    });
    return row;
  });
}

function pageLink(table: Element, selector: string): string | undefined {
  return table.closest(".card, main")?.querySelector(selector)?.getAttribute("href") ?? undefined;
}

/** The server's pages are fetched again from the first, with the filters that are in the address. */
async function allRows(table: HTMLTableElement): Promise<Row[]> {
  if (!pageLink(table, PAGE_LINKS)) return rowsOf(table);
  const position = [...document.querySelectorAll("table")].indexOf(table);
  const rows: Row[] = [];
  let address = new URL(location.href);
  address.searchParams.delete("page");
  for (;;) {
    const part = (await getPage(address.href)).querySelectorAll("table")[position];
    if (!part) throw new Error("The table has changed since this page was opened. Reload it and try again.");
    rows.push(...rowsOf(part));
    const next = pageLink(part, "a[rel=next]");
    if (!next) return rows;
    address = new URL(next, address);
  }
}

function apiFile(path: string): Promise<Blob> {
  const address = new URL(path, location.href);
  address.searchParams.set("format", "csv");
  return getFile(address.href);
}

export async function tableFile(table: HTMLTableElement): Promise<Blob> {
  if (table.dataset.csv) return apiFile(table.dataset.csv);
  const rows = await allRows(table);
  const filled = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const names = rows.length ? filled : columnNames(table).filter((name) => name !== null);
  return csvFile([names, ...rows.map((row) => names.map((name) => row.get(name)))] satisfies Rows);
}
