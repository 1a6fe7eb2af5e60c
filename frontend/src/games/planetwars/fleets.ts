import type { Moment } from "../renderer";
import type { Chart, Disc } from "./chart";
import { type Context, coloursOf, type Fleet, type Frame, font, type Point } from "./types";

const MOST_LABELS = 14;

interface Flight extends Point {
  owner: number;
  ships: number;
  heading: number;
  flown: number;
}

export function drawFleets(context: Context, chart: Chart, { time, frame, next }: Moment<Frame>): void {
  const part = time % 1;
  // The next frame's new fleets are already leaving.
  const leaving =
    part && next !== frame ? next.fleets.filter(([, , , , trip, left]) => left === trip - 1) : [];
  const flights = [
    ...frame.fleets.map((fleet) => flightOf(chart, fleet, part)),
    ...leaving.map((fleet) => flightOf(chart, fleet, part - 1)),
  ].sort((a, b) => a.ships - b.ships);
  for (const flight of flights) drawFlight(context, flight, chart.unit);
  drawLabels(context, flights.filter(({ ships }) => ships >= 10).slice(-MOST_LABELS), chart.unit);
}

/** From rim to rim, `later` turns after its frame. */
function flightOf(
  { discs }: Chart,
  [owner, ships, source, target, trip, left]: Fleet,
  later: number,
): Flight {
  const [from, to] = [discs[source], discs[target]] as [Disc, Disc];
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const way = Math.hypot(to.x - from.x, to.y - from.y) - from.radius - to.radius;
  const flown = (Math.max(way, 0) * (trip - left + later)) / trip;
  const out = from.radius + flown;
  return {
    owner,
    ships,
    heading,
    flown,
    x: from.x + out * Math.cos(heading),
    y: from.y + out * Math.sin(heading),
  };
}

function sizeOf(ships: number, unit: number): number {
  return unit * Math.min(0.1 + 0.05 * Math.sqrt(ships), 0.7);
}

function drawFlight(context: Context, { x, y, owner, ships, heading, flown }: Flight, unit: number): void {
  const { light, main } = coloursOf(owner);
  const size = sizeOf(ships, unit);
  context.save();
  context.translate(x, y);
  context.rotate(heading);
  context.globalAlpha = ships ? 0.4 : 0.12;
  fillShape(context, main, [0, size * 0.4], [-Math.min(size * 5, flown), 0], [0, -size * 0.4]);
  context.globalAlpha = ships ? 1 : 0.3;
  fillShape(
    context,
    light,
    [size, 0],
    [-size * 0.7, size * 0.7],
    [-size * 0.3, 0],
    [-size * 0.7, -size * 0.7],
  );
  context.restore();
}

function fillShape(context: Context, colour: string, ...corners: [number, number][]): void {
  context.beginPath();
  for (const corner of corners) context.lineTo(...corner);
  context.fillStyle = colour;
  context.fill();
}

/** The largest fleets first, leaving out any number that would cover another. */
function drawLabels(context: Context, flights: Flight[], unit: number): void {
  const taken: Point[] = [];
  context.font = font(unit * 0.52);
  for (const { x, y, owner, ships, heading } of flights.toReversed()) {
    const aside = sizeOf(ships, unit) + unit * 0.4;
    const at = { x: x + aside * Math.sin(heading), y: y - aside * Math.cos(heading) };
    if (taken.some((other) => Math.hypot(other.x - at.x, other.y - at.y) < unit)) continue;
    taken.push(at);
    context.fillStyle = coloursOf(owner).light;
    context.fillText(`${ships}`, at.x, at.y);
  }
}
