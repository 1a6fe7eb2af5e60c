/** The compared runs' best trees: how they differ, and what they share. */

import { find, html } from "../shared/dom";
import { treeFigure } from "../tree";
import { type Compared, type Comparison, keyOf } from "./comparison";
import { type DiffLine, diffRows, diffSummary } from "./diff";

function unchanged(text: string): DiffLine[] {
  const lines = text.trimEnd().split("\n");
  return lines.map((line, index) => ({ change: "same", old: null, new: index + 1, text: line }));
}

function note({ text, changes }: Compared, isReference: boolean): string {
  if (!text) return "No generation yet";
  if (!changes) return isReference ? "The reference" : "Shown whole";
  return changes.every((line) => line.change === "same") ? "The same tree" : diffSummary(changes);
}

function treePanel(run: Compared, comparison: Comparison): HTMLElement {
  const head = html("div", { class: "row" }, keyOf(comparison, run.id), html("h3", {}, run.name));
  const rows = run.changes ? diffRows(run.changes) : run.text && diffRows(unchanged(run.text), Infinity);
  return html("div", {}, head, html("p", { class: "help" }, note(run, run === comparison.runs[0])), rows);
}

function sharedCard(
  { tree, runs }: Comparison["shared_subtrees"][number],
  comparison: Comparison,
): HTMLElement {
  const game = comparison.runs.find((run) => run.id === runs[0])?.game ?? "";
  const holders = html("div", { class: "row" }, ...runs.map((id) => keyOf(comparison, id)));
  return html("div", { class: "subtree" }, holders, treeFigure(tree, comparison.vocabularies[game] ?? []));
}

export function showTrees(comparison: Comparison): void {
  find("#tree-diffs").replaceChildren(...comparison.runs.map((run) => treePanel(run, comparison)));
  const cards = comparison.shared_subtrees.map((each) => sharedCard(each, comparison));
  const none = html("p", { class: "muted" }, "These trees share no subtree with two or more leaves.");
  find("#shared-subtrees").replaceChildren(...(cards.length ? cards : [none]));
}
