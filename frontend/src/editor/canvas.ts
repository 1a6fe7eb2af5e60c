/** The diagram, with what editing needs: opening folds, and finding and showing where a drop would land. */

import { svg } from "../shared/dom";
import { TreeDiagram } from "../tree";
import { type Box, NODE_HEIGHT } from "../tree/layout";
import type { Place } from "./edits";

const HALF = NODE_HEIGHT / 2;
const EDGE = 28;
const EDGE_STEP = 10;

function distance({ x, y, width }: Box, point: DOMPoint): number {
  return Math.hypot(Math.max(x - point.x, point.x - x - width, 0), 2 * (y - point.y));
}

export class Canvas extends TreeDiagram {
  private readonly cue = svg("path", { class: "drop-cue" });

  get hasFolds(): boolean {
    return this.folded.size > 0;
  }

  /** Opens every fold, or else folds each branch below the top nodes. */
  toggleFolds(): void {
    const below = this.hasFolds ? [] : this.all.filter((branch) => branch.depth === 1 && branch.children);
    this.folded = new Set(below.map((branch) => branch.data.number));
    this.draw();
    this.viewport.reset();
  }

  /** Selects a node and brings it into view, opening the folds that hide it. */
  present(number: number): void {
    const above = this.all[number]?.ancestors().slice(1) ?? [];
    if (above.filter((branch) => this.folded.delete(branch.data.number)).length) this.draw();
    this.select(number);
    this.reveal(number);
  }

  focusSelected(): void {
    this.drawn.get(this.selected ?? 0)?.shape.focus({ preventScroll: true });
  }

  /** The node nearest to a point on the screen, and how far below its middle the point is, in half heights. */
  nearest(x: number, y: number): { number: number; below: number } | null {
    const { left, right, top, bottom } = this.frame.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) return null;
    const point = new DOMPoint(x, y).matrixTransform(this.layer.getScreenCTM()?.inverse());
    const box = [...this.drawn.values()]
      .map((each) => each.box)
      .reduce((best, each) => (distance(each, point) < distance(best, point) ? each : best));
    return { number: box.branch.data.number, below: (point.y - box.y) / HALF };
  }

  /** Pans while a drag rests just inside an edge. */
  panTowards(x: number, y: number): void {
    const { left, right, top, bottom } = this.frame.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) return;
    const content = this.layer.getBoundingClientRect();
    const dx = +(x < left + EDGE && content.left < x) - +(x > right - EDGE && content.right > x);
    const dy = +(y < top + EDGE && content.top < y) - +(y > bottom - EDGE && content.bottom > y);
    if (dx || dy) this.viewport.panBy(dx * EDGE_STEP, dy * EDGE_STEP);
  }

  showDrop(place: Place | null): void {
    const box = place && this.drawn.get(place.target.number)?.box;
    this.cue.remove();
    if (!box) return;
    const last = box.branch.descendants().map((each) => this.drawn.get(each.data.number)?.box.y ?? 0);
    const [top, bottom] = [box.y - HALF - 2, Math.max(...last) + HALF + 2];
    const paths = {
      before: `M${box.x},${top}h120`,
      after: `M${box.x},${bottom}h120`,
      inside: `M${box.x - 3},${top}h${box.width + 6}v${NODE_HEIGHT + 4}H${box.x - 3}zM${box.x + box.width + 20},${bottom}h100`,
      around: `M${box.x + 12},${top}h-18V${bottom}h18`,
    };
    this.cue.setAttribute("d", paths[place.where]);
    this.layer.append(this.cue);
  }
}
