import { type Context, FULL_TURN } from "./types";

/** The colour of the screen around the canvas, into which the sky fades. */
const SPACE = "#0b0e1d";
const STARS = 170;
const CLOUDS: [x: number, y: number, colour: string][] = [
  [0.36, 0.42, "#3b3a9a"],
  [0.66, 0.62, "#5b2a78"],
];

export function paintSky(context: Context): void {
  const { width, height } = context.canvas;
  const size = Math.min(width, height);
  context.fillStyle = SPACE;
  context.fillRect(0, 0, width, height);
  for (const [x, y, colour] of CLOUDS) {
    const cloud = context.createRadialGradient(x * width, y * height, 0, x * width, y * height, size * 0.46);
    cloud.addColorStop(0, `${colour}40`);
    cloud.addColorStop(1, `${colour}00`);
    context.fillStyle = cloud;
    context.fillRect(0, 0, width, height);
  }
  context.fillStyle = "#dfe5ff";
  for (let star = 1; star <= STARS; star++) {
    const brightness = scatter(star, 3) ** 3;
    context.globalAlpha = 0.15 + 0.45 * brightness;
    context.beginPath();
    context.arc(
      scatter(star, 1) * width,
      scatter(star, 2) * height,
      size * (1 + brightness) * 1e-3,
      0,
      FULL_TURN,
    );
    context.fill();
  }
  context.globalAlpha = 1;
}

/** Looks random, from 0 to 1, and is the same on every visit. */
function scatter(index: number, salt: number): number {
  return Math.abs(Math.sin(index * 12.9898 + salt * 78.233) * 43758.5453) % 1;
}
