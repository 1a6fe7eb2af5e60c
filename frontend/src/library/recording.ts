/** A stored game, as the API gives it. */

import { number } from "../shared/format";

export interface Stored {
  id: number;
  game: string;
  name: string;
  page: string;
  players: { name: string; kind: string }[];
  action_counts: number[];
  /** The person's, or else the one to mimic by default. */
  side: number;
  map_name: string;
  ticks: number;
  score: number | null;
  winner: number | null;
  created_at: string;
  /** Only just after an upload. */
  earlier_copy?: Stored | null;
}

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
