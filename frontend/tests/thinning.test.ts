import { expect, test } from "vitest";
import { thinned } from "../src/charts/thinning";

const xs = Array.from({ length: 10_000 }, (_, place) => place + 1);

test("a long curve keeps its ends and the extremes of every step, in order", () => {
  const ys = xs.map((x) => Math.sin(x * x));
  const points = thinned(xs, ys, 100);
  const kept = points.map(([x]) => x);
  expect(points.length).toBeLessThanOrEqual(2 * 101 + 1);
  expect([kept[0], kept.at(-1)]).toEqual([1, 10_000]);
  expect(kept).toEqual([...new Set(kept)].sort((a, b) => a - b));
  for (let step = 1; step < 100; step++) {
    const all = ys.slice(100 * step - 1, 100 * step + 99);
    const own = points.filter(([x]) => Math.floor(x / 100) === step).map(([, y]) => y);
    expect(own.toSorted()).toEqual([Math.min(...all), Math.max(...all)].toSorted());
  }
});

test("a short curve loses only its gaps", () => {
  expect(thinned([1, 2, 3, 4], [null, 5, null, 0], 0.1).flat()).toEqual([2, 5, 4, 0]);
  expect(thinned([1, 2], [null, null], 0.1)).toEqual([]);
});
