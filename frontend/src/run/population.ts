/** A generation's individuals by fitness, a page at a time, and the tree of the chosen one. */

import { find, html, icon, replaceItems } from "../shared/dom";
import { number } from "../shared/format";
import { TreePanel, watchUrl } from "./tree-panel";
import type { Generation, Individual, RunPageData } from "./types";

const PAGE_SIZE = 50;
const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };

export class Population {
  private readonly panel: TreePanel;
  private readonly fitter = find<HTMLButtonElement>("#fitter");
  private readonly lessFit = find<HTMLButtonElement>("#less-fit");
  private ranked: Individual[] = [];
  private generation = 0;
  private first = 0;
  private chosen = 0;

  constructor(
    private readonly page: RunPageData,
    private readonly onChoose: (generation: number) => void,
  ) {
    this.panel = new TreePanel(find("#individual"), page);
    this.fitter.addEventListener("click", () => this.turn(-PAGE_SIZE));
    this.lessFit.addEventListener("click", () => this.turn(PAGE_SIZE));
    find("#population").addEventListener("keydown", (event) => this.onKey(event));
  }

  show(generation: Generation): void {
    this.generation = generation.number;
    this.ranked = generation.population.toSorted((a, b) => b.fitness - a.fitness);
    this.draw();
  }

  private turn(by: number): void {
    this.first += by;
    this.draw();
    find(".run-population").scrollTop = 0;
  }

  /** The one row that Tab stops at. */
  private get inTabOrder(): number {
    return this.chosen >= this.first && this.chosen < this.first + PAGE_SIZE ? this.chosen : this.first;
  }

  private onKey(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const rank = Math.min(Math.max(this.inTabOrder + step, 0), this.ranked.length - 1);
    this.first = rank - (rank % PAGE_SIZE);
    this.choose(rank);
    find("#population [aria-current=true] button").focus();
  }

  private choose(rank: number): void {
    this.chosen = rank;
    this.draw();
    this.onChoose(this.generation);
  }

  private draw(): void {
    const shown = this.ranked.slice(this.first, this.first + PAGE_SIZE);
    const last = this.first + shown.length;
    replaceItems(
      find("#population"),
      shown.map((each, index) => this.row(each, this.first + index)),
    );
    find("#population-range").textContent =
      `${number(this.first + 1)}–${number(last)} of ${number(this.ranked.length)}`;
    this.fitter.disabled = this.first === 0;
    this.lessFit.disabled = last === this.ranked.length;
    const chosen = this.ranked[this.chosen];
    if (chosen)
      this.panel.show(
        `Individual ${number(chosen.number)}, rank ${number(this.chosen + 1)}`,
        this.generation,
        chosen,
      );
  }

  private row(individual: Individual, rank: number): HTMLElement {
    const label = number(rank + 1);
    const href = watchUrl(this.page, this.generation, individual);
    const tabindex = rank === this.inTabOrder ? 0 : -1;
    const origin =
      individual.age > 1 ? `${individual.origin}, age ${number(individual.age)}` : individual.origin;
    const row = html(
      "tr",
      { "aria-current": `${rank === this.chosen}` },
      html(
        "td",
        {},
        html("button", { class: "button quiet small", tabindex, "aria-label": `Show rank ${label}` }, label),
      ),
      html("td", { class: "number muted" }, number(individual.number)),
      html("td", { class: "number" }, number(individual.fitness)),
      html("td", { class: "number wide-only" }, number(individual.score)),
      html("td", { class: "number" }, number(individual.size)),
      html("td", { class: "muted wide-only" }, origin),
      html("td", {}, html("a", { class: "button quiet small", tabindex, href }, icon("play"), "Watch")),
    );
    row.addEventListener("click", (event) => (event.target as Element).closest("a") || this.choose(rank));
    return row;
  }
}
