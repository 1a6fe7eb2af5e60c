/** What a page lays over the map to show a choice. */

import type { Point } from "../renderer";
import { addHex, type Grid } from "./grid";
import { GOLD, INK, type Palette } from "./palette";
import { type Context, circle, fill, line, stroke } from "./pen";
import type { Player } from "./types";

export interface Marks {
  /** A unit or a building, ringed wherever it goes. A unit also shows where it is bound. */
  selected?: { player: Player; id: number };
  /** Cells to tint, such as those that an order can name. */
  highlighted?: number[];
  /** One cell to outline, under the pointer or the keyboard's cursor. */
  cursor?: number;
}

function hexes(grid: Grid, cells: number[]): Path2D {
  const path = new Path2D();
  for (const cell of cells) addHex(path, grid.centre(cell), 0.86);
  return path;
}

export function drawCellMarks(context: Context, grid: Grid, marks: Marks, { chosen }: Palette): void {
  const tinted = hexes(grid, marks.highlighted ?? []);
  fill(context, tinted, `${chosen}38`);
  stroke(context, tinted, `${chosen}99`, 0.05);
  if (marks.cursor !== undefined) stroke(context, hexes(grid, [marks.cursor]), chosen, 0.16);
}

export function drawSelection(context: Context, { x, y }: Point, radius: number): void {
  stroke(context, circle(x, y, radius), INK, 0.24);
  stroke(context, circle(x, y, radius), GOLD, 0.14);
}

export function drawWay(context: Context, from: Point, to: Point, colour: string): void {
  context.setLineDash([0.05, 0.25]);
  stroke(context, line(from, to), colour, 0.12);
  context.setLineDash([]);
  stroke(context, circle(to.x, to.y, 0.25), colour, 0.1);
}
