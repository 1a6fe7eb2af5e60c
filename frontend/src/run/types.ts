/** What the API and the socket say about a run. */

import type { Api } from "../shared/schema";
import type { NodeKind } from "../tree";

export type Scores = Api<"Scores">;
export type HeldOut = Api<"HeldOut", Record<"by_opponent" | "built_in", [name: string, scores: Scores][]>>;
export type Asked = Api<"Asked">;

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

export type Run = Api<
  "Run",
  {
    settings: Record<string, unknown>;
    status: Api<"Run">["status"] | "deleted";
    actions: RunAction[];
    progress: Api<"Progress", { limit: Limit }>;
    held_out: HeldOut | null;
    earlier_scores: (Scores & { generation: number })[];
    stopping: { reason: string | null; text: string; marks: StopMark[] } | null;
  }
>;

export type GenerationSummary = Api<"Generation">;
export type Member = Api<"IndividualSummary">;
export type Individual = Api<"Individual">;
export type Subtree = Api<"Subtree">;
export type Generation = Api<"GenerationDetail">;
export type SupportHistory = Api<"SubtreeHistory">;

export interface News {
  run: Run;
  generations: GenerationSummary[];
}

export interface RunPageData {
  run: Run;
  vocabulary: NodeKind[];
  baseline: string;
  objective: string;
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
