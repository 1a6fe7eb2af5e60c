/** Leaving a page and coming back to it. */

/** The server forbids stored copies, and this deals with the ones that a browser keeps in memory. */
export function keepCurrent(): void {
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // Coming back to a refused form, or reloading it, then asks for the form and does not send it again.
  history.replaceState(history.state, "");
}

/** Never settles, so that whatever awaits it stays busy until the next page is here. */
export function leaveFor(url: string, how: "assign" | "replace" = "assign"): Promise<never> {
  location[how](url);
  return new Promise(() => {});
}
