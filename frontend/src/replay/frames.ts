import type { Moment } from "../games/renderer";
import type { Chunk, Stretch } from "./messages";

const CHUNKS_AHEAD = 3;
const CHUNKS_KEPT = 120;
/** A large tree's chunks are heavy, so fewer of them are kept. */
const TRACE_ENTRIES_KEPT = 1_000_000;

function traceEntries({ traces }: Chunk): number {
  const lists = Object.values(traces)
    .flatMap((byAgent) => Object.values(byAgent))
    .flatMap(({ routes, changes }) => [...routes, ...changes]);
  return lists.reduce((sum, list) => sum + list.length, 0);
}

/**
 * The frames of one replay, fetched in chunks around the tick that is being watched.
 * Only one request is out at a time, so dragging the seek bar builds up no queue.
 */
export class FrameStore {
  private readonly chunks = new Map<number, Chunk>();
  private focus = 0;
  private awaited?: number;

  constructor(
    private readonly ticks: number,
    private readonly chunkTicks: number,
    private readonly request: (chunk: number) => void,
  ) {}

  has(tick: number): boolean {
    return this.chunks.has(this.chunkOf(tick));
  }

  moment(time: number): Moment<unknown> | undefined {
    const tick = Math.floor(time);
    if (!this.has(tick)) return undefined;
    const frame = this.frame(tick);
    return { time, frame, previous: this.frame(tick - 1) ?? frame, next: this.frame(tick + 1) ?? frame };
  }

  /** The stretch that holds a tick, and the tick's place in it. */
  stretch(player: number, agent: number, tick: number): [Stretch | undefined, number] {
    return [this.chunks.get(this.chunkOf(tick))?.traces[player]?.[agent], tick % this.chunkTicks];
  }

  watch(tick: number): void {
    this.focus = this.chunkOf(tick);
    this.fetchNext();
  }

  add(chunk: Chunk): void {
    this.chunks.set(chunk.chunk, chunk);
    this.forgetFarthest();
    if (chunk.chunk === this.awaited) this.resume();
  }

  /** Stop waiting for the request that is out: it was answered, or lost with its connection. */
  resume(): void {
    this.awaited = undefined;
    this.fetchNext();
  }

  /** Never those around the focus, which would only be fetched again. */
  private forgetFarthest(): void {
    const distance = ({ chunk }: Chunk) => Math.abs(chunk - this.focus);
    let entries = 0;
    [...this.chunks.values()]
      .sort((a, b) => distance(a) - distance(b))
      .forEach((chunk, rank) => {
        entries += traceEntries(chunk);
        const isSurplus = rank >= CHUNKS_KEPT || entries > TRACE_ENTRIES_KEPT;
        if (isSurplus && distance(chunk) > CHUNKS_AHEAD) this.chunks.delete(chunk.chunk);
      });
  }

  private fetchNext(): void {
    if (this.awaited !== undefined) return;
    const ahead = Array.from({ length: CHUNKS_AHEAD + 1 }, (_, offset) => this.focus + offset);
    this.awaited = [...ahead, this.focus - 1].find(
      (chunk) => chunk >= 0 && chunk <= this.chunkOf(this.ticks) && !this.chunks.has(chunk),
    );
    if (this.awaited !== undefined) this.request(this.awaited);
  }

  private frame(tick: number): unknown {
    return this.chunks.get(this.chunkOf(tick))?.frames[tick % this.chunkTicks];
  }

  private chunkOf(tick: number): number {
    return Math.floor(tick / this.chunkTicks);
  }
}
