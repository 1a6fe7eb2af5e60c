/** Game time. It knows nothing of frames, so one clock can drive several replays. */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** A longer gap between animation frames means that the tab was hidden, which should not skip the game. */
const LONGEST_STEP_MS = 250;

export class Clock {
  /** In ticks, with a fraction while playing. */
  time = 0;
  playing = false;
  speed = 1;
  private readonly listeners: (() => void)[] = [];
  private animation = 0;

  /** Playing stalls rather than reach a tick that `ready` refuses. */
  constructor(
    readonly ticks: number,
    readonly ticksPerSecond: number,
    private readonly ready: (tick: number) => boolean,
  ) {}

  get tick(): number {
    return Math.floor(this.time);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  play(): void {
    if (this.playing) return;
    this.playing = true;
    this.seek(this.time >= this.ticks ? 0 : this.time);
    this.animation = requestAnimationFrame((now) => this.advance(now, now));
  }

  pause(): void {
    this.playing = false;
    cancelAnimationFrame(this.animation);
    this.seek(this.tick);
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  seek(time: number): void {
    this.time = Math.min(Math.max(time, 0), this.ticks);
    for (const listener of this.listeners) listener();
  }

  step(ticks: number): void {
    this.pause();
    this.seek(this.tick + ticks);
  }

  skip(seconds: number): void {
    this.seek(this.tick + seconds * this.ticksPerSecond);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.seek(this.time);
  }

  shiftSpeed(notches: number): void {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed);
  }

  private advance(before: number, now: number): void {
    this.animation = requestAnimationFrame((later) => this.advance(now, later));
    const seconds = Math.min(now - before, LONGEST_STEP_MS) / 1000;
    const time = Math.min(this.time + seconds * this.ticksPerSecond * this.speed, this.ticks);
    if (this.ready(Math.floor(time))) this.seek(time);
    if (this.time >= this.ticks) this.pause();
  }
}
