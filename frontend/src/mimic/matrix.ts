/** The similarity of each of the source's snapshots to each of the bot's, with the trends that count. */

import { heatGrid } from "../charts/heat-grid";
import { find } from "../shared/dom";
import { clockTime, counted } from "../shared/format";
import { FORMATS } from "./figures";
import type { Comparison, TuningPageData } from "./types";

const format = FORMATS.similarity;

function verdict({ trends, similarity, penalty, failed }: Comparison): string {
  return [
    `The line shows where the two games run alike: ${counted(trends.length, "trend")}, worth ${format(similarity)}.`,
    "One unbroken diagonal is the best.",
    penalty ? `The games differ in length, which costs ${format(penalty)}.` : "",
    failed ? "The bot’s game ended early, when a recorded action of its opponent became infeasible." : "",
  ].join(" ");
}

export function showMatrix(page: TuningPageData, comparison: Comparison, seek: (tick: number) => void): void {
  const { source, bot, matrix, trends } = comparison;
  if (!bot.length) {
    find("#matrix").replaceChildren();
    find("#matrix-note").textContent = "The bot’s game ended before its first snapshot.";
    return;
  }
  const [across, up] = [bot.length, source.length];
  const time = (snapshots: number) =>
    clockTime((snapshots * page.ticks_per_snapshot) / page.ticks_per_second);
  const times = (snapshots: number) => [0, snapshots / 2, snapshots].map(time);
  const botSnapshot = (column: number) => (column * across) / (matrix[0]?.length ?? 1);
  const lines = trends.map(({ context, evaluated, length }) =>
    [0, length].map((along) => [(evaluated + along) / across, (context + along) / up]),
  );
  find("#matrix").replaceChildren(
    heatGrid({
      values: matrix,
      across: { title: "The bot’s game", labels: times(across) },
      up: { title: "The source", labels: times(up) },
      format,
      lines,
      place: (column, row) => `Bot ${time(botSnapshot(column))}, source ${time((row * up) / matrix.length)}`,
      onPick: (column) => seek(Math.round(botSnapshot(column) * page.ticks_per_snapshot)),
    }),
  );
  find("#matrix-note").textContent = verdict(comparison);
}
