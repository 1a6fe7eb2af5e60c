/** Keeps the run list current. */

import "../run/list.css";
import { getPage } from "../shared/api";
import { sleep } from "../shared/coalesced";

const REFRESH_MS = { active: 1500, idle: 4000 };

/** Only cells that differ are replaced, so that focus and selection stay where they are. */
function update(row: HTMLTableRowElement, fresh: HTMLTableRowElement): void {
  row.toggleAttribute("data-active", fresh.hasAttribute("data-active"));
  [...fresh.cells].forEach((cell, index) => {
    if (!cell.isEqualNode(row.cells.item(index))) row.cells.item(index)?.replaceWith(cell);
  });
}

function rowsOf(page: Document): HTMLTableRowElement[] {
  return [...page.querySelectorAll<HTMLTableRowElement>(".run-list tbody tr")];
}

async function refresh(): Promise<void> {
  const page = await getPage(location.href);
  const body = document.querySelector(".run-list tbody");
  const freshRows = rowsOf(page);
  // The first run, the loss of the last and signing out all change more than rows.
  if (Boolean(body) !== freshRows.length > 0) return location.reload();
  const ids = new Set(freshRows.map((row) => row.id));
  for (const row of rowsOf(document)) if (!ids.has(row.id)) row.remove();
  freshRows.forEach((fresh, index) => {
    const row = rowsOf(document)[index];
    if (row?.id === fresh.id) update(row, fresh);
    else body?.insertBefore(fresh, row ?? null);
  });
}

async function follow(): Promise<void> {
  for (;;) {
    await sleep(REFRESH_MS[document.querySelector(".run-list [data-active]") ? "active" : "idle"]);
    // A studio that is restarting answers the next time.
    if (!document.hidden) await refresh().catch(() => {});
  }
}

void follow();
