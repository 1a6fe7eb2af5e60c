/** Page state that is kept in the address. */

export function queryInteger(name: string): number | null {
  const text = new URLSearchParams(location.search).get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : null;
}

/** Changes the address without adding to the history. A null removes its parameter. */
export function setQuery(values: Record<string, string | number | null>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, `${value}`);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}
