import { find, html } from "../shared/dom";
import { clockTime, counted, number } from "../shared/format";
import type { Clock } from "./clock";
import type { ListedAction } from "./messages";

const ROW_PIXELS = 28;
const SPARE_ROWS = 6;

/** How many of the actions have been taken by a tick. */
function takenBy(actions: ListedAction[], tick: number): number {
  let [low, high] = [0, actions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((actions[middle]?.[0] ?? 0) <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The players' actions, following the clock. Only the rows in view exist, so any number is quick. */
export class ActionList {
  private readonly view: HTMLElement;
  private readonly sheet = html("div");
  private readonly rows = new Map<number, HTMLElement>();
  private shown: ListedAction[] = [];
  private taken = -1;

  constructor(
    private readonly card: HTMLElement,
    private readonly clock: Clock,
    private readonly actions: ListedAction[],
    private readonly colours: readonly string[],
  ) {
    this.view = find(".replay-action-rows", card);
    this.view.replaceChildren(this.sheet);
    this.view.style.setProperty("--row", `${ROW_PIXELS}px`);
    this.view.addEventListener("scroll", () => this.fill());
    new ResizeObserver(() => this.fill()).observe(this.view);
    const choice = find<HTMLSelectElement>("select", card);
    choice.addEventListener("change", () => this.show(Number(choice.value)));
    this.show(Number(choice.value));
    clock.onChange(() => this.follow());
  }

  /** One player's actions, or with 0 everyone's. */
  private show(player: number): void {
    this.shown = this.actions.filter(([, author]) => !player || author === player);
    find("output", this.card).textContent = counted(this.shown.length, "action");
    this.rows.clear();
    this.sheet.replaceChildren();
    this.sheet.style.height = `${this.shown.length * ROW_PIXELS}px`;
    this.taken = -1;
    this.follow();
  }

  private follow(): void {
    const taken = takenBy(this.shown, this.clock.tick);
    if (taken === this.taken) return;
    this.taken = taken;
    // The rows hold still under someone who is about to click one.
    const isPointedAt = matchMedia("(hover: hover)").matches && this.view.matches(":hover");
    if (!isPointedAt) this.view.scrollTop = (taken - 0.5) * ROW_PIXELS - this.view.clientHeight / 2;
    this.fill();
  }

  /** Rows that stay in view are kept, and so is the keyboard's focus on one. */
  private fill(): void {
    const { scrollTop, clientHeight } = this.view;
    const first = Math.max(Math.floor(scrollTop / ROW_PIXELS) - SPARE_ROWS, 0);
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / ROW_PIXELS) + SPARE_ROWS, this.shown.length);
    for (const [index, row] of this.rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.rows.delete(index);
    }
    for (let index = end - 1; index >= first; index--) {
      const row = this.rows.get(index) ?? this.add(index);
      row.classList.toggle("to-come", index >= this.taken);
      row.ariaCurrent = index === this.taken - 1 ? "true" : null;
    }
  }

  private add(index: number): HTMLElement {
    const [tick, player, text] = this.shown[index] as ListedAction;
    const row = html(
      "button",
      { type: "button", title: `Tick ${number(tick)}, player ${player}: ${text}` },
      html("time", {}, clockTime(tick / this.clock.ticksPerSecond)),
      html("b", { class: `replay-side side-${player}` }, `${player}`),
      html("span", {}, text),
    );
    row.style.top = `${index * ROW_PIXELS}px`;
    row.style.setProperty("--side", `var(--${this.colours[player - 1]})`);
    row.addEventListener("click", () => this.clock.seek(tick));
    this.sheet.insertBefore(row, this.rows.get(index + 1) ?? null);
    this.rows.set(index, row);
    return row;
  }
}
