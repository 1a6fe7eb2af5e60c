/** What a game gives the pages, from `games/<name>/index.ts`, so that they can draw it. */

/** A point in a game, which may lie between two frames. */
export interface Moment<Frame> {
  /** In ticks. Animations follow this clock, so a paused game stands still. */
  time: number;
  /** The frame of the last whole tick, and its neighbours. One that is not at hand repeats `frame`. */
  frame: Frame;
  previous: Frame;
  next: Frame;
}

export interface Stat {
  label: string;
  value: string;
}

export interface Renderer<Frame = unknown> {
  /** The width over the height of the picture. */
  readonly aspect: number;
  /** Fill the whole canvas, at whatever size it has. */
  draw(context: CanvasRenderingContext2D, moment: Moment<Frame>): void;
  /** The few figures that stand above the picture. */
  stats(frame: Frame): Stat[];
  /** For each map of the scene, a frame that shows it untouched. */
  previews(): Frame[];
  /** The colour of each kind of event on the seek bar, from the least important kind to the most. */
  readonly eventColours: Readonly<Record<string, string>>;
}

export interface GameModule {
  createRenderer(scene: unknown): Renderer;
}

const modules = import.meta.glob<GameModule>("./*/index.ts");

export async function loadGame(game: string): Promise<GameModule> {
  const load = modules[`./${game}/index.ts`];
  if (!load) throw new Error(`This studio cannot draw the game “${game}”.`);
  return load();
}

export function stillMoment<Frame>(frame: Frame): Moment<Frame> {
  return { time: 0, frame, previous: frame, next: frame };
}
