export type Point = [x: number, y: number];

/** A line's points without its gaps: its ends, and the lowest and highest in each `step` along x. */
export function thinned(xs: number[], ys: (number | null)[], step: number): Point[] {
  const kept: number[] = [];
  let [column, low, high, last] = [Number.NaN, -1, -1, -1];
  const keep = (...places: number[]) => {
    for (const place of places) if (place > (kept.at(-1) ?? -1)) kept.push(place);
  };
  ys.forEach((y, place) => {
    if (y === null) return;
    const own = Math.floor((xs[place] as number) / step);
    if (own !== column) {
      keep(Math.min(low, high), Math.max(low, high), last < 0 ? place : -1);
      [column, low, high] = [own, place, place];
    } else if (y < (ys[low] as number)) low = place;
    else if (y > (ys[high] as number)) high = place;
    last = place;
  });
  keep(Math.min(low, high), Math.max(low, high), last);
  return kept.map((place) => [xs[place], ys[place]] as Point);
}
