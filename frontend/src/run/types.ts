/** What the API and the socket say about a run. */

import type { NodeKind, TreeDocument } from "../tree";

export interface Scores {
  games: number;
  mean: number;
  sd: number;
  wins: number | null;
}

export interface Asked {
  text: string;
  best: number;
  baseline: number;
}

export interface HeldOut {
  best: Scores;
  baseline: Scores;
  by_opponent: [name: string, scores: Scores][];
  unseen_maps: boolean;
  is_fitness: boolean;
  coverage: { distinct: number; repeats: number; unseen: boolean; maps: string } | null;
  interval: [low: number, high: number] | null;
  games_text: string;
  formula: Asked | null;
  constraints: Asked[];
}

export interface StopMark {
  code: string;
  title: string;
  value: number | null;
  condition: string;
  chosen: boolean;
  generation: number | null;
  ended_run: boolean;
}

export type RunAction = "pause" | "resume" | "extend" | "finish" | "cancel" | "delete";

export type Limit = "generations" | "minutes" | "max_games";

export interface Run {
  id: number;
  project: number;
  name: string;
  notes: string;
  tags: string[];
  starred: boolean;
  game: string;
  settings: Record<string, unknown>;
  status: "queued" | "running" | "paused" | "finished" | "cancelled" | "failed" | "deleted";
  waiting_for: { message: string } | null;
  error: string;
  actions: RunAction[];
  generations_done: number;
  generations_planned: number;
  progress: { share: number; limit: Limit; last_generation: number };
  seconds: number;
  seconds_left: number | null;
  games: number;
  ticks: number;
  held_out: HeldOut | null;
  scored_generation: number | null;
  earlier_scores: (Scores & { generation: number })[];
  stopping: { reason: string | null; text: string; marks: StopMark[] } | null;
}

export interface GenerationSummary {
  number: number;
  best_fitness: number;
  best_size: number;
  mean_fitness: number;
  mean_size: number;
  diversity: number;
}

export interface Member {
  number: number;
  fitness: number;
  score: number;
  size: number;
  origin: string;
  age: number;
}

export interface Individual extends Member {
  tree: TreeDocument;
  text: string;
}

export interface Subtree {
  tree: TreeDocument;
  text: string;
  /** Its identity across generations. */
  key: string;
  support: number;
  /** Where it is in the generation's best tree. */
  nodes: number[];
}

export interface Generation extends GenerationSummary {
  best: Individual;
  population: Member[];
  subtrees: Subtree[];
  subtrees_cut: boolean;
  mined_from: number;
}

export interface SupportHistory {
  generations: number[];
  subtrees: { tree: TreeDocument; text: string; key: string; nodes: number[]; supports: number[] }[];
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

export function hasEnded(run: Run): boolean {
  return !isActive(run) && run.status !== "paused";
}

/** Where its charts end. */
export function lastGeneration(run: Run): number {
  return run.progress.last_generation;
}

export function isActive(run: Run): boolean {
  return run.status === "queued" || run.status === "running";
}
