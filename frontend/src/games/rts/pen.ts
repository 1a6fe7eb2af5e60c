/** Small strokes that all the artwork shares. */

import type { Point } from "../renderer";

export type Context = CanvasRenderingContext2D;

export function drawAt(context: Context, { x, y }: Point, size: number, draw: () => void): void {
  context.save();
  context.transform(size, 0, 0, size, x, y);
  draw();
  context.restore();
}

export function fill(context: Context, path: Path2D, colour: string): void {
  context.fillStyle = colour;
  context.fill(path);
}

export function stroke(context: Context, path: Path2D, colour: string, width: number): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "round", lineCap: "round" });
  context.stroke(path);
}

export function circle(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function roundedRect(x: number, y: number, width: number, height: number, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, radius);
  return path;
}

export function line(from: Point, to: Point): Path2D {
  return new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`);
}
