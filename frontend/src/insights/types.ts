import type { NodeKind, TreeDocument } from "../tree";

export interface Estimate {
  mean: number;
  interval: [number, number] | null;
}

export interface Point {
  text: string;
  tree: TreeDocument;
  size: number;
  origin: "original" | "simplified" | "pruned" | "individual";
  generation: number | null;
  score: Estimate;
  games: number;
  wins: number | null;
  change: Estimate;
  on_front: boolean;
}

/** How many of the games played were new, and how many only repeated those. */
export interface Count {
  distinct: number;
  repeats: number;
}

export interface Front extends Count {
  unseen: boolean;
  points: Point[];
  left_out: number;
}

export interface BranchWorth {
  number: number;
  depth: number;
  title: string;
  size: number;
  loss: Estimate;
  games_changed: number;
  moot: boolean;
}

export interface Worth extends Count {
  tree: TreeDocument;
  score: Estimate;
  branches: BranchWorth[];
  left_out: number;
}

/** The fields of a request that name a tree and what it plays. */
export type Subject = Record<string, unknown>;

/** What differs between the pages that show insights. */
export interface Host {
  vocabulary: readonly NodeKind[];
  /** Begins the names of files and recordings. */
  name: string;
  /** Fails if there is nothing to measure. */
  ready?(): Promise<unknown>;
  /** What the page shows now. */
  subject(): Subject;
  /** Says how an earlier subject differs from that. */
  staleness(earlier: Subject): string;
  take(point: Point): void;
}
