/** The land, and who may build on it. */

import { addHex, CORNERS, type Grid } from "./grid";
import type { Palette } from "./palette";
import { type Context, drawAt, fill, stroke } from "./pen";
import { PLAYERS, type Player } from "./types";

const TILE = 0.965;
const BORDER = 0.93;
const TUFT = new Path2D("M-.14 .08l-.06-.14M0 .08v-.2M.14 .08l.06-.14");
const WAVES = new Path2D("M-.5-.2q.15-.16.3 0t.3 0M-.1 .28q.15-.16.3 0t.3 0");
const PEAKS = new Path2D("M-.72 .45L-.15-.66 .2 0 .38-.25 .74 .45Z");
const SHADES = new Path2D("M-.15-.66L-.04-.1-.16 .12 0 .45H.44ZM.38-.25L.42 .1 .56 .45H.74Z");
const SNOW = new Path2D("M-.15-.66L-.35-.27-.21-.33-.12-.2-.04-.33 .06-.27Z");
const TEXTURES = {
  1: new Path2D("M-.62 .05L.05-.62M-.5 .5L.5-.5M-.05 .62L.62-.05"),
  2: new Path2D("M0-.5h.01M-.43-.25h.01M.43-.25h.01M0 0h.01M-.43 .25h.01M.43 .25h.01M0 .5h.01"),
};
const TEXTURE_WIDTHS = { 1: 0.05, 2: 0.13 };
const BORDER_DASHES = { 1: [], 2: [0.3, 0.2] };

function hex(radius: number): Path2D {
  const path = new Path2D();
  addHex(path, { x: 0, y: 0 }, radius);
  return path;
}

/** The same scatter for a cell every time. */
function cellNoise(cell: number): number {
  return Math.imul(cell + 1, 0x9e3779b1) >>> 20;
}

export function drawTile(context: Context, terrain: string, cell: number, colours: Palette): void {
  const scatter = cellNoise(cell);
  if (terrain === "~") {
    fill(context, hex(1.01), colours.water);
    stroke(context, WAVES, colours.wave, 0.07);
  } else if (terrain === "^") {
    fill(context, hex(TILE), colours.scree);
    if (scatter % 2) context.translate(0.04, -0.04);
    fill(context, PEAKS, colours.rock);
    fill(context, SHADES, colours.shade);
    fill(context, SNOW, colours.snow);
  } else {
    fill(context, hex(TILE), colours.grass[scatter % colours.grass.length] ?? "");
    if (scatter % 5) return;
    context.translate(((scatter % 7) - 3) / 9, ((scatter % 11) - 5) / 14);
    stroke(context, TUFT, colours.tuft, 0.055);
  }
}

/** One cell of a player's territory, with a border along the sides where `isEdge`. */
export function drawClaim(
  context: Context,
  player: Player,
  isEdge: (side: number) => boolean,
  colours: Palette,
): void {
  const colour = colours.land[player];
  context.globalAlpha = 0.15;
  fill(context, hex(TILE), colour);
  context.globalAlpha = 0.22;
  stroke(context, TEXTURES[player], colour, TEXTURE_WIDTHS[player]);
  const border = new Path2D();
  CORNERS.forEach((from, side) => {
    if (!isEdge(side)) return;
    const to = CORNERS[(side + 1) % CORNERS.length] ?? from;
    // A border runs on to the full corner where the next cell continues it.
    const start = isEdge((side + 5) % 6) ? BORDER : 1;
    const end = isEdge((side + 1) % 6) ? BORDER : 1;
    border.moveTo(from.x * start, from.y * start);
    border.lineTo(to.x * end, to.y * end);
  });
  context.globalAlpha = 0.9;
  context.setLineDash(BORDER_DASHES[player]);
  stroke(context, border, colour, 0.1);
}

export function paintLand(context: Context, grid: Grid, territory: string, colours: Palette): void {
  const owns = (player: Player, cell?: number) =>
    cell !== undefined && territory[cell] === `${player}` && grid.terrain(cell) === ".";
  for (const cell of grid.cells) {
    drawAt(context, grid.centre(cell), 1, () => drawTile(context, grid.terrain(cell), cell, colours));
  }
  for (const player of PLAYERS) {
    for (const cell of grid.cells.filter((each) => owns(player, each))) {
      const isEdge = (side: number) => !owns(player, grid.neighbour(cell, side));
      drawAt(context, grid.centre(cell), 1, () => drawClaim(context, player, isEdge, colours));
    }
  }
}
