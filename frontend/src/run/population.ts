/** A generation's individuals by fitness, a page at a time, and the tree of the chosen one. */

import { offerRows, type Rows } from "../charts/rows";
import { get } from "../shared/api";
import { persistent } from "../shared/coalesced";
import { find, html, icon, replaceItems } from "../shared/dom";
import { number } from "../shared/format";
import { Ancestry, type Place } from "./ancestry";
import { TreePanel, watchUrl } from "./tree-panel";
import type { Generation, Individual, Member, RunPageData } from "./types";

const PAGE_SIZE = 50;
const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };

export class Population {
  private readonly panel: TreePanel;
  private readonly fitter = find<HTMLButtonElement>("#fitter");
  private readonly lessFit = find<HTMLButtonElement>("#less-fit");
  private readonly ancestry: Ancestry;
  private readonly loadChosen = persistent(() => this.showChosen(), [...find("#individual").children]);
  private ranked: Member[] = [];
  private best?: Individual;
  private visiting: Place | null = null;
  private generation = 0;
  private first = 0;
  private chosen = 0;

  constructor(
    private readonly page: RunPageData,
    private readonly runUrl: string,
    private readonly onChoose: (generation: number) => void,
  ) {
    this.panel = new TreePanel(find("#individual"), page);
    this.ancestry = new Ancestry(runUrl, (place) => this.visit(place));
    offerRows(find(".run-population table"), () => this.everyRow());
    this.fitter.addEventListener("click", () => this.turn(-PAGE_SIZE));
    this.lessFit.addEventListener("click", () => this.turn(PAGE_SIZE));
    find("#population").addEventListener("keydown", (event) => this.onKey(event));
  }

  show(generation: Generation): void {
    this.generation = generation.number;
    this.ranked = generation.population.toSorted((a, b) => b.fitness - a.fitness);
    this.best = generation.best;
    this.arrive();
    this.draw();
  }

  private visit(place: Place): void {
    this.visiting = place;
    this.onChoose(place.generation);
    this.arrive();
    this.draw();
    find("#individual").scrollIntoView({ block: "nearest" });
  }

  /** Chooses the ancestor that is being visited, once its generation is here. */
  private arrive(): void {
    if (this.visiting?.generation !== this.generation) return;
    this.chosen = this.ranked.findIndex((each) => each.number === this.visiting?.individual);
    this.first = this.chosen - (this.chosen % PAGE_SIZE);
    this.visiting = null;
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
    void this.loadChosen();
  }

  private async showChosen(): Promise<void> {
    const { generation, chosen: rank } = this;
    const member = this.ranked[rank];
    if (!member) return;
    this.ancestry.show({ generation, individual: member.number });
    const url = `${this.runUrl}generations/${generation}/individuals/${member.number}/`;
    const individual = member.number === this.best?.number ? this.best : await get<Individual>(url);
    this.panel.show(`Individual ${number(member.number)}, rank ${number(rank + 1)}`, generation, individual);
  }

  private everyRow(): Rows {
    const columns = ["number", "fitness", "score", "size", "origin", "age"] as const;
    const rows = this.ranked.map((each, rank) => [rank + 1, ...columns.map((name) => each[name])]);
    return [["rank", "individual", "fitness", "score", "nodes", "origin", "age"], ...rows];
  }

  private row(individual: Member, rank: number): HTMLElement {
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
