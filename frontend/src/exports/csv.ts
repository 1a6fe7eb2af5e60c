/** CSV that spreadsheets read as data. bt_studio/exports/tables.py writes the API's by the same rules. */

import type { Cell, Rows } from "../charts/rows";

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
/** Without it, Excel reads UTF-8 as a local code page. */
const BYTE_ORDER_MARK = "\ufeff";

function field(cell: Cell): string {
  const text = `${cell ?? ""}`;
  if (typeof cell === "number" || NUMBER.test(text) || !text) return text;
  // Always quoted, since some spreadsheets also split at semicolons and tabs.
  return `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

export function csvFile(rows: Rows): Blob {
  const lines = rows.map((row) => `${row.map(field).join(",")}\r\n`);
  return new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" });
}
