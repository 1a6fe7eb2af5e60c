import { expect, test } from "vitest";
import { add, type Edit, move, remove, rewrite, unwrap } from "../src/editor/edits";
import { type Item, Outline } from "../src/editor/outline";
import type { Kind } from "../src/editor/types";
import { branches, renumbered } from "../src/tree/model";
import { node } from "./trees";

const text = "selector\n  # Danger first.\n  sequence\n    near\n    flee\n  eat";
const root = node("selector", node("sequence", node("near"), node("flee")), node("eat"));
const nodes = [1, 3, 4, 5, 6].map((line) => ({ line, args: {} }));
const outline = new Outline({ text, tree: { root }, problem: null, nodes, foreign_kinds: [] }, []);
const [selector, sequence, near, , eat] = outline.items as [Item, Item, Item, Item, Item];

/** With a star on the line to select. */
function shown({ lines, select }: Edit): string {
  return lines.map((line, place) => (place === select ? `${line}*` : line)).join("\n");
}

test("a comment belongs to the node below it", () => {
  expect([0, 1, 2, 5].map((line) => outline.at(line))).toEqual([selector, sequence, sequence, eat]);
  expect(shown(remove(outline, sequence))).toBe("selector*\n  eat");
});

test("a branch moves down with its comment", () => {
  expect(shown(move(outline, sequence, { target: eat, where: "after" }))).toBe(
    "selector\n  eat\n  # Danger first.\n  sequence*\n    near\n    flee",
  );
});

test("a node moves up, and takes the indent of its new place", () => {
  expect(shown(move(outline, eat, { target: near, where: "before" }))).toBe(
    "selector\n  # Danger first.\n  sequence\n    eat*\n    near\n    flee",
  );
});

test("a decorator wraps a branch, with a value for each argument that it needs", () => {
  const ticks = { name: "ticks", type: "int", required: true, low: 0, words: [] as string[] };
  const kind = { name: "cooldown", category: "decorator", arguments: [ticks] } as Kind;
  expect(shown(add(outline, kind, { target: sequence, where: "around" }))).toBe(
    "selector\n  cooldown(ticks=1)*\n    # Danger first.\n    sequence\n      near\n      flee\n  eat",
  );
});

test("unwrapping and rewriting keep the comment", () => {
  expect(shown(unwrap(outline, sequence))).toBe("selector\n  # Danger first.\n  near*\n  flee\n  eat");
  expect(shown(rewrite(outline, sequence, { args: { memory: "true" }, remark: "Once" }))).toBe(
    text.replace("sequence", "sequence(memory=true)  # Once"),
  );
});

test("nodes outside an edit keep their identity", () => {
  const edited = node("selector", node("sequence", node("flee")), node("eat"));
  const [before, after] = [branches({ root }, []), branches({ root: edited }, [])];
  expect(renumbered([1, 2, 4], before, after)).toEqual([1, 3]);
});
