/** Where cells lie. The unit of length is a hex's radius, and odd rows sit half a cell to the right. */

import type { Point } from "../renderer";
import type { HexMap } from "./types";

const CELL_WIDTH = Math.sqrt(3);
const ROW_HEIGHT = 1.5;
const MARGIN = 0.45;

/** Clockwise, so that side n runs from corner n to the next. */
export const CORNERS: Point[] = [0, 1, 2, 3, 4, 5].map((corner) => {
  const angle = (Math.PI / 3) * (corner - 0.5);
  return { x: Math.cos(angle), y: Math.sin(angle) };
});

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function addHex(path: CanvasPath, { x, y }: Point, radius: number): void {
  CORNERS.forEach((corner, index) => {
    path[index ? "lineTo" : "moveTo"](x + corner.x * radius, y + corner.y * radius);
  });
  path.closePath();
}

/** How the grid lies on a surface: a point of the grid is at `origin + scale * point`. */
export interface Fit extends Point {
  scale: number;
}

export class Grid {
  readonly cells: number[];
  readonly width: number;
  readonly height: number;

  constructor(
    readonly map: HexMap,
    private readonly stride: number,
  ) {
    this.cells = map.rows.flatMap((marks, row) => [...marks].map((_, column) => row * stride + column));
    this.width = ((map.rows[0]?.length ?? 0) + 0.5) * CELL_WIDTH + 2 * MARGIN;
    this.height = map.rows.length * ROW_HEIGHT + 0.5 + 2 * MARGIN;
  }

  position(cell: number): [column: number, row: number] {
    return [cell % this.stride, Math.floor(cell / this.stride)];
  }

  terrain(cell: number): string {
    const [column, row] = this.position(cell);
    return this.map.rows[row]?.[column] ?? "";
  }

  centre(cell: number): Point {
    const [column, row] = this.position(cell);
    return { x: MARGIN + (column + 0.5 + (row % 2) / 2) * CELL_WIDTH, y: MARGIN + 1 + row * ROW_HEIGHT };
  }

  cellAt(point: Point): number | undefined {
    const above = Math.floor((point.y - MARGIN - 1) / ROW_HEIGHT);
    const [nearest] = [above, above + 1]
      .map((row) => [Math.floor((point.x - MARGIN) / CELL_WIDTH - (row & 1) / 2), row] as const)
      .filter(([column, row]) => this.map.rows[row]?.[column])
      .map(([column, row]) => row * this.stride + column)
      .sort((a, b) => distance(this.centre(a), point) - distance(this.centre(b), point));
    return nearest !== undefined && distance(this.centre(nearest), point) <= 1 ? nearest : undefined;
  }

  /** The cell across side n, counted clockwise from the east. */
  neighbour(cell: number, side: number): number | undefined {
    const { x, y } = this.centre(cell);
    const angle = (Math.PI / 3) * side;
    return this.cellAt({ x: x + CELL_WIDTH * Math.cos(angle), y: y + CELL_WIDTH * Math.sin(angle) });
  }

  fit(width: number, height: number): Fit {
    const scale = Math.min(width / this.width, height / this.height);
    return { scale, x: (width - scale * this.width) / 2, y: (height - scale * this.height) / 2 };
  }
}
