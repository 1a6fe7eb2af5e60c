/** Frames as simulation/kit/shapes.py writes them. */

export type Source = { name: string } | { png: string };

export type Shape =
  | [kind: "rect", x: number, y: number, width: number, height: number, colour: string]
  | [kind: "circle", x: number, y: number, radius: number, colour: string]
  | [kind: "line", x: number, y: number, toX: number, toY: number, width: number, colour: string]
  | [kind: "polygon", points: [number, number][], colour: string]
  | [kind: "text", x: number, y: number, text: string, size: number, colour: string]
  | [kind: "image", x: number, y: number, width: number, height: number, source: Source];

export interface Frame {
  shapes: Shape[];
  stats: [name: string, value: number][];
}

export interface Scene {
  /** How each level starts. Empty for a game that is neither played by hand nor has levels. */
  previews: Frame[];
  size: [width: number, height: number];
  background: string;
  /** PNG files in base 64, by name. */
  images: Record<string, string>;
}
