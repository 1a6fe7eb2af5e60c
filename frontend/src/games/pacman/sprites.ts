/** The cast, drawn about the origin: a small gold robot, and four one-eyed jellyfish. */

import type { Branch } from "../renderer";
import type { Point } from "./types";

type Context = CanvasRenderingContext2D;

const TURN = 2 * Math.PI;
const INK = "#141833";
const HERO_RADIUS = 2.95;
const BELL_RADIUS = 2.6;
const GHOST_HUES = [356, 308, 182, 96];
const TENTACLES = [-1.8, -0.6, 0.6, 1.8];

function disc(context: Context, x: number, y: number, radius: number, fill: string | CanvasGradient): void {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fillStyle = fill;
  context.fill();
}

function halo(context: Context, radius: number, hue: number, strength: number): void {
  const glow = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  glow.addColorStop(0, `hsl(${hue} 100% 65% / ${strength})`);
  glow.addColorStop(1, `hsl(${hue} 100% 65% / 0)`);
  disc(context, 0, 0, radius, glow);
}

function shaded(context: Context, hue: number, radius: number): CanvasGradient {
  const body = context.createRadialGradient(-0.3 * radius, -0.5 * radius, 0, 0, 0, 1.2 * radius);
  body.addColorStop(0, `hsl(${hue + 8} 100% 82%)`);
  body.addColorStop(0.55, `hsl(${hue} 92% 62%)`);
  body.addColorStop(1, `hsl(${hue - 10} 80% 48%)`);
  return body;
}

export function drawPills(context: Context, places: Point[]): void {
  const radius = 0.52;
  context.beginPath();
  for (const { x, y } of places) {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, TURN);
  }
  context.fillStyle = "#f6e3c0";
  context.fill();
}

export function drawPowerPill(context: Context, time: number): void {
  const reach = 2.1 + 0.25 * Math.sin(time / 3.5);
  halo(context, 2.3 * reach, 48, 0.5);
  context.rotate(time / 30);
  context.beginPath();
  context.moveTo(reach, 0);
  for (let point = 0; point < 4; point++) {
    context.rotate(TURN / 4);
    context.quadraticCurveTo(0.2 * reach, -0.2 * reach, reach, 0);
  }
  context.fillStyle = "#fffbe8";
  context.fill();
}

export function drawHero(context: Context, facing: Point, time: number): void {
  const moving = facing.x !== 0 || facing.y !== 0;
  const bite = moving ? 0.48 + 0.3 * Math.cos((time * TURN) / 8) : 0.25;
  halo(context, 3 * HERO_RADIUS, 44, 0.36);
  // Mirrored rather than turned, so that she is never upside down.
  if (facing.x < 0) context.scale(-1, 1);
  context.rotate((facing.y * TURN) / 4);
  drawAntenna(context, moving ? 0.25 * Math.sin(time / 1.3) : 0);
  context.beginPath();
  context.moveTo(-0.3, 0.15);
  context.arc(0, 0, HERO_RADIUS, bite + 0.08, TURN - bite + 0.08);
  context.fillStyle = shaded(context, 44, HERO_RADIUS);
  context.fill();
  disc(context, -0.05, -1.55, 0.82, "#fff");
  disc(context, 0.15, -1.55, 0.5, INK);
}

function drawAntenna(context: Context, sway: number): void {
  const tip = { x: -2.7 + sway, y: -3.1 };
  context.beginPath();
  context.moveTo(-1, -2);
  context.quadraticCurveTo(-1.4, -3.3, tip.x, tip.y);
  context.strokeStyle = "#ffd25e";
  context.lineWidth = 0.36;
  context.stroke();
  disc(context, tip.x, tip.y, 0.58, "#ff6fa5");
}

export interface GhostLook {
  index: number;
  facing: Point;
  edibleTime: number;
}

export function drawGhost(context: Context, { index, facing, edibleTime }: GhostLook, time: number): void {
  const hue = GHOST_HUES[index % GHOST_HUES.length] ?? 0;
  const phase = time / 2 + index * 1.7;
  const colour = edibleTime ? "#c5d5ff" : `hsl(${hue} 90% 64%)`;
  halo(context, 2.3 * BELL_RADIUS, edibleTime ? 222 : hue, 0.34);
  context.rotate(0.14 * facing.x);
  context.lineCap = "round";
  context.strokeStyle = colour;
  drawTentacles(context, facing, phase);
  traceBell(context, 1 + 0.04 * Math.sin(phase));
  if (edibleTime) {
    context.fillStyle = `hsl(${hue} 90% 62% / ${colourReturned(edibleTime)})`;
    context.fill();
    context.lineWidth = 0.36;
    context.stroke();
    drawDizzyEye(context, time);
  } else {
    context.fillStyle = shaded(context, hue, BELL_RADIUS);
    context.fill();
    disc(context, 0.45 * facing.x, -0.65 + 0.25 * facing.y, 1.2, "#fff");
    disc(context, 0.9 * facing.x, -0.65 + 0.7 * facing.y, 0.64, INK);
  }
}

/** An edible ghost is clear as glass, and its colour pulses back in as its time runs out. */
function colourReturned(edibleTime: number): number {
  const warningTicks = 45;
  return edibleTime > warningTicks ? 0.1 : 0.5 + 0.4 * Math.cos(edibleTime / 1.6);
}

function traceBell(context: Context, swell: number): void {
  const radius = BELL_RADIUS * swell;
  context.beginPath();
  context.ellipse(0, 0, radius, BELL_RADIUS / swell + 0.2, 0, Math.PI, 0);
  context.bezierCurveTo(radius, 1.7, -radius, 1.7, -radius, 0);
}

function drawTentacles(context: Context, facing: Point, phase: number): void {
  context.beginPath();
  for (const x of TENTACLES) {
    const wave = 0.5 * Math.sin(phase + x);
    context.moveTo(x, 1.2 - 0.1 * x * x);
    context.quadraticCurveTo(x + wave, 1.9, x - wave - 0.5 * facing.x, 2.9 - 0.1 * x * x);
  }
  context.lineWidth = 0.58;
  context.stroke();
}

function drawDizzyEye(context: Context, time: number): void {
  context.beginPath();
  for (let angle = 0; angle < 2 * TURN; angle += 0.4) {
    const radius = angle / 10;
    context.lineTo(radius * Math.cos(angle - time / 3), radius * Math.sin(angle - time / 3) - 0.7);
  }
  context.strokeStyle = "#fff";
  context.lineWidth = 0.26;
  context.stroke();
}

/** The letter of the action that a ghost's tree ended on, and a ring if the debugger follows that ghost. */
export function drawBranch(context: Context, { colour, letter }: Branch, isFollowed: boolean): void {
  if (isFollowed) {
    context.strokeStyle = "#fff";
    context.lineWidth = 0.4;
    context.beginPath();
    context.arc(0, 0, 4.4, 0, TURN);
    context.stroke();
  }
  context.translate(3.2, -3.2);
  context.fillStyle = colour;
  context.beginPath();
  context.arc(0, 0, 2.1, 0, TURN);
  context.fill();
  context.scale(0.2, 0.2); // Browsers round the size of very small type.
  Object.assign(context, { font: "700 14px system-ui", textAlign: "center", textBaseline: "middle" });
  context.fillStyle = INK;
  context.fillText(letter, 0, 1);
}
