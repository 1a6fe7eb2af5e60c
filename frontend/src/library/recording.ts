/** A stored game, as the API gives it. */

import { number } from "../shared/format";
import type { Api } from "../shared/schema";

export type Stored = Api<
  "Recording",
  { players: { name: string; kind: string }[]; action_counts: number[] }
> & {
  /** Only just after an upload. */
  earlier_copy?: Stored | null;
};

const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function acted({ action_counts }: Stored, side: number): boolean {
  return Boolean(action_counts[side - 1]);
}

export function dateText({ created_at }: Stored): string {
  return dates.format(new Date(created_at));
}

export function resultText({ players, score, winner }: Stored): string {
  if (winner)
    return `${players[0]?.name === players[1]?.name ? `Player ${winner}` : players[winner - 1]?.name} won`;
  if (winner === 0) return "Draw";
  return score === null ? "Unfinished" : `${number(score)} points`;
}
