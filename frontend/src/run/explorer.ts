/** Everything that the generation slider drives. */

import { get } from "../shared/api";
import { coalesced, sleep } from "../shared/coalesced";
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

// Following a live run must leave the machine's cores to the run, so each load is followed by a longer rest.
const REST_PER_LOAD = 6;
const SHORTEST_REST_MS = 800;
const REST_CHECK_MS = 100;

export class Explorer {
  private readonly pick = (generation: number) => this.scrubber.pick(generation);
  private readonly scrubber = new Scrubber(() => this.onSlide());
  private readonly curves = new Curves(this.pick);
  private readonly supportChart = new SupportChart(this.pick);
  private readonly best: TreePanel;
  private readonly subtrees: SubtreeList;
  private readonly population: Population;
  private readonly loadGeneration = coalesced(() => this.fetchGeneration());
  private readonly loadSupports = coalesced(() => this.fetchSupports());
  private readonly follow = coalesced(() => this.loadAndRest());
  private run: Run;
  private shown = 0;
  private supportsKey = "";

  constructor(
    page: RunPageData,
    private readonly runUrl: string,
  ) {
    this.run = page.run;
    this.best = new TreePanel(find("#best"), page);
    this.subtrees = new SubtreeList(page.vocabulary, (subtree, place) => this.focus(subtree, place));
    this.population = new Population(page, this.pick);
    document.addEventListener("visibilitychange", this.follow);
  }

  update(run: Run, history: GenerationSummary[]): void {
    this.run = run;
    this.curves.show(run, history);
    this.scrubber.extendTo(history.length);
    this.markGeneration();
    void this.follow();
  }

  private onSlide(): void {
    this.markGeneration();
    void this.load();
  }

  private markGeneration(): void {
    this.curves.mark(this.scrubber.current);
    this.supportChart.mark(this.scrubber.current);
  }

  private async loadAndRest(): Promise<void> {
    if (document.hidden || this.scrubber.current === 0) return;
    const started = performance.now();
    await this.load();
    const loaded = performance.now();
    const rested = loaded + Math.max((loaded - started) * REST_PER_LOAD, SHORTEST_REST_MS);
    while (isActive(this.run) && performance.now() < rested) await sleep(REST_CHECK_MS);
  }

  /** The costlier history waits until the slider has settled. */
  private async load(): Promise<void> {
    await this.loadGeneration();
    await this.loadSupports();
  }

  private async fetchGeneration(): Promise<void> {
    const wanted = this.scrubber.current;
    if (wanted === this.shown) return;
    const generation = await get<Generation>(`${this.runUrl}generations/${wanted}/`);
    this.shown = wanted;
    this.best.show(`Best of generation ${number(wanted)}`, wanted, generation.best);
    this.subtrees.show(generation);
    this.population.show(generation);
    this.supportChart.markStale();
    this.supportsKey = "";
  }

  private async fetchSupports(): Promise<void> {
    const { shown, run } = this;
    const key = `${run.generations_done} of ${run.generations_planned}`;
    if (shown === 0 || key === this.supportsKey) return;
    const history = await get<SupportHistory>(`${this.runUrl}subtrees/?generation=${shown}`);
    if (shown !== this.shown) return;
    this.supportsKey = key;
    this.supportChart.showSupports(history, run.generations_planned);
  }

  private focus(subtree: Subtree | undefined, place: number | null): void {
    const nodes = subtree?.nodes ?? [];
    this.best.diagram.mark(new Map(nodes.map((node) => [node, "subtree"])));
    if (place !== null && nodes.length) this.best.diagram.reveal(Math.max(...nodes));
    this.supportChart.emphasise(place);
  }
}
