/** Keeps the run list current while any of its runs is active. */

import "../run/list.css";
import { getPage } from "../shared/api";
import { sleep } from "../shared/coalesced";

const REFRESH_MS = 1500;

/** Only cells that differ are replaced, so that focus and selection stay where they are. */
function update(row: HTMLTableRowElement, fresh: HTMLTableRowElement): void {
  row.toggleAttribute("data-active", fresh.hasAttribute("data-active"));
  [...fresh.cells].forEach((cell, index) => {
    if (!cell.isEqualNode(row.cells.item(index))) row.cells.item(index)?.replaceWith(cell);
  });
}

async function refresh(): Promise<void> {
  const page = await getPage(location.href);
  for (const row of document.querySelectorAll<HTMLTableRowElement>(".run-list tbody tr")) {
    const fresh = page.querySelector<HTMLTableRowElement>(`#${row.id}`);
    if (fresh) update(row, fresh);
  }
}

async function follow(): Promise<void> {
  while (document.querySelector(".run-list [data-active]")) {
    await sleep(REFRESH_MS);
    // A studio that is restarting answers the next time.
    if (!document.hidden) await refresh().catch(() => {});
  }
}

void follow();
