/** Buildings, drawn about the origin in a box 24 wide. */

import { GOLD, INK, SIDES, WHITE } from "./palette";
import { type Context, circle, drawAt, fill, roundedRect, stroke } from "./pen";
import type { Building, BuildingState, BuildingType, Player } from "./types";

type Part = [paint: "wall" | "roof" | "dark" | "crop" | "lines", shape: string];

const DESIGNS: Record<BuildingType, Part[]> = {
  castle: [
    ["wall", "M-4 0V-7H4V0Z"],
    ["roof", "M-5.2-7L0-13 5.2-7Z"],
    ["wall", "M-6 7V-2.5H-3.6V-.8H-1.2V-2.5H1.2V-.8H3.6V-2.5H6V7Z"],
    ["wall", "M-10.5 7V-3H-5.5V7ZM5.5 7V-3H10.5V7Z"],
    ["roof", "M-11.7-3L-8-9-4.3-3ZM4.3-3L8-9 11.7-3Z"],
    ["dark", "M-2.2 7V3.6a2.2 2.2 0 0 1 4.4 0V7ZM-8.6 0h1.2v2.6h-1.2ZM7.4 0h1.2v2.6H7.4Z"],
  ],
  farm: [
    ["crop", "M-1 7L1 0H9L11 7Z"],
    ["lines", "M3.7 1.5L3 5.5M6.3 1.5L7 5.5"],
    ["wall", "M-9 7V-1L-3.5-6 2-1V7Z"],
    ["roof", "M-10.8 0L-8.5-5.5-3.5-8.5 1.5-5.5 3.8 0 1.5 .5-3.5-4-8.5 .5Z"],
    ["dark", "M-5.3 7V2H-1.7V7Z"],
  ],
  barracks: [
    ["wall", "M-9 7V0H9V7Z"],
    ["roof", "M-11 .5L-7-8H7L11 .5Z"],
    ["dark", "M-2.3 7V2.5H2.3V7ZM-7 2.5h2v2h-2ZM5 2.5h2v2H5Z"],
    ["wall", "M-3.6-6.2L-2.4-7 3.6-1.4 2.4-.6ZM3.6-6.2L2.4-7-3.6-1.4-2.4-.6Z"],
  ],
  tower: [
    ["wall", "M-4.8 7L-3.4-5H3.4L4.8 7Z"],
    ["roof", "M-5.8-4V-11.5H-3.2V-9H-1.3V-11.5H1.3V-9H3.2V-11.5H5.8V-4Z"],
    ["dark", "M-.9-1.5h1.8V3H-.9Z"],
  ],
};
const SHAPES = new Map(
  Object.values(DESIGNS).flatMap((parts) => parts.map(([, shape]) => [shape, new Path2D(shape)] as const)),
);
const PLINTHS = {
  1: new Path2D("M-11 6.5a11 4.6 0 1 0 22 0a11 4.6 0 1 0-22 0"),
  2: roundedRect(-11, 3, 22, 7.8, 1),
};
const SCAFFOLD = new Path2D("M-8 7V-7M8 7V-7M-10-5H10M-10 1H10M-8 1L8-5");
const FLAME = new Path2D("M0 0C-5 0-5-5-2-8C-2-6-1-6 0-12C5-7 6 0 0 0Z");
const JOBS: Partial<Record<BuildingState, Path2D>> = {
  constructing: new Path2D("M-2 2L1-1M-.6-2.4L2.4 .6"),
  upgrading: new Path2D("M0 2.4V-2.2M-2-.4L0-2.4 2-.4"),
  repairing: new Path2D("M0-2.2V2.2M-2.2 0H2.2"),
  settling: new Path2D("M-1.4 2.4V-2.4L2-1-1.4 .4"),
};
const TURN_TICKS = 15;

export function drawHouse(context: Context, type: BuildingType, player: Player, opacity = 1): void {
  const side = SIDES[player];
  const paints = {
    wall: side.wall,
    roof: side.roof,
    dark: side.outline,
    crop: "#e6b93f",
    lines: "transparent",
  };
  context.save();
  // Farms are the commonest by far, and should not crowd out the rest.
  if (type === "farm") context.transform(0.8, 0, 0, 0.8, 0, 1.5);
  fill(context, PLINTHS[player], side.fill);
  stroke(context, PLINTHS[player], side.outline, 0.7);
  context.globalAlpha = opacity;
  for (const [paint, shape] of DESIGNS[type]) {
    const path = SHAPES.get(shape) as Path2D;
    fill(context, path, paints[paint]);
    if (paint !== "dark") stroke(context, path, side.outline, 0.8);
  }
  context.restore();
}

export function drawLevel(context: Context, level: number): void {
  for (let pip = 0; pip < level; pip++) {
    const notch = roundedRect((pip - level / 2) * 4.4, -1.5, 4.4, 3, 0);
    fill(context, notch, GOLD);
    stroke(context, notch, INK, 0.7);
  }
}

export function drawHealth(context: Context, share: number): void {
  fill(context, roundedRect(-9.8, -2, 19.6, 4, 2), INK);
  fill(context, roundedRect(-9, -1.2, Math.max(18 * share, 1), 2.4, 1.2), share < 0.35 ? "#ff9838" : WHITE);
}

export function drawJob(context: Context, state: BuildingState, time: number): void {
  const sign = JOBS[state];
  if (!sign) return;
  const turning = new Path2D();
  const angle = (2 * Math.PI * time) / TURN_TICKS;
  turning.arc(0, 0, 4.3, angle, angle + 4);
  fill(context, circle(0, 0, 5.2), INK);
  stroke(context, turning, GOLD, 1);
  stroke(context, sign, WHITE, 1.3);
}

export function drawFlame(context: Context, time: number): void {
  context.scale(1, 1 + 0.18 * Math.sin(time * 1.7));
  fill(context, FLAME, "#ff7a1a");
  context.scale(0.55, 0.55);
  fill(context, FLAME, GOLD);
}

export function drawBuilding(context: Context, building: Building, time: number): void {
  const { type, player, state, level } = building;
  const unfinished = state === "constructing";
  drawHouse(context, type, player, unfinished ? 0.4 : 1);
  if (unfinished) stroke(context, SCAFFOLD, "#a8732f", 1.2);
  else drawAt(context, { x: 0, y: 9.6 }, 1, () => drawLevel(context, level));
  if (building.under_attack) drawAt(context, { x: -6, y: -1 }, 0.9, () => drawFlame(context, time));
}

/** Drawn last, so that a siege does not hide it. */
export function drawCondition(
  context: Context,
  { health, full_health, state }: Building,
  time: number,
): void {
  if (health < full_health) {
    drawAt(context, { x: 0, y: -11 }, 1, () => drawHealth(context, health / full_health));
  }
  drawAt(context, { x: 8, y: -6 }, 1, () => drawJob(context, state, time));
}
