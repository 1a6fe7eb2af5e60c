export interface Point {
  x: number;
  y: number;
}

export interface Planet extends Point {
  owner: number;
  ships: number;
  growth: number;
}

export interface Scene {
  maps: { name: string; planets: Planet[] }[];
}

export type Fleet = [
  owner: number,
  ships: number,
  source: number,
  target: number,
  trip: number,
  left: number,
];

export interface Frame {
  map: number;
  owners: number[];
  ships: number[];
  fleets: Fleet[];
}

export type Context = CanvasRenderingContext2D;
export const FULL_TURN = 2 * Math.PI;

export interface OwnerColours {
  light: string;
  main: string;
  dark: string;
}

/** Neutral, then each player. Blue and orange stay apart for the colour-blind. */
const OWNER_COLOURS: OwnerColours[] = [
  { light: "#8890ab", main: "#565d78", dark: "#262a3d" },
  { light: "#8fd8ff", main: "#2b86e0", dark: "#123670" },
  { light: "#ffc98f", main: "#dd6a1f", dark: "#6e250e" },
];

export function coloursOf(owner = 0): OwnerColours {
  return OWNER_COLOURS[owner] as OwnerColours;
}

export function font(size: number): string {
  return `650 ${size}px "Inter Variable", system-ui, sans-serif`;
}
