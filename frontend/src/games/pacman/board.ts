/** The parts of a maze that never change: floor, walls and the ghosts' house. */

import type { Layout } from "./layout";
import { type Box, type Maze, type Point, place } from "./types";

type Context = CanvasRenderingContext2D;

export const FLOOR = "#0b0e1d";
const WALL_HUES = [232, 188, 282, 338];
const CORNER_RADIUS = 2.4;
const WALL_HEIGHT = 0.8;
const HOUSE_WALL = 1.3;
const DOOR_WIDTH = 7;

export function paintBoard(context: Context, maze: Maze, layout: Layout, mazeIndex: number): void {
  const hue = WALL_HUES[mazeIndex % WALL_HUES.length] ?? 0;
  paintFloor(context, layout.bounds, hue);
  paintWalls(context, layout, hue);
  paintHouse(context, layout.house, place(maze, maze.ghost_start), hue);
}

function paintFloor(context: Context, { left, top, right, bottom }: Box, hue: number): void {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const glow = context.createRadialGradient(x, y, 0, x, y, Math.min(right - left, bottom - top) / 2);
  glow.addColorStop(0, `hsl(${hue} 70% 50% / 0.13)`);
  glow.addColorStop(1, `hsl(${hue} 70% 50% / 0)`);
  context.fillStyle = glow;
  context.fillRect(left, top, right - left, bottom - top);
}

/** Slabs seen from a little in front: a dark side, a tinted top, and a rim that catches the light. */
function paintWalls(context: Context, { bounds, outlines }: Layout, hue: number): void {
  const walls = new Path2D();
  for (const outline of outlines) addRounded(walls, outline);
  const tint = (saturation: number, lightness: number) => {
    const gradient = context.createLinearGradient(bounds.left, bounds.top, bounds.right, bounds.bottom);
    gradient.addColorStop(0, `hsl(${hue - 14} ${saturation}% ${lightness + 2}%)`);
    gradient.addColorStop(1, `hsl(${hue + 22} ${saturation}% ${lightness - 2}%)`);
    return gradient;
  };
  context.save();
  context.translate(0, WALL_HEIGHT / 2);
  context.shadowColor = `hsl(${hue} 90% 55% / 0.3)`;
  context.shadowBlur = 2.2 * context.getTransform().a;
  context.fillStyle = tint(55, 15);
  context.fill(walls, "evenodd");
  context.shadowColor = "transparent";
  context.translate(0, -WALL_HEIGHT);
  context.fillStyle = tint(44, 27);
  context.fill(walls, "evenodd");
  context.clip(walls, "evenodd");
  context.strokeStyle = tint(48, 32);
  context.lineWidth = 2;
  context.stroke(walls);
  context.translate(0, 0.14);
  context.strokeStyle = tint(80, 66);
  context.lineWidth = 0.46;
  context.stroke(walls);
  context.restore();
}

function addRounded(path: Path2D, corners: Point[]): void {
  corners.forEach((corner, index) => {
    const before = corners.at(index - 1) ?? corner;
    const after = corners[(index + 1) % corners.length] ?? corner;
    const shorterSide = Math.min(
      ...[before, after].map(({ x, y }) => Math.hypot(x - corner.x, y - corner.y)),
    );
    if (index === 0) path.moveTo((before.x + corner.x) / 2, (before.y + corner.y) / 2);
    path.arcTo(corner.x, corner.y, after.x, after.y, Math.min(CORNER_RADIUS, shorterSide / 2));
  });
  path.closePath();
}

function paintHouse(context: Context, house: Box, exit: Point, hue: number): void {
  const room = {
    left: house.left + HOUSE_WALL,
    right: house.right - HOUSE_WALL,
    top: house.top + HOUSE_WALL - WALL_HEIGHT / 2,
    bottom: house.bottom - HOUSE_WALL - WALL_HEIGHT / 2,
  };
  const [width, height] = [room.right - room.left, room.bottom - room.top];
  if (Math.min(width, height) < 2 * HOUSE_WALL) return;
  context.beginPath();
  context.roundRect(room.left, room.top, width, height, 1.4);
  context.fillStyle = `hsl(${hue} 50% 9%)`;
  context.fill();
  paintDoor(context, room, exit, hue);
}

/** In the wall that faces the place where ghosts come out. */
function paintDoor(context: Context, room: Box, exit: Point, hue: number): void {
  const inWall = HOUSE_WALL / 2;
  const x = clamp(exit.x, room.left - inWall, room.right + inWall);
  const y = clamp(exit.y, room.top - inWall, room.bottom + inWall);
  const isLevel = Math.abs(exit.y - y) >= Math.abs(exit.x - x);
  context.beginPath();
  for (const end of [-DOOR_WIDTH / 2, DOOR_WIDTH / 2]) {
    if (isLevel) context.lineTo(clamp(x + end, room.left + 1, room.right - 1), y);
    else context.lineTo(x, clamp(y + end, room.top + 1, room.bottom - 1));
  }
  context.strokeStyle = `hsl(${hue} 100% 88%)`;
  context.lineCap = "round";
  context.lineWidth = inWall;
  context.stroke();
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
