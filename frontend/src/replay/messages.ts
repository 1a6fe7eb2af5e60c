/** What the server says over a replay's socket. */

import type { NodeKind, TreeDocument } from "../tree";
import type { Route } from "./route";

export interface GameEvent {
  tick: number;
  kind: string;
  label: string;
}

export type KeyValue = number | boolean;
export type Sought = "runs" | "changes";

export interface BoardKey {
  name: string;
  type: string;
  help: string;
  from_game: boolean;
}

export interface PlayerTree {
  player: number;
  name: string;
  /** Where the sides differ, each has its own. */
  vocabulary: (NodeKind & { from_game: boolean })[];
  /** Empty if the side is one agent. */
  agent_noun: string;
  agent_names: string[];
  /** Those for which the tree is ever ticked, by first appearance. */
  agents: number[];
  tree: TreeDocument;
  keys: BoardKey[];
}

/** What one tree did over a chunk's ticks. Each distinct route is listed once. */
export interface Stretch {
  routes: Route[];
  route_before: number;
  board_before: KeyValue[];
  route_of_tick: number[];
  changes: [step: number, key: number, value: KeyValue][][];
}

export interface FindRequest {
  player: number;
  agent: number;
  node: number;
  sought: Sought;
  tick: number;
  backwards: boolean;
}

export interface Opening {
  type: "replay";
  result: { ticks: number; score: number | null; winner: number | null };
  game: string;
  ticks_per_second: number;
  chunk_ticks: number;
  is_duel: boolean;
  players: string[];
  scene: unknown;
  events: GameEvent[];
  trees: PlayerTree[];
}

export interface Chunk {
  type: "chunk";
  chunk: number;
  frames: unknown[];
  /** By player, then agent. */
  traces: Record<number, Record<number, Stretch>>;
}

export type ListedAction = [tick: number, player: number, text: string];

export interface Story {
  type: "story";
  actions: ListedAction[];
  features: string[];
  ticks_per_snapshot: number;
  /** By player, feature and snapshot. */
  timelines: number[][][];
}

export interface Found {
  type: "found";
  tick: number | null;
}

export interface Notice {
  type: "waiting" | "error" | "failed";
  message: string;
}

export type Message = Opening | Chunk | Story | Found | Notice;
