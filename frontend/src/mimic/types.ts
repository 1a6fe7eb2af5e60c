/** What the API says about a run that tunes. */

import type { Run } from "../run/types";

export type Scalar = number | string | boolean;
export type Goal = "similarity" | "score" | "wins" | "formula";

export interface Gain {
  tuned: number;
  untuned: number;
}

export interface TunedParameter {
  name: string;
  value: Scalar;
  untuned: Scalar;
  low: number;
  high: number;
  choices: Scalar[];
  fixed: boolean;
  at_bound: "low" | "high" | null;
  help: string;
}

/** The best tree of one generation. */
export interface Bot {
  generation: number;
  tree: string;
  training: Gain | null;
  held_out: Gain | null;
  sources: (Gain & { held_out: boolean })[];
  parameters: TunedParameter[];
}

export interface Comparison {
  similarity: number;
  penalty: number;
  failed: boolean;
  source: number[][];
  bot: number[][];
  trends: { context: number; evaluated: number; length: number }[];
  matrix: number[][];
}

export interface Source {
  name: string;
  side: number;
  has_game: boolean;
}

export interface TuningPageData {
  run: Run;
  api: string;
  goal: Goal;
  features: string[];
  ticks_per_snapshot: number;
  ticks_per_second: number;
  sources: Source[];
}
