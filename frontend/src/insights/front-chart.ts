/** Score against size. Its points are a radio group: a click or the arrow keys choose one. */

import * as Plot from "@observablehq/plot";
import { ink, onWidth, plot, xAxis, yAxis, yGrid } from "../charts/plot";
import { counted } from "../shared/format";
import { estimateText } from "./figures";
import type { Point } from "./types";

const MARGINS = { marginTop: 24, marginRight: 18, marginBottom: 40, marginLeft: 52 };
const SIZES = [1, 10, 100, 1000].flatMap((power) => [power, 2 * power, 5 * power]);
const LARGEST_LINEAR = 60;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

function colourOf({ origin, on_front }: Point, otherwise: string): string {
  return ink(origin === "original" ? 3 : on_front ? 1 : otherwise);
}

export class FrontChart {
  private points: Point[] = [];
  private marks: SVGElement[] = [];
  private chosen = 0;

  constructor(
    private readonly container: HTMLElement,
    private readonly onChoose: (index: number) => void,
  ) {
    container.role = "radiogroup";
    container.ariaLabel = "Trees, by size and score";
    onWidth(container, () => this.draw());
    container.addEventListener("keydown", (event) => {
      const next = this.chosen + (STEPS[event.key] ?? 0);
      if (next === this.chosen) return;
      event.preventDefault();
      if (this.points[next]) onChoose(next);
      this.marks[next]?.focus();
    });
  }

  show(points: Point[]): void {
    this.points = points;
    this.draw();
  }

  mark(chosen: number): void {
    this.chosen = chosen;
    for (const [index, mark] of this.marks.entries()) {
      mark.setAttribute("aria-checked", `${index === chosen}`);
      mark.setAttribute("tabindex", index === chosen ? "0" : "-1");
    }
  }

  private draw(): void {
    const { clientWidth: width, clientHeight: height } = this.container;
    if (!width || !this.points.length) return;
    const { container, points } = this;
    const hadFocus = container.contains(document.activeElement);
    const [least, most] = [(points[0] as Point).size / 1.15, (points.at(-1) as Point).size * 1.15];
    // A bloated original would crowd the smaller trees into a corner of a linear axis.
    const isLog = most >= LARGEST_LINEAR;
    const ticks = isLog ? SIZES.filter((size) => size > least && size < most) : undefined;
    const at = { x: "size", y: (each: Point) => each.score.mean };
    const stroke = (each: Point) => colourOf(each, "muted");
    const end = (side: 0 | 1) => (each: Point) => each.score.interval?.[side];
    const label = (each: Point) => `${counted(each.size, "node")}, score ${estimateText(each.score)}`;
    const front = points.filter((each) => each.on_front);
    const stairs = [...front, ...front.slice(-1).map((each) => ({ ...each, size: most }))];
    const figure = plot({
      width,
      height,
      ...MARGINS,
      x: isLog ? { type: "log", domain: [least, most] } : { domain: [0, most] },
      y: { nice: true },
      marks: [
        yGrid(),
        xAxis({
          ticks,
          tickFormat: (x) => (x % 1 ? "" : `${x}`),
          label: isLog ? "Nodes (log scale)" : "Nodes",
        }),
        yAxis({ label: "Score", labelAnchor: "top" }),
        Plot.line(stairs, { ...at, curve: "step-after", stroke: ink(1), opacity: 0.55 }),
        Plot.ruleX(points, { x: "size", y1: end(0), y2: end(1), stroke, marker: "tick" }),
        Plot.dot(points, { ...at, r: 4.5, stroke, fill: (each) => colourOf(each, "surface") }),
        Plot.dot(points, { ...at, r: 10, ariaLabel: label, title: label, className: "front-points" }),
      ],
    });
    for (const group of figure.querySelectorAll(":scope > :not(.front-points)")) group.ariaHidden = "true";
    this.marks = [...figure.querySelectorAll<SVGElement>(".front-points circle")];
    for (const [index, mark] of this.marks.entries()) {
      mark.role = "radio";
      mark.addEventListener("click", () => this.onChoose(index));
    }
    container.replaceChildren(figure);
    this.mark(this.chosen);
    if (hadFocus) this.marks[this.chosen]?.focus();
  }
}
