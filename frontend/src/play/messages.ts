/** What passes over a live game's socket. */

import type { GameEvent, Opening as ReplayOpening } from "../replay/messages";

export type Args = (number | string)[];

export interface Opening {
  type: "opening";
  scene: unknown;
  ticks_per_second: number;
  tick_name: string;
  /** In ticks. */
  time_limit: number | null;
  speeds: number[];
  side: number;
  side_names: string[];
  opponent_decides: boolean;
}

export interface State<Frame = unknown, Offers = unknown> {
  type: "state";
  tick: number;
  length: number;
  /** Whether the next tick is a new one. */
  live: boolean;
  playing: boolean;
  /** Whether time brought this state, as against a command. */
  paced: boolean;
  speed: number;
  result: ReplayOpening["result"] | null;
  frame: Frame;
  offers: Offers | null;
}

export interface Entry {
  player: number;
  tick: number;
  name: string;
  args: Args;
  text: string;
  /** Why it is infeasible, if it is. */
  reason: string;
}

export interface Listing {
  type: "listing";
  actions: Entry[];
  skipped_count: number;
  skipped: Entry[];
  event: GameEvent | null;
}

export type Message =
  Opening | State | Listing | { type: "saved" } | { type: "error" | "closed"; message: string };

export type Command =
  | { type: "play" | "pause" | "save" | "undo" }
  | { type: "speed"; speed: number }
  | { type: "seek" | "cut"; tick: number }
  | { type: "steer"; wish: string }
  | { type: "focus"; player: number; entity?: number }
  | { type: "post" | "delete"; player: number; tick: number; name: string; args: Args };

export type Send = (command: Command) => void;
