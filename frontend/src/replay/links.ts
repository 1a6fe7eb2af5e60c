/** Links to a tick. */

import { copy } from "../shared/toast";
import { setQuery } from "../shared/url";
import type { Clock } from "./clock";

/** Browsers limit how often a page may change its address. */
const SETTLE_MS = 200;

/** `link` names this very game, also where the address only says "the latest" or "the fittest". */
export function bindLinks(button: HTMLElement, link: string, clock: Clock): void {
  const url = new URL(link, location.href);
  button.addEventListener("click", () => {
    url.searchParams.set("tick", `${clock.tick}`);
    void copy(url.href, `Link to tick ${clock.tick}`);
  });

  let pending = 0;
  let wanted: number | null | undefined;
  clock.onChange(() => {
    const tick = clock.playing ? null : clock.tick;
    if (tick === wanted) return;
    wanted = tick;
    clearTimeout(pending);
    pending = window.setTimeout(() => setQuery({ ...Object.fromEntries(url.searchParams), tick }), SETTLE_MS);
  });
}
