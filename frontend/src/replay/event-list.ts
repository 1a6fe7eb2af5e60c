import { find, html } from "../shared/dom";
import { number } from "../shared/format";
import type { Clock } from "./clock";
import type { GameEvent } from "./messages";

/** List a game's events, with the latest one to have happened picked out and kept in view. */
export function listEvents(
  card: HTMLElement,
  clock: Clock,
  events: GameEvent[],
  colours: Readonly<Record<string, string>>,
): void {
  const list = find(".replay-events", card);
  const rows = events.map(({ tick, kind, label }) => {
    const row = html(
      "button",
      { type: "button" },
      label,
      html("span", { class: "muted" }, `tick ${number(tick)}`),
    );
    row.style.setProperty("--mark", colours[kind] ?? null);
    row.addEventListener("click", () => clock.seek(tick));
    return row;
  });
  if (rows.length) list.replaceChildren(...rows);
  card.hidden = false;

  let current: HTMLElement | undefined;
  clock.onChange(() => {
    const row = rows[events.findLastIndex(({ tick }) => tick <= clock.tick)];
    if (row === current) return;
    current?.removeAttribute("aria-current");
    current = row;
    current?.setAttribute("aria-current", "true");
    if (!list.matches(":hover")) list.scrollTop = (row?.offsetTop ?? 0) - list.clientHeight / 2;
  });
}
