/** What the API and the socket say about a run. */

import type { NodeKind, TreeDocument } from "../tree";

export interface Scores {
  games: number;
  mean: number;
  sd: number;
}

export type RunAction = "pause" | "resume" | "extend" | "cancel";

export interface Run {
  id: number;
  project: number;
  name: string;
  game: string;
  status: "queued" | "running" | "paused" | "finished" | "cancelled" | "failed";
  waiting_for: { message: string } | null;
  error: string;
  actions: RunAction[];
  generations_done: number;
  generations_planned: number;
  seconds: number;
  seconds_left: number | null;
  games: number;
  ticks: number;
  held_out: { best: Scores; baseline: Scores } | null;
}

export interface GenerationSummary {
  number: number;
  best_fitness: number;
  best_size: number;
  mean_fitness: number;
  mean_size: number;
  diversity: number;
}

export interface Individual {
  number: number;
  fitness: number;
  score: number;
  size: number;
  origin: string;
  tree: TreeDocument;
  text: string;
}

export interface Subtree {
  tree: TreeDocument;
  /** Its identity across generations. */
  text: string;
  support: number;
  /** Where it is in the generation's best tree. */
  nodes: number[];
}

export interface Generation extends GenerationSummary {
  best: Individual;
  population: Individual[];
  subtrees: Subtree[];
  subtrees_cut: boolean;
  mined_from: number;
}

export interface SupportHistory {
  generations: number[];
  subtrees: { tree: TreeDocument; text: string; supports: number[] }[];
}

export interface News {
  run: Run;
  generations: GenerationSummary[];
}

export interface RunPageData {
  run: Run;
  vocabulary: NodeKind[];
  baseline: string;
  watch_url: string;
}

export function isActive(run: Run): boolean {
  return run.status === "queued" || run.status === "running";
}
