/** Where each node stands in the text, as the server read it. */

import type { TreeDocument, TreeNode } from "../tree";
import { BOOKKEEPING } from "../tree/model";
import type { Draft, Kind } from "./types";

/** Lines count from 0 here. */
export interface Item {
  number: number;
  node: TreeNode;
  kind?: Kind;
  args: Record<string, string>;
  /** The first of its comment lines, its own line, and the last line of its branch. */
  first: number;
  line: number;
  last: number;
  indent: string;
  parent?: Item;
  children: Item[];
}

export class Outline {
  readonly lines: string[];
  readonly tree: TreeDocument;
  readonly kinds: Kind[];
  readonly items: Item[] = [];
  private readonly byName: Map<string, Kind>;
  private readonly inTextOrder: Item[];

  constructor(
    private readonly draft: Draft,
    vocabulary: Kind[],
  ) {
    this.lines = draft.text.split("\n");
    this.tree = draft.tree as TreeDocument;
    this.kinds = [...vocabulary, ...draft.foreign_kinds];
    this.byName = new Map(this.kinds.map((kind) => [kind.name.toLowerCase(), kind]));
    for (const top of [this.tree.root, ...(this.tree.definitions ?? [])]) this.add(top);
    this.inTextOrder = this.items.toSorted((a, b) => a.line - b.line);
    this.inTextOrder.forEach((item, place) => {
      item.first = (this.inTextOrder[place - 1]?.line ?? -1) + 1;
      while (!this.lines[item.first]?.trim() && item.first < item.line) item.first++;
    });
  }

  /** The kinds that a user may add. */
  get offered(): Kind[] {
    return this.kinds.filter((kind) => kind.name !== BOOKKEEPING);
  }

  kind(name: string): Kind | undefined {
    return this.byName.get(name.toLowerCase());
  }

  /** The node that a line or its comments belong to. */
  at(line: number): Item {
    return this.inTextOrder.findLast((item) => item.first <= line) ?? (this.inTextOrder[0] as Item);
  }

  /** The names given by nodes such as `key`, `subtree` or `tag`. */
  defined(kind: string): string[] {
    const names = this.items.filter((item) => item.kind?.name === kind).map((item) => item.node.args?.name);
    return [...new Set(names.filter((name) => typeof name === "string"))];
  }

  private add(node: TreeNode, parent?: Item): Item {
    const number = this.items.length;
    const read = this.draft.nodes[number] as Draft["nodes"][number];
    const line = read.line - 1;
    const indent = this.lines[line]?.match(/^\s*/)?.[0] ?? "";
    const place = { first: line, line, last: line, indent };
    const item: Item = {
      number,
      node,
      kind: this.kind(node.name),
      args: read.args,
      ...place,
      parent,
      children: [],
    };
    this.items.push(item);
    item.children = (node.children ?? []).map((child) => this.add(child, item));
    item.last = item.children.at(-1)?.last ?? line;
    return item;
  }
}

export function takesChild({ kind, children }: Item): boolean {
  return !kind || kind.children === "many" || (kind.children === "one" && !children.length);
}

export function isWithin(item: Item, branch: Item): boolean {
  return branch.line <= item.line && item.line <= branch.last;
}
