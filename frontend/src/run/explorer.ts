/** Everything that the generation slider drives. */

import { get } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find } from "../shared/dom";
import { number } from "../shared/format";
import { Curves } from "./curves";
import { Population } from "./population";
import { Scrubber } from "./scrubber";
import { SubtreeList } from "./subtrees";
import { SupportChart } from "./support-chart";
import { TreePanel } from "./tree-panel";
import {
  type Generation,
  type GenerationSummary,
  isActive,
  type Run,
  type RunPageData,
  type Subtree,
  type SupportHistory,
} from "./types";

// Following a live run must leave the machine's cores to the run itself.
const LIVE_GENERATION_REST_MS = 1000;
const LIVE_SUPPORT_REST_MS = 3000;

export class Explorer {
  private readonly pick = (generation: number) => this.scrubber.pick(generation);
  private readonly scrubber = new Scrubber((generation) => this.onSlide(generation));
  private readonly curves = new Curves(this.pick);
  private readonly supportChart = new SupportChart(this.pick);
  private readonly best: TreePanel;
  private readonly subtrees: SubtreeList;
  private readonly population: Population;
  private readonly loadGeneration = coalesced(() => this.fetchGeneration());
  private readonly loadSupports = coalesced(() => this.fetchSupports());
  private readonly followGeneration = coalesced(async () => this.loadGeneration(), LIVE_GENERATION_REST_MS);
  private readonly followSupports = coalesced(async () => this.loadSupports(), LIVE_SUPPORT_REST_MS);
  private run: Run;
  private shown?: Generation;
  private supports: SupportHistory = { generations: [], subtrees: [] };
  private supportsKey = "";

  constructor(
    page: RunPageData,
    private readonly runUrl: string,
  ) {
    this.run = page.run;
    this.best = new TreePanel(find("#best"), page);
    this.subtrees = new SubtreeList(page.vocabulary, (subtree, place) => this.focus(subtree, place));
    this.population = new Population(page, this.pick);
    document.addEventListener("visibilitychange", () => this.follow());
  }

  update(run: Run, history: GenerationSummary[]): void {
    this.run = run;
    this.curves.show(run, history);
    this.scrubber.extendTo(history.length);
    this.follow();
  }

  private follow(): void {
    if (document.hidden) return;
    this.markGeneration(this.scrubber.current);
    if (isActive(this.run)) this.followGeneration();
    else this.loadGeneration();
  }

  private onSlide(generation: number): void {
    this.markGeneration(generation);
    this.loadGeneration();
  }

  private markGeneration(generation: number): void {
    this.curves.mark(generation);
    this.supportChart.mark(generation);
  }

  private async fetchGeneration(): Promise<void> {
    const wanted = this.scrubber.current;
    if (wanted === 0) return;
    if (wanted !== this.shown?.number) this.show(await get(`${this.runUrl}generations/${wanted}/`));
    // In the middle of a drag, the costlier history would be stale before it came.
    if (isActive(this.run)) this.followSupports();
    else if (wanted === this.scrubber.current) this.loadSupports();
  }

  private async fetchSupports(): Promise<void> {
    const key = `${this.shown?.number} of ${this.run.generations_done}`;
    if (key === this.supportsKey) return;
    this.supports = await get(`${this.runUrl}subtrees/?generation=${this.shown?.number}`);
    this.supportsKey = key;
    this.drawSupports();
  }

  private show(generation: Generation): void {
    this.shown = generation;
    this.best.show(`Best of generation ${number(generation.number)}`, generation.number, generation.best);
    this.drawSupports();
    this.subtrees.show(generation);
    this.population.show(generation);
  }

  private drawSupports(): void {
    this.supportChart.showSupports(this.shown?.subtrees ?? [], this.supports, this.run.generations_planned);
  }

  private focus(subtree: Subtree | undefined, place: number | null): void {
    const nodes = subtree?.nodes ?? [];
    this.best.diagram.mark(new Map(nodes.map((node) => [node, "subtree"])));
    if (place !== null && nodes.length) this.best.diagram.reveal(Math.max(...nodes));
    this.supportChart.emphasise(place);
  }
}
