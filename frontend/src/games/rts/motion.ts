/** Where unit groups stand, between cells and between frames. */

import type { Moment, Point } from "../renderer";
import { between, distance, type Grid } from "./grid";
import { buildingsOf, type Frame, NOWHERE, type Scene, type Unit, unitsOf } from "./types";

const ELBOW_ROOM = 1.1;
const BESIDE_BUILDING = { x: 0.42, y: 0.4 };

export interface Placed {
  unit: Unit;
  at: Point;
}

/** 1 on the same spot, fading to 0 at arm's length, so that making way never jumps. */
function closeness(a: Point, b: Point): number {
  return Math.max(0, 1 - distance(a, b) / ELBOW_ROOM);
}

function onPath(grid: Grid, { cell, target, progress }: Unit): Point {
  return between(grid.centre(cell), grid.centre(target === NOWHERE ? cell : target), progress / 100);
}

/** Groups that share a spot line up, Red to the left, and step aside to show a building. */
function placed(scene: Scene, grid: Grid, frame: Frame): Placed[] {
  const sites = buildingsOf(scene, frame).map(({ cell }) => grid.centre(cell));
  const crowd = unitsOf(scene, frame).map((unit) => ({ unit, at: onPath(grid, unit) }));
  return crowd.map(({ unit, at }, rank) => {
    const push = crowd.reduce((sum, other, n) => sum + Math.sign(rank - n) * closeness(at, other.at), 0);
    const onSite = Math.max(0, ...sites.map((site) => closeness(at, site)));
    const aside =
      Math.tanh(push / 2) * ELBOW_ROOM + onSite * BESIDE_BUILDING.x * (unit.player === 1 ? -1 : 1);
    return { unit, at: { x: at.x + aside, y: at.y + onSite * BESIDE_BUILDING.y } };
  });
}

export function unitsAt(scene: Scene, grid: Grid, { frame, next, time }: Moment<Frame>): Placed[] {
  const now = placed(scene, grid, frame);
  if (time % 1 === 0) return now;
  const later = placed(scene, grid, next);
  return now.map(({ unit, at }) => {
    const then = later.find((other) => other.unit.player === unit.player && other.unit.id === unit.id);
    return { unit, at: between(at, then?.at ?? at, time % 1) };
  });
}
