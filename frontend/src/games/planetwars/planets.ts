import type { Branch } from "../renderer";
import type { Disc } from "./chart";
import { type Context, coloursOf, FULL_TURN, font } from "./types";

const INK = "#0b0e1d";

function circle(context: Context, x: number, y: number, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, FULL_TURN);
}

export function drawGlow(context: Context, { x, y, radius }: Disc, owner: number): void {
  const { main } = coloursOf(owner);
  const glow = context.createRadialGradient(x, y, radius * 0.8, x, y, radius * 2);
  glow.addColorStop(0, `${main}66`);
  glow.addColorStop(1, `${main}00`);
  context.fillStyle = glow;
  circle(context, x, y, radius * 2);
  context.fill();
}

export function drawPlanet(context: Context, { x, y, radius }: Disc, owner: number): void {
  const { light, main, dark } = coloursOf(owner);
  const [sunX, sunY] = [x - radius * 0.55, y - radius * 0.6];
  const shade = context.createRadialGradient(sunX, sunY, 0, sunX, sunY, radius * 1.85);
  shade.addColorStop(0, light);
  shade.addColorStop(0.35, main);
  shade.addColorStop(1, dark);
  context.fillStyle = shade;
  circle(context, x, y, radius);
  context.fill();
}

export function drawGarrison(
  context: Context,
  { x, y, radius }: Disc,
  owner: number,
  ships: number,
  unit: number,
): void {
  context.font = font((radius + unit) * 0.38);
  context.fillStyle = owner ? "#ffffff" : "#dfe3f2";
  context.fillText(`${ships}`, x, y + radius * 0.05, radius * 1.8);
}

/** A ring that spreads from a planet just taken. `age` runs from 0 to 1. */
export function drawShockwave(context: Context, { x, y, radius }: Disc, owner: number, age: number): void {
  context.globalAlpha = 1 - age;
  context.strokeStyle = coloursOf(owner).light;
  context.lineWidth = radius * 0.18 * (1 - age);
  circle(context, x, y, radius * (1.1 + 1.3 * age));
  context.stroke();
  context.globalAlpha = 1;
}

export function drawSelection(context: Context, { x, y, radius }: Disc, unit: number): void {
  context.strokeStyle = "#ffffff";
  context.lineWidth = unit * 0.1;
  for (let quarter = 0.125; quarter < 1; quarter += 0.25) {
    context.beginPath();
    context.arc(x, y, radius + unit * 0.28, (quarter - 0.085) * FULL_TURN, (quarter + 0.085) * FULL_TURN);
    context.stroke();
  }
}

export function drawBadge(context: Context, { x, y, radius }: Disc, branch: Branch, unit: number): void {
  const out = (radius + unit * 0.2) * Math.SQRT1_2;
  context.fillStyle = branch.colour;
  context.strokeStyle = INK;
  context.lineWidth = unit * 0.08;
  circle(context, x + out, y - out, unit * 0.42);
  context.fill();
  context.stroke();
  context.font = font(unit * 0.54);
  context.fillStyle = INK;
  context.fillText(branch.letter, x + out, y - out + unit * 0.03, unit * 0.7);
}
