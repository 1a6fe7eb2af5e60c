import { type Moment, stillMoment } from "../games/renderer";
import type { Screen } from "../replay/screen";
import type { State } from "./messages";

/** Draws the newest state on each animation frame. From one tick to the next it glides. */
export class Animator {
  moment: Moment<unknown> = stillMoment(undefined);
  private states: State[] = [];
  private arrivedAt = 0;
  private request = 0;

  constructor(
    private readonly screen: Screen,
    private readonly ticksPerSecond: number,
    private readonly onDrawn: (state: State) => void,
  ) {}

  add(state: State): void {
    const follows = state.paced && state.playing && state.tick - 1 === this.states[0]?.tick;
    this.states = [state, ...(follows ? this.states.slice(0, 2) : [])];
    this.arrivedAt = performance.now();
    this.moment = this.momentNow(state);
    this.redraw();
  }

  redraw(): void {
    this.request ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    this.request = 0;
    const [newest] = this.states;
    if (!newest) return;
    this.moment = this.momentNow(newest);
    this.screen.show(this.moment);
    this.onDrawn(newest);
    if (this.moment.time < newest.tick) this.redraw();
  }

  private momentNow({ tick, frame, speed }: State): Moment<unknown> {
    const [, before, earlier = before] = this.states;
    const share = ((performance.now() - this.arrivedAt) / 1000) * this.ticksPerSecond * speed;
    if (!before || share >= 1) return { time: tick, frame, previous: before?.frame ?? frame, next: frame };
    return { time: before.tick + share, frame: before.frame, previous: earlier?.frame, next: frame };
  }
}
