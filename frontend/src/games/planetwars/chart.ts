/** Where a map's planets lie on a canvas, in its pixels. */

import type { Planet, Point } from "./types";

export interface Disc extends Point {
  radius: number;
}

export interface Chart {
  discs: Disc[];
  /** The size from which all else is measured: about one turn's flight on a contest map. */
  unit: number;
}

const UNITS_ACROSS = 27;
const MARGIN = 2;

export function chartOf(planets: Planet[], width: number, height: number): Chart {
  const unit = Math.min(width, height) / UNITS_ACROSS;
  const [across, down] = [span(planets.map(({ x }) => x)), span(planets.map(({ y }) => y))];
  const room = 2 * MARGIN * unit;
  const scale = Math.min((width - room) / across.length, (height - room) / down.length);
  const richest = Math.max(5, ...planets.map(({ growth }) => growth));
  const largest = unit * Math.min(1, Math.sqrt(26 / planets.length));
  const discs = planets.map(({ x, y, growth }) => ({
    x: width / 2 + (x - across.middle) * scale,
    y: height / 2 - (y - down.middle) * scale,
    radius: largest * (0.58 + (0.55 * growth) / richest),
  }));
  return { discs, unit };
}

function span(values: number[]): { middle: number; length: number } {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return { middle: (low + high) / 2, length: Math.max(high - low, 1) };
}

/** The nearest planet, if the point is on it or within a finger's slip. */
export function planetAt({ discs, unit }: Chart, point: Point): number | undefined {
  const gaps = discs.map(({ x, y, radius }) => Math.hypot(x - point.x, y - point.y) - radius);
  const least = Math.min(...gaps);
  return least < unit ? gaps.indexOf(least) : undefined;
}
