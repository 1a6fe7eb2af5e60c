/** What the server says over a replay's socket. */

import type { Mark, NodeKind, TreeDocument } from "../tree";

export interface GameEvent {
  tick: number;
  kind: string;
  label: string;
}

/** A node that ran, and the index of its status in `Opening.statuses`. */
export type Visit = [node: number, status: number];

export interface Opening {
  type: "replay";
  result: { ticks: number; score: number | null; winner: number | null };
  ticks_per_second: number;
  chunk_ticks: number;
  scene: unknown;
  events: GameEvent[];
  trees: { player: number; tree: TreeDocument }[];
  vocabulary: NodeKind[];
  statuses: Mark[];
}

export interface Chunk {
  type: "chunk";
  chunk: number;
  frames: unknown[];
  /** By player, then by frame. */
  visits: Record<number, Visit[][]>;
}

export interface Notice {
  type: "waiting" | "error" | "failed";
  message: string;
}

export type Message = Opening | Chunk | Notice;
