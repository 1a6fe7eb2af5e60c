/** Where things are between two frames. */

import type { Moment } from "../renderer";
import { areAdjacent, type Box, type Frame, type Maze, type Point, place } from "./types";

const GHOST_WIDTH = 6;

/** A jump, through a tunnel or at a reset, is not smoothed. */
function glide(from: Point, to: Point, fraction: number): Point {
  if (Math.hypot(to.x - from.x, to.y - from.y) > 1.5) return from;
  return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
}

/** The next frame, unless it starts a new life or level. */
function following({ frame, next }: Moment<Frame>): Frame {
  return next.level === frame.level && next.lives >= frame.lives ? next : frame;
}

/** Between frames she faces the way she is going, which only the next frame tells. */
export function heroAt(maze: Maze, moment: Moment<Frame>): { at: Point; move: number } {
  const fraction = moment.time % 1;
  const [from, to] = [moment.frame.pacman, following(moment).pacman];
  return { at: glide(place(maze, from[0]), place(maze, to[0]), fraction), move: (fraction ? to : from)[1] };
}

export function ghostAt(maze: Maze, moment: Moment<Frame>, index: number): Point {
  const from = evenPace(maze, moment.previous, moment.frame, index);
  return glide(from, evenPace(maze, moment.frame, following(moment), index), moment.time % 1);
}

/** An edible ghost stops and starts. The mean of its last two places moves at an even pace. */
function evenPace(maze: Maze, before: Frame, frame: Frame, index: number): Point {
  const [node = 0, , edibleTime] = frame.ghosts[index] ?? [];
  const [now, earlier] = [place(maze, node), place(maze, before.ghosts[index]?.[0] ?? node)];
  return edibleTime && areAdjacent(now, earlier) ? glide(now, earlier, 0.5) : now;
}

/** Ghosts in the lair share one node, so each gets a place of its own, shrunk if the house is small. */
export function placeInLair(
  house: Box,
  index: number,
  count: number,
  time: number,
): { at: Point; size: number } {
  const [width, height] = [house.right - house.left - 3, house.bottom - house.top - 3];
  const size = Math.max(0.4, Math.min(1, width / count / GHOST_WIDTH, height / GHOST_WIDTH));
  const x = (house.left + house.right) / 2 + (index - (count - 1) / 2) * GHOST_WIDTH * size;
  const y = (house.top + house.bottom) / 2 - 0.4 + 0.5 * size * Math.sin(time / 4 + index * 1.7);
  return { at: { x, y }, size };
}
