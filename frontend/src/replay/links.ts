/** Links to a tick, and to a step within it. */

import { copy } from "../shared/toast";
import { setQuery } from "../shared/url";
import type { Clock } from "./clock";
import type { DebugState } from "./debug-state";

/** Browsers limit how often a page may change its address. */
const SETTLE_MS = 200;

/** `link` names this very game, also where the address only says "the latest" or "the fittest". */
export function bindLinks(button: HTMLElement, link: string, clock: Clock, state?: DebugState): void {
  const game = Object.fromEntries(new URL(link, location.href).searchParams);
  button.addEventListener("click", () => {
    const url = new URL(link, location.href);
    for (const [name, value] of Object.entries({ tick: clock.tick, ...state?.query })) {
      if (value !== null) url.searchParams.set(name, `${value}`);
    }
    void copy(url.href, `Link to tick ${clock.tick}${state?.step ? `, step ${state.step}` : ""}`);
  });

  let pending = 0;
  let wanted = "";
  const place = () => ({ tick: clock.playing ? null : clock.tick, ...state?.query });
  const update = () => {
    const key = JSON.stringify(place());
    if (key === wanted) return;
    wanted = key;
    clearTimeout(pending);
    pending = window.setTimeout(() => setQuery({ ...game, ...place() }), SETTLE_MS);
  };
  clock.onChange(update);
  state?.onChange(update);
}
