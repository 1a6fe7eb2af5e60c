/** Keeps the run list true to the address and to the runs, without loading the page again. */

import { getPage } from "../shared/api";
import { find } from "../shared/dom";

function rowsOf(page: Document): HTMLTableRowElement[] {
  return [...page.querySelectorAll<HTMLTableRowElement>(".run-list tbody tr")];
}

/** Only cells that differ are replaced, so that focus and selection stay where they are. */
function updateRow(row: HTMLTableRowElement, fresh: HTMLTableRowElement): void {
  row.toggleAttribute("data-active", fresh.hasAttribute("data-active"));
  [...fresh.cells].forEach((cell, index) => {
    if (!cell.isEqualNode(row.cells.item(index))) row.cells.item(index)?.replaceWith(cell);
  });
}

function updateRows(freshRows: HTMLTableRowElement[]): void {
  const ids = new Set(freshRows.map((row) => row.id));
  for (const row of rowsOf(document)) if (!ids.has(row.id)) row.remove();
  freshRows.forEach((fresh, index) => {
    const row = document.getElementById(fresh.id) as HTMLTableRowElement | null;
    const occupant = rowsOf(document)[index] ?? null;
    if (row) updateRow(row, fresh);
    if (!row || row !== occupant) find(".run-list tbody").insertBefore(row ?? fresh, occupant);
  });
}

function updatePart(part: Element, fresh: Element): void {
  if (part.isEqualNode(fresh)) return;
  const focused = [...part.querySelectorAll("a")].indexOf(document.activeElement as HTMLAnchorElement);
  part.replaceChildren(...fresh.childNodes);
  part.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
}

export async function refreshList(): Promise<void> {
  const asked = location.href;
  const page = await getPage(asked);
  if (asked !== location.href) return; // The newer address has its own refresh coming.
  const [list, fresh] = [document, page].map((each) => each.querySelector<HTMLElement>(".run-list"));
  // The first run and the loss of the last change more than rows.
  if (Boolean(list) !== Boolean(fresh)) return location.reload();
  if (!list || !fresh) return;
  list.dataset.csv = fresh.dataset.csv;
  updateRows(rowsOf(page));
  for (const part of document.querySelectorAll("[data-part]")) updatePart(part, find(`#${part.id}`, page));
  list.removeAttribute("aria-busy");
}
