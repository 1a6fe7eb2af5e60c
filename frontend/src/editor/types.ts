/** What the server tells the editor. */

import type { Api } from "../shared/schema";
import type { NodeKind } from "../tree";
import type { Value } from "../tree/model";

export interface Argument {
  name: string;
  type: string;
  help: string;
  default: Value | null;
  required: boolean;
  low: number;
  words: string[];
  many: boolean;
}

export interface Kind extends NodeKind {
  children: "none" | "one" | "many";
  arguments: Argument[];
  from_game: boolean;
}

export interface Key {
  name: string;
  type: string;
  help: string;
}

export type Problem = Api<"Problem">;

export type Draft = Api<
  "Draft",
  {
    /** By number: each node's line, and its arguments as they are written. */
    nodes: { line: number; args: Record<string, string> }[];
    foreign_kinds: Kind[];
  }
>;

export type Version = Api<"Version">;

/** Where a draft comes from. Both are 0 for a tree that is not in the library. */
export interface Lineage {
  /** The latest version when the work began. */
  base: number;
  /** The version that was edited, whose settings the draft has. */
  edited: number;
}

export interface EditorPage {
  /** Null until the tree is in the library. */
  id: number | null;
  name: string;
  game: string;
  /** The built-in tree that it starts as. */
  copy: string;
  storage_key: string;
  versions: Version[];
  draft: Draft;
  vocabulary: Kind[];
  keys: Key[];
  built_in: Record<string, string>;
  baseline: string;
}
