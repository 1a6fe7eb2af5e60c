/** The diagram's edits. Each moves or rewrites whole lines, so comments and the rest stay as they were typed. */

import type { Item, Outline } from "./outline";
import type { Argument, Kind } from "./types";

const STEP = "  ";

export interface Edit {
  lines: string[];
  /** The line of the node to select afterwards. */
  select?: number;
}

export interface Place {
  target: Item;
  where: "before" | "after" | "inside" | "around";
}

export interface Content {
  args: Record<string, string>;
  comments: string[];
  remark: string;
}

function shifted(lines: string[], from: string, to: string): string[] {
  return lines.map(
    (line) => line.trim() && to + (line.startsWith(from) ? line.slice(from.length) : line.trimStart()),
  );
}

function branchLines({ lines }: Outline, item: Item, indent: string): string[] {
  return shifted(lines.slice(item.first, item.last + 1), item.indent, indent);
}

function opening({ target, where }: Place): { at: number; indent: string } {
  const at = where === "before" ? target.first : target.last + 1;
  return {
    at,
    indent: where === "inside" ? (target.children[0]?.indent ?? target.indent + STEP) : target.indent,
  };
}

function replaced({ lines }: Outline, first: number, last: number, fresh: string[]): string[] {
  return [...lines.slice(0, first), ...fresh, ...lines.slice(last + 1)];
}

function label(name: string, args: Record<string, string>): string {
  const pairs = Object.entries(args).map(([key, value]) => `${key}=${value}`);
  return pairs.length ? `${name}(${pairs.join(", ")})` : name;
}

function startingValue(outline: Outline, kind: Kind, { type, words, low, many }: Argument): string {
  if (type === "name") {
    const taken = new Set(outline.defined(kind.name));
    let number = 1;
    while (taken.has(`${kind.name}_${number}`)) number++;
    return `${kind.name}_${number}`;
  }
  if (["key", "subtree", "behaviour", "tag"].includes(type))
    return JSON.stringify(outline.defined(type)[0] ?? `${type}_1`);
  const value = words[0] ?? { bool: "true", test: "true", text: '""' }[type] ?? `${Math.max(low, 1)}`;
  return many ? `[${value}]` : value;
}

function newLabel(outline: Outline, kind: Kind): string {
  const required = kind.arguments.filter((each) => each.required);
  return label(
    kind.name,
    Object.fromEntries(required.map((each) => [each.name, startingValue(outline, kind, each)])),
  );
}

/** A definition goes to the end, wherever it is dropped. */
export function add(outline: Outline, kind: Kind, place: Place): Edit {
  const text = newLabel(outline, kind);
  if (kind.category === "definition") {
    const end = Math.max(...outline.items.map((item) => item.line)) + 1;
    return { lines: outline.lines.toSpliced(end, 0, "", text), select: end + 1 };
  }
  const { target } = place;
  if (place.where === "around") {
    const wrapped = [target.indent + text, ...branchLines(outline, target, target.indent + STEP)];
    return { lines: replaced(outline, target.first, target.last, wrapped), select: target.first };
  }
  const { at, indent } = opening(place);
  return { lines: outline.lines.toSpliced(at, 0, indent + text), select: at };
}

export function copy(outline: Outline, item: Item, place: Place): Required<Edit> {
  const { at, indent } = opening(place);
  const lines = replaced(outline, at, at - 1, branchLines(outline, item, indent));
  return { lines, select: at + item.line - item.first };
}

export function move(outline: Outline, item: Item, place: Place): Edit {
  const { lines, select } = copy(outline, item, place);
  const length = item.last - item.first + 1;
  if (opening(place).at <= item.first) return { lines: lines.toSpliced(item.first + length, length), select };
  return { lines: lines.toSpliced(item.first, length), select: select - length };
}

export function remove(outline: Outline, item: Item): Edit {
  return { lines: replaced(outline, item.first, item.last, []), select: Math.max(item.first - 1, 0) };
}

/** Puts a node's children in its place. Its comments go to the first of them. */
export function unwrap(outline: Outline, item: Item): Edit {
  const below = outline.lines.slice(item.line + 1, item.last + 1);
  const raised = shifted(below, item.children[0]?.indent ?? "", item.indent);
  const remark = item.node.remark ? [`${item.indent}# ${item.node.remark}`] : [];
  return { lines: replaced(outline, item.line, item.last, [...remark, ...raised]), select: item.line };
}

export function rewrite(outline: Outline, item: Item, changes: Partial<Content>): Edit {
  const { args = item.args, remark = item.node.remark, comments } = changes;
  const own = item.indent + label(item.node.name, args) + (remark ? `  # ${remark}` : "");
  const above = comments?.map((comment) => `${item.indent}# ${comment}`.trimEnd()) ?? [];
  return { lines: replaced(outline, comments ? item.first : item.line, item.line, [...above, own]) };
}
