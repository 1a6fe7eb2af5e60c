/** The card from which to pick a smaller tree. */

import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { counted, number, percent } from "../shared/format";
import type { Api } from "../shared/schema";
import { toastError } from "../shared/toast";
import { TreeDiagram } from "../tree";
import { AnalysisCard } from "./card";
import { estimateCell, gamesText, intervalNote, repeatsNote, signed } from "./figures";
import { FrontChart } from "./front-chart";
import type { Front, Host, Point, Subject } from "./types";

const ORIGINS: Record<string, string> = {
  original: "The original",
  simplified: "Simplified: plays alike",
  pruned: "Pruned",
};

function originText({ origin, generation }: Point): string {
  return ORIGINS[origin] ?? `From generation ${generation}`;
}

function row(point: Point): HTMLElement {
  return html(
    "tr",
    {},
    html("td", { class: "number" }, number(point.size)),
    estimateCell(point.score),
    estimateCell(point.change, signed),
    html("td", { class: "wide-only" }, originText(point)),
  );
}

export class SmallerTrees extends AnalysisCard<Front> {
  private readonly chart = new FrontChart(this.part("chart"), (index) => this.choose(index));
  private readonly diagram = new TreeDiagram(this.part("diagram"), this.host.vocabulary);
  private points: Point[] = [];
  private chosen?: Point;

  constructor(host: Host, onMeasure: (subject: Subject) => void) {
    super(find("#smaller"), host, "/api/insights/front/");
    const actions: Record<string, (point: Point) => void> = {
      take: (point) => host.take(point),
      measure: (point) => onMeasure({ ...this.subject, tree: point.text }),
      watch: (point) => this.watch(point).catch(toastError),
    };
    for (const [name, act] of Object.entries(actions))
      this.part(name).addEventListener("click", () => this.chosen && act(this.chosen));
  }

  protected show(front: Front): string {
    const { points, unseen, left_out } = front;
    this.points = points;
    this.chart.show(points);
    this.list(points.map(row), (index) => this.choose(index));
    this.choose(points.findIndex(({ origin }) => origin === "simplified" || origin === "original"));
    return [
      `Each tree played the same ${gamesText(front)}, which ${unseen ? "had no part in choosing it" : "also chose it, so its score flatters it"}.`,
      intervalNote((points[0] as Point).score, front),
      repeatsNote(front),
      left_out ? `There was no time for ${counted(left_out, "more tree")}.` : "",
      points.length > 1 ? "Click a point, or use the arrow keys." : "No smaller tree was found.",
    ].join(" ");
  }

  private choose(index: number): void {
    const point = this.points[index] as Point;
    this.chosen = point;
    this.chart.mark(index);
    this.markRow(index);
    this.diagram.show(point.tree);
    const wins = point.wins === null ? "" : `, wins ${percent(point.wins / point.games)}`;
    this.part("chosen").textContent = `${counted(point.size, "node")}${wins}`;
    const download = this.part<HTMLAnchorElement>("download");
    download.href = `data:text/plain;charset=utf-8,${encodeURIComponent(point.text)}`;
    download.download = `${this.nameOf(point)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")}.bt`;
  }

  private nameOf(point: Point): string {
    return `${this.host.name.slice(0, 80)}, ${counted(point.size, "node")}`;
  }

  private async watch(point: Point): Promise<void> {
    const asked = { ...this.subject, tree: point.text, name: this.nameOf(point) };
    location.assign((await send<Api<"Viewing">>("POST", "/api/insights/watch/", asked)).url);
  }
}
