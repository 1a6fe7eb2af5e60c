import { find } from "../shared/dom";
import { type Mark, TreeDiagram, type TreeDocument } from "../tree";
import { type Branch, branches } from "../tree/model";
import type { Opening, Visit } from "./messages";

/** One player's tree, with the leaves that ran on the present tick lit by their status. */
export class TreePanel {
  private readonly diagram: TreeDiagram;
  private readonly nodes: Branch[];
  private readonly statuses: Mark[];
  private readonly summary: HTMLElement;
  private shown = "";

  constructor(root: HTMLElement, tree: TreeDocument, { vocabulary, statuses }: Opening) {
    this.diagram = new TreeDiagram(find(".replay-diagram", root), vocabulary);
    this.diagram.show(tree);
    this.nodes = branches(tree, vocabulary);
    this.statuses = statuses;
    this.summary = find(".replay-decision", root);
  }

  /** With `follow`, pans to where the tick ended. That would make a playing game hard to watch. */
  show(visits: Visit[], follow: boolean): void {
    const key = `${visits} ${follow}`;
    if (key === this.shown) return;
    this.shown = key;
    const leaves = visits.filter(([node]) => !this.nodes[node]?.children);
    const marks = new Map(leaves.map(([node, status]) => [node, this.statuses[status] as Mark]));
    this.diagram.mark(marks);
    this.summary.textContent = this.describe(marks);
    const [last] = leaves.at(-1) ?? [];
    if (follow && last !== undefined) this.diagram.reveal(last);
  }

  private describe(marks: Map<number, Mark>): string {
    if (!marks.size) return "Nothing runs on this tick";
    const acted = [...marks]
      .filter(([, mark]) => mark !== "failure")
      .map(([node]) => this.nodes[node]?.data.kind)
      .findLast((kind) => kind?.category === "action");
    return acted ? `Doing ${acted.name}` : "No action succeeds on this tick";
  }
}
