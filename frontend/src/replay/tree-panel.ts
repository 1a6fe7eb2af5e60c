import { type Mark, TreeDiagram } from "../tree";
import { halted, nodeOf, statusOf } from "./route";
import type { Trace } from "./trace";

/** A diagram that can also point at the node of the present step, and strike out those that never run. */
export class SteppedDiagram extends TreeDiagram {
  private pointed?: number;
  private struck: readonly number[] = [];

  point(node?: number): void {
    this.visibleFor(this.pointed ?? -1)?.shape.classList.remove("pointed");
    this.pointed = node;
    this.visibleFor(node ?? -1)?.shape.classList.add("pointed");
  }

  strike(nodes: readonly number[]): void {
    for (const node of this.struck) this.drawn.get(node)?.shape.classList.remove("struck");
    this.struck = nodes;
    for (const node of nodes) this.drawn.get(node)?.shape.classList.add("struck");
  }

  protected override draw(): void {
    super.draw();
    this.point(this.pointed);
    this.strike(this.struck);
  }
}

/** How each node has ended by a step. What the tick halts is known only at its end. */
export function marksAt(trace: Trace, tick: number, step: number): Map<number, Mark> {
  const route = trace.route(tick);
  const marks = new Map(route.slice(0, step).map((visit) => [nodeOf(visit), statusOf(visit)]));
  if (route.length && step >= route.length) {
    const stopped = halted(trace.nodes, trace.routeBefore(tick), route);
    for (const node of stopped) marks.set(node, "halted");
  }
  return marks;
}

export const MARK_WORDS: Record<string, string> = {
  success: "succeeds",
  failure: "fails",
  running: "is running",
  halted: "is halted",
};
