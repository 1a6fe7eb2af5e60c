/** Where the user is in a replay's trees: whose tree, which step, which node. It draws nothing. */

import { toast, toastError } from "../shared/toast";
import { queryInteger } from "../shared/url";
import type { Clock } from "./clock";
import type { Search } from "./feed";
import { fetchHeat, type Heat } from "./heat";
import type { Sought } from "./messages";
import type { Trace } from "./trace";

/** Stands for a tick's last step until its chunk has arrived. */
const LAST_STEP = Number.POSITIVE_INFINITY;

export class DebugState {
  trace: Trace;
  selected: number | null;
  heatOn = false;
  private place: { tick: number; step: number } | null;
  private searching = false;
  private readonly heats = new Map<Trace, Heat | "loading">();
  private readonly listeners: (() => void)[] = [];

  /** Starts where the address says. */
  constructor(
    readonly traces: Trace[],
    private readonly clock: Clock,
    private readonly search: Search,
    private readonly heatUrl: string,
  ) {
    const [player, step, node] = [
      queryInteger("player") ?? queryInteger("side"),
      queryInteger("step"),
      queryInteger("node"),
    ];
    this.trace = traces.find(({ owner }) => owner.player === player) ?? (traces[0] as Trace);
    const agent = queryInteger("agent");
    if (agent !== null && this.trace.owner.agents.includes(agent)) this.trace.agent = agent;
    this.place = step ? { tick: clock.tick, step } : null;
    this.selected = node !== null && node < this.trace.nodes.length ? node : null;
    clock.onChange(() => {
      if (clock.playing || clock.tick !== this.place?.tick) this.place = null;
    });
    if (queryInteger("heat")) this.toggleHeat();
  }

  /** From 1, or null while the whole tick is shown. */
  get step(): number | null {
    return (this.place && Math.min(this.place.step, this.steps)) || null;
  }

  get steps(): number {
    return this.trace.route(this.clock.tick).length;
  }

  /** The tick whose statuses the diagram shows. Stepping and searching need the present one. */
  get shownTick(): number {
    const { tick, playing } = this.clock;
    return this.place || this.selected !== null ? tick : this.trace.decisive(tick, playing);
  }

  get heat(): Heat | undefined {
    const heat = this.heats.get(this.trace);
    return this.heatOn && heat !== "loading" ? heat : undefined;
  }

  /** What a link must hold, beside the tick, to come back here. */
  get query(): Record<string, number | null> {
    const player = this.traces.length > 1 ? this.trace.owner.player : null;
    // A linked step is kept while its chunk is on the way.
    const step = this.step ?? (this.place && this.place.step < LAST_STEP ? this.place.step : null);
    const agent = this.trace.owner.agents.length > 1 ? this.trace.agent : null;
    return { step, player, agent, node: this.selected, heat: this.heatOn ? 1 : null };
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  goTo(tick: number, step: number | null): void {
    this.clock.step(tick - this.clock.tick);
    this.place = step === null ? null : { tick, step };
    if (step !== null) this.heatOn = false;
    this.changed();
  }

  /** From the whole tick it enters at the first or last step, and past either end it goes to the next tick. */
  stepBy(by: 1 | -1): void {
    const { tick, ticks } = this.clock;
    const entry = by > 0 ? 1 : LAST_STEP;
    const step = this.step === null ? entry : this.step + by;
    if (tick < ticks && (this.step === null || (step >= 1 && step <= this.steps))) this.goTo(tick, step);
    else if (tick + by >= 0 && tick + by < ticks) this.goTo(tick + by, entry);
  }

  /** Leaves stepping, or else drops the selection. */
  escape(): void {
    if (this.place) this.goTo(this.clock.tick, null);
    else this.select(null);
  }

  select(node: number | null): void {
    this.selected = node;
    this.changed();
  }

  view(trace: Trace): void {
    if (trace === this.trace) return;
    this.trace = trace;
    this.place = this.selected = null;
    this.changed();
    void this.loadHeat();
  }

  /** Shows an agent's ticks, in the other player's tree if it is that one's now. */
  pick(agent: number): void {
    const traces = [this.trace, ...this.traces].filter(({ owner }) => owner.agents.includes(agent));
    const trace = traces.find((each) => each.route(this.clock.tick, agent).length) ?? traces[0];
    if (trace) {
      this.view(trace);
      this.follow(agent);
    } else toast("No tree ever runs for that one in this game.");
  }

  follow(agent: number): void {
    this.trace.agent = agent;
    this.place = null;
    this.changed();
  }

  viewOther(): void {
    this.view(this.traces.find((trace) => trace !== this.trace) ?? this.trace);
  }

  toggleHeat(): void {
    this.heatOn = !this.heatOn;
    this.place = null;
    this.changed();
    void this.loadHeat();
  }

  async jump(sought: Sought, backwards: boolean): Promise<void> {
    if (this.selected === null) return toast("Select a node first.");
    if (this.searching) return;
    this.searching = true;
    this.clock.pause();
    const { player } = this.trace.owner;
    try {
      const tick = await this.search({
        player,
        agent: this.trace.agent,
        node: this.selected,
        sought,
        tick: this.clock.tick,
        backwards,
      });
      const what = sought === "runs" ? "run" : "change status";
      if (tick === null) toast(`It does not ${what} on any ${backwards ? "earlier" : "later"} tick.`);
      else this.goTo(tick, null);
    } catch (error) {
      toastError(error);
    }
    this.searching = false;
  }

  private async loadHeat(): Promise<void> {
    const { trace } = this;
    if (!this.heatOn || this.heats.has(trace)) return;
    this.heats.set(trace, "loading");
    try {
      this.heats.set(trace, await fetchHeat(this.heatUrl, trace.owner.player));
    } catch (error) {
      this.heats.delete(trace);
      this.heatOn = false;
      toastError(error);
    }
    this.changed();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}
