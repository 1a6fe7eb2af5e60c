/** Score against size. Its points are a radio group: a click or the arrow keys choose one. */

import { svg } from "../shared/dom";
import { compact, counted } from "../shared/format";
import { estimateText } from "./figures";
import type { Point } from "./types";

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 18, 24, 40];
const SIZES = [1, 10, 100, 1000].flatMap((power) => [power, 2 * power, 5 * power]);
const LARGEST_LINEAR = 60;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

type Scale = (value: number) => number;

function scale(low: number, high: number, from: number, to: number): Scale {
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}

/** A few round values that enclose the range. */
function roundTicks(low: number, high: number): number[] {
  const rough = (high - low || Math.abs(high) || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

/** A bloated original would crowd the smaller trees into a corner of a linear axis. */
function sizeAxis(points: Point[], right: number): { x: Scale; sizes: number[]; title: string } {
  const [least, most] = [(points[0] as Point).size / 1.15, (points.at(-1) as Point).size * 1.15];
  if (most < LARGEST_LINEAR) {
    const sizes = roundTicks(0, most).filter((size) => Number.isInteger(size) && size < most);
    return { x: scale(0, most, LEFT, right), sizes, title: "Nodes" };
  }
  const byLog = scale(Math.log(least), Math.log(most), LEFT, right);
  const sizes = SIZES.filter((size) => size > least && size < most);
  return { x: (size) => byLog(Math.log(size)), sizes, title: "Nodes (log scale)" };
}

export class FrontChart {
  private readonly frame = svg("svg", { role: "radiogroup", "aria-label": "Trees, by size and score" });
  private points: Point[] = [];
  private marks: SVGGElement[] = [];
  private chosen = 0;

  constructor(
    private readonly container: HTMLElement,
    private readonly onChoose: (index: number) => void,
  ) {
    container.append(this.frame);
    new ResizeObserver(() => this.draw()).observe(container);
    this.frame.addEventListener("keydown", (event) => {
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
    const hadFocus = this.frame.contains(document.activeElement);
    const scores = this.points.flatMap(({ score }) => score.interval ?? [score.mean]);
    const ticks = roundTicks(Math.min(...scores), Math.max(...scores));
    const { x, sizes, title } = sizeAxis(this.points, width - RIGHT);
    const y = scale(Math.min(...ticks), Math.max(...ticks), height - BOTTOM, TOP);
    const front = this.points.filter((each) => each.on_front);
    const stairs = front.map(
      ({ size, score }, n) => `${n ? "H" : "M"}${x(size)}${n ? "V" : ","}${y(score.mean)}`,
    );
    this.marks = this.points.map((point, index) => this.drawPoint(point, index, x, y));
    this.frame.replaceChildren(
      svg(
        "g",
        { "aria-hidden": "true" },
        svg("path", {
          class: "grid",
          d: ticks.map((each) => `M${LEFT},${y(each)}H${width - RIGHT}`).join(""),
        }),
        ...ticks.map((each) => svg("text", { class: "end", x: LEFT - 8, y: y(each) + 4 }, compact(each))),
        ...sizes.map((size) => svg("text", { x: x(size), y: height - BOTTOM + 17 }, `${size}`)),
        svg("text", { class: "end", x: LEFT - 8, y: 11 }, "Score"),
        svg("text", { x: (LEFT + width - RIGHT) / 2, y: height - 5 }, title),
        svg("path", { class: "stairs", d: `${stairs.join("")}H${width - RIGHT}` }),
      ),
      ...this.marks,
    );
    this.mark(this.chosen);
    if (hadFocus) this.marks[this.chosen]?.focus();
  }

  private drawPoint(point: Point, index: number, x: Scale, y: Scale): SVGGElement {
    const { size, score, origin, on_front } = point;
    const label = `${counted(size, "node")}, score ${estimateText(score)}`;
    const [cx, cy] = [x(size), y(score.mean)];
    const [low, high] = (score.interval ?? []).map(y);
    const mark = svg(
      "g",
      { class: `front-point ${origin}${on_front ? " on-front" : ""}`, role: "radio", "aria-label": label },
      svg("title", {}, label),
      score.interval && svg("path", { d: `M${cx - 3},${low}h6m-3,0V${high}m-3,0h6` }),
      svg("circle", { class: "halo", cx, cy, r: 10 }),
      svg("circle", { class: "dot", cx, cy, r: 4.5 }),
    );
    mark.addEventListener("click", () => this.onChoose(index));
    return mark;
  }
}
