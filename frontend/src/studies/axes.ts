/** The rows of the new-study form, each a setting and its values. The server reads the values. */

import { find } from "../shared/dom";

type Entry = [setting: string, values: string];

const rows = () => [...document.querySelectorAll<HTMLElement>(".study-axis")];
const menuOf = (row: Element) => find<HTMLSelectElement>("select", row);
const entryOf = (row: Element): Entry => [menuOf(row).value, find<HTMLInputElement>("input", row).value];

function newRow([setting, values]: Entry): HTMLElement {
  const row = document.importNode(find(".study-axis", find<HTMLTemplateElement>("#axis").content), true);
  const menu = menuOf(row);
  // Another game's setting stays, for the user to remove.
  if (![...menu.options].some(({ value }) => value === setting)) menu.add(new Option(setting));
  menu.value = setting;
  find<HTMLInputElement>("input", row).value = values;
  return row;
}

function showRows(entries: Entry[]): void {
  find("#axes").replaceChildren(...entries.map(newRow));
}

export function offerFreshSettings(): void {
  showRows(rows().map(entryOf));
}

/** A setting that is chosen twice has the values of both rows. */
export function typedAxes(): Record<string, string> {
  const typed: Record<string, string> = {};
  for (const [setting, values] of rows().map(entryOf))
    if (setting && values.trim()) typed[setting] = `${typed[setting] ?? ""} ${values}`;
  return typed;
}

export function showReadings(read: Record<string, string[]>): void {
  for (const row of rows()) {
    const [setting, typed] = entryOf(row);
    const values = read[setting] ?? [];
    const reading = values.length > 1 ? `Compares ${values.join(" · ")}` : `One value: ${values[0]}`;
    find(".help", row).textContent = values.length && values[0] !== typed.trim() ? reading : "";
  }
}

export function connectAxes(onRemoval: () => void): void {
  // On Back, a browser brings back what was typed, but not the rows that were added for it.
  if (history.state?.axes) showRows(history.state.axes);
  const keep = () => history.replaceState({ ...history.state, axes: rows().map(entryOf) }, "");
  find("#axes").addEventListener("change", keep);
  find("#axes").addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    if (!button) return;
    button.parentElement?.remove();
    find("#add-axis").focus();
    keep();
    onRemoval();
  });
  find("#add-axis").addEventListener("click", () => {
    const row = newRow(["", ""]);
    find("#axes").append(row);
    menuOf(row).focus();
  });
}
