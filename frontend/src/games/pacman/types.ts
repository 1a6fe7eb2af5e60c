/** The scene and frames that `simulation.pacman` sends. Lengths are in nodes, four to a tile. */

export interface Maze {
  name: string;
  x: number[];
  y: number[];
  edges: [number, number][];
  pills: number[];
  power_pills: number[];
  lair: number;
  ghost_start: number;
}

export interface Scene {
  mazes: Maze[];
}

export type Ghost = [node: number, move: number, edibleTime: number, lairTime: number];

export interface Frame {
  maze: number;
  level: number;
  score: number;
  lives: number;
  pacman: [node: number, move: number];
  ghosts: Ghost[];
  /** Base64 of a bit set over the pills and then the power pills; 1 is uneaten. */
  pills: string;
}

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const NO_MOVE = 4;
export const NO_NODE = -1;

const HEADINGS: Point[] = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];

export function heading(move: number): Point {
  return HEADINGS[move] ?? { x: 0, y: 0 };
}

export function place(maze: Maze, node: number): Point {
  return { x: maze.x[node] ?? 0, y: maze.y[node] ?? 0 };
}

export function areAdjacent(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) <= 1;
}
