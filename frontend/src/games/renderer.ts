/** What a game gives the pages, from `games/<name>/index.ts`, so that they can draw it. */

/** The action that an agent's tree ended on. */
export interface Branch {
  node: number;
  name: string;
  /** With the colour, how the page's key names it. */
  letter: string;
  colour: string;
}

/** Those for which the tree on view is ticked. */
export interface Agents {
  selected: number;
  branches: ReadonlyMap<number, Branch>;
}

/** A point in a game, which may lie between two frames. */
export interface Moment<Frame> {
  /** In ticks. Animations follow this clock, so a paused game stands still. */
  time: number;
  /** The frame of the last whole tick, and its neighbours. One that is not at hand repeats `frame`. */
  frame: Frame;
  previous: Frame;
  next: Frame;
  agents?: Agents;
}

export interface Stat {
  label: string;
  value: string;
  /** The name of a design token. */
  colour?: string;
}

export interface Point {
  x: number;
  y: number;
}

/** Words on one thing in the picture. */
export interface Detail {
  title: string;
  lines: string[];
}

export interface LegendEntry {
  label: string;
  /** Draw the sign on a square canvas. */
  draw(context: CanvasRenderingContext2D): void;
}

export interface Renderer<Frame = unknown> {
  /** The width over the height of the picture. */
  readonly aspect: number;
  /** Fill the whole canvas, at whatever size it has. */
  draw(context: CanvasRenderingContext2D, moment: Moment<Frame>): void;
  /** In a game with several agents a side, the one at a pixel of the canvas. */
  agentAt?(canvas: HTMLCanvasElement, point: { x: number; y: number }, frame: Frame): number | undefined;
  /** The few figures that stand above the picture. */
  stats(frame: Frame): Stat[];
  /** For each map of the scene, a frame that shows it untouched. */
  previews(): Frame[];
  /** The colour of each kind of event on the seek bar, from the least important kind to the most. */
  readonly eventColours: Readonly<Record<string, string>>;
  /** Whether the picture is light on a light page. Otherwise it has a dark ground in both themes. */
  readonly followsTheme?: boolean;
  /** For each player, the design token that stands for it in charts and lists. */
  readonly playerColours?: readonly string[];
  /** The leaf that fails on the ticks between a tree's decisions. On those, replays show the latest action. */
  readonly waitingLeaf?: string;
  legend?(): LegendEntry[];
  /** What lies under a point, given in CSS pixels from the canvas's corner. */
  inspect?(canvas: HTMLCanvasElement, moment: Moment<Frame>, point: Point): Detail[];
}

export interface GameModule {
  createRenderer(scene: unknown): Renderer;
  /** The features that timelines count from 0, and the game's picture from 1. */
  readonly shownFromOne?: readonly string[];
}

const modules = import.meta.glob<GameModule>("./*/index.ts");

/** A game that another package adds describes its frames as shapes. */
export async function loadGame(game: string): Promise<GameModule> {
  return modules[`./${game}/index.ts`]?.() ?? (import("./shapes") as Promise<GameModule>);
}

export function stillMoment<Frame>(frame: Frame): Moment<Frame> {
  return { time: 0, frame, previous: frame, next: frame };
}
