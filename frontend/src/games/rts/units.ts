/** Unit groups and their blows, drawn about the origin in a box 24 wide. */

import type { Point } from "../renderer";
import { between } from "./grid";
import { GOLD, INK, SIDES, WHITE } from "./palette";
import { type Context, circle, drawAt, fill, roundedRect, stroke } from "./pen";
import type { Player, UnitType } from "./types";

const TOKENS = { 1: circle(0, 0, 9.6), 2: roundedRect(-8.7, -8.7, 17.4, 17.4, 2.2) };
const WEAPONS: Record<UnitType, Path2D> = {
  peasant: new Path2D("M0 6.2V-6M-3.8-5.6V-2.6Q-3.8 0 0 0T3.8-2.6V-5.6"),
  knight: new Path2D("M-4.8 4.8L5-5M5-5L2.4-4.4-2 1M5-5L4.4-2.4-1 2M-4.6 0L0 4.6"),
  archer: new Path2D("M-2-6Q6 0-2 6ZM-5.6 0H6M4.2-1.8L6 0 4.2 1.8"),
};
const BURST = new Path2D("M0-13L3-5.5 10-9 6.5-2 13 1 6 4 8 11 1 6.5-3 13-4 5.5-12 7-7 1-13-4-5-4.5-6-11Z");
const ARROW = new Path2D("M-6 0H5M2-2.2L5.5 0 2 2.2");
const FLIGHT_TICKS = 5;
const FONT = '700 10.5px "Inter Variable", system-ui, sans-serif';
const DIGIT_WIDTH = 6.6;

export function drawToken(context: Context, player: Player, type?: UnitType): void {
  const side = SIDES[player];
  drawAt(context, { x: 0, y: 1.3 }, 1.3, () => fill(context, TOKENS[player], "rgb(0 0 0 / 30%)"));
  stroke(context, TOKENS[player], player === 1 ? INK : WHITE, 3.6);
  fill(context, TOKENS[player], side.fill);
  stroke(context, TOKENS[player], side.rim, 1.3);
  if (type) stroke(context, WEAPONS[type], side.mark, 1.6);
}

export function drawQuantity(context: Context, quantity: number): void {
  const text = `${quantity}`;
  const width = text.length * DIGIT_WIDTH + 4.5;
  fill(context, roundedRect(-width / 2, 6.5, width, 10.5, 4), INK);
  Object.assign(context, { font: FONT, textAlign: "center", fillStyle: WHITE });
  context.fillText(text, 0, 15.5);
}

export function drawClash(context: Context, time: number): void {
  const size = 1 + 0.12 * Math.sin(time * 1.3);
  context.scale(size, size);
  fill(context, BURST, GOLD);
  stroke(context, BURST, "#e2590b", 1);
}

/** An arrow on its way between two points of the grid. */
export function drawShot(context: Context, from: Point, to: Point, time: number, size: number): void {
  const share = (time / FLIGHT_TICKS) % 1;
  drawAt(context, between(from, to, 0.2 + 0.7 * share), size, () => {
    context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
    stroke(context, ARROW, INK, 3);
    stroke(context, ARROW, GOLD, 1.4);
  });
}
