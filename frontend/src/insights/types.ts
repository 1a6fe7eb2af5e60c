import type { Api } from "../shared/schema";
import type { NodeKind } from "../tree";

export type Estimate = Api<"Estimate">;
export type Point = Api<"FrontPoint">;

/** How many of the games played were new, and how many only repeated those. */
export type Count = Pick<Front, "distinct" | "repeats">;
export type Front = Api<"Front">;
export type BranchWorth = Api<"BranchWorth">;
export type Worth = Api<"Worth">;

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
