import { expect, test } from "vitest";
import { csvFile } from "../src/exports/csv";
import { clockTime, duration, number, percent } from "../src/shared/format";

test("a number has three figures, or all its whole digits", () => {
  expect([7412.4, 12.34, 0.4567, -250.5].map(number)).toEqual(["7,412", "12.3", "0.457", "-251"]);
});

test("a share is 0% only for never and 100% only for always", () => {
  const shares = [0, 0.00001, 0.431, 0.9985, 1];
  expect(shares.map(percent)).toEqual(["0%", "0.001%", "43%", "99.85%", "100%"]);
});

test("times carry into the next unit", () => {
  expect([42, 59.6, 3599.6, 7800].map(duration)).toEqual(["42 s", "1 min 0 s", "1 h 0 min", "2 h 10 min"]);
  expect([7, 59.9, 750].map(clockTime)).toEqual(["0:07", "0:59", "12:30"]);
});

test.each([
  [-2.5, "-2.5"],
  ["-1e-3", "-1e-3"],
  [null, ""],
  ['a, "b"', '"a, ""b"""'],
  ["=1+1", `"'=1+1"`],
  [" @sum", `"' @sum"`],
  ["-2+3", `"'-2+3"`],
])("a spreadsheet reads %j as data", async (cell, written) => {
  const bytes = await csvFile([[cell, 1]]).arrayBuffer();
  expect(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes)).toBe(`\ufeff${written},1\r\n`);
});
