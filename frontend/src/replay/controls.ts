/** The buttons and keys that drive a clock. */

import { find, html } from "../shared/dom";
import { number } from "../shared/format";
import { type Clock, SPEEDS } from "./clock";
import type { GameEvent } from "./messages";

const SKIP_SECONDS = 5;

export function bindControls(root: HTMLElement, clock: Clock): void {
  const play = find("[data-control=play]", root);
  const speed = find<HTMLSelectElement>("[data-control=speed]", root);
  const position = find(".replay-position", root);
  play.addEventListener("click", () => clock.toggle());
  find("[data-control=back]", root).addEventListener("click", () => clock.step(-1));
  find("[data-control=forward]", root).addEventListener("click", () => clock.step(1));
  speed.replaceChildren(...SPEEDS.map((value) => html("option", { value }, `${value}×`)));
  speed.addEventListener("change", () => clock.setSpeed(Number(speed.value)));

  let shown = "";
  clock.onChange(() => {
    position.textContent = `Tick ${number(clock.tick)} of ${number(clock.ticks)}`;
    // Setting these on every frame would fight a user who has the list of speeds open.
    const state = `${clock.playing} ${clock.speed}`;
    if (state === shown) return;
    shown = state;
    speed.value = `${clock.speed}`;
    play.ariaLabel = clock.playing ? "Pause" : "Play";
    find("use", play).setAttribute("href", clock.playing ? "#icon-pause" : "#icon-play");
  });
}

export function bindKeys(
  clock: Clock,
  events: GameEvent[],
  others: Record<string, () => void>,
  within: HTMLElement = document.documentElement,
): void {
  const pauseAt = (tick: number) => clock.step(tick - clock.tick);
  const actions: Record<string, () => void> = {
    " ": () => clock.toggle(),
    k: () => clock.toggle(),
    ArrowLeft: () => clock.step(-1),
    ArrowRight: () => clock.step(1),
    j: () => clock.skip(-SKIP_SECONDS),
    l: () => clock.skip(SKIP_SECONDS),
    p: () => pauseAt(events.findLast(({ tick }) => tick < clock.tick)?.tick ?? 0),
    n: () => pauseAt(events.find(({ tick }) => tick > clock.tick)?.tick ?? clock.ticks),
    "<": () => clock.shiftSpeed(-1),
    ">": () => clock.shiftSpeed(1),
    Home: () => clock.seek(0),
    End: () => clock.seek(clock.ticks),
    ...others,
  };
  within.addEventListener("keydown", (event) => {
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!action || belongsElsewhere(event)) return;
    event.preventDefault();
    action();
  });
}

export function belongsElsewhere(event: KeyboardEvent, target = event.target): boolean {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (key === "Escape" && document.querySelector(":popover-open")) return true;
  // Many keyboards type brackets with AltGr or Option.
  const isBracket = altKey && "[]{}".includes(key);
  if (((ctrlKey || altKey) && !isBracket) || metaKey || !(target instanceof Element)) return true;
  if (target.closest("input:not([type=range]), select:not([data-control=speed]), textarea, dialog"))
    return true;
  return key === " " && target.closest("button:not([tabindex='-1']), summary") !== null;
}
