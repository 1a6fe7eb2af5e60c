import { find, html } from "../shared/dom";
import { number } from "../shared/format";
import type { Clock } from "./clock";
import type { GameEvent } from "./messages";

export function bindSeekBar(root: HTMLElement, clock: Clock): void {
  const slider = find<HTMLInputElement>("input", root);
  slider.max = `${clock.ticks}`;
  slider.addEventListener("input", () => clock.seek(slider.valueAsNumber));
  slider.addEventListener("pointerdown", () => holdWhileDragging(clock));
  clock.onChange(() => {
    slider.valueAsNumber = clock.tick;
    slider.style.setProperty("--played", `${clock.tick / (clock.ticks || 1)}`);
  });
}

function holdWhileDragging(clock: Clock): void {
  if (!clock.playing) return;
  clock.pause();
  const drag = new AbortController();
  const release = () => {
    drag.abort();
    if (clock.tick < clock.ticks) clock.play();
  };
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, release, { signal: drag.signal });
}

/** Add a row of marks above the bar. The keyboard reaches events by shortcuts, not by hundreds of tab stops. */
export function markEvents(
  root: HTMLElement,
  clock: Clock,
  events: GameEvent[],
  colours: Readonly<Record<string, string>>,
): void {
  // Where marks crowd, kinds that come later in `colours` lie on top.
  const kinds = Object.keys(colours);
  const layered = events.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  const marks = layered.map(({ tick, kind, label }) => {
    const title = `${label}, tick ${number(tick)}`;
    const mark = html("button", { type: "button", tabindex: -1, title, "aria-label": title });
    mark.style.left = `${(100 * tick) / clock.ticks}%`;
    mark.style.color = colours[kind] ?? "";
    mark.addEventListener("click", () => clock.seek(tick));
    return mark;
  });
  root.prepend(html("div", { class: "replay-marks" }, ...marks));
}

/** A key to the colours of the kinds of event that this game had. */
export function eventKey(events: GameEvent[], colours: Readonly<Record<string, string>>): HTMLElement[] {
  return Object.entries(colours)
    .filter(([kind]) => events.some((event) => event.kind === kind))
    .map(([kind, colour]) => {
      const entry = html("li", {}, kind.replaceAll("_", " "));
      entry.style.setProperty("--mark", colour);
      return entry;
    });
}
