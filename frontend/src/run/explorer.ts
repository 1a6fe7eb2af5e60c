/** Everything that the generation slider drives. */

import { get } from "../shared/api";
import { coalesced, persistent, sleep } from "../shared/coalesced";
import { find } from "../shared/dom";
import { number } from "../shared/format";
import { Curves } from "./curves";
import { Population } from "./population";
import { Scrubber } from "./scrubber";
import { SubtreeList } from "./subtrees";
import { SUBTREE_LINES, SupportChart } from "./support-chart";
import { TreePanel } from "./tree-panel";
import { loadTrends, type Trend } from "./trends";
import {
  type Generation,
  type GenerationSummary,
  isActive,
  lastGeneration,
  type Run,
  type RunPageData,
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
  private readonly loadGeneration = persistent(
    () => this.fetchGeneration(),
    [find(".run-mining"), find(".run-pair"), find("#ancestry")],
  );
  private readonly loadTrends = persistent(
    () => this.fetchTrends().then(() => this.fetchLandmarks()),
    [find("#support-chart")],
  );
  private readonly follow = coalesced(() => this.loadAndRest());
  private run: Run;
  private shown?: Generation;
  private trends?: { of: Generation; at: string; trends: Trend[] };
  private landmarks: { of?: Generation; at: number; trends: Trend[] } = { at: 0, trends: [] };

  constructor(
    page: RunPageData,
    private readonly runUrl: string,
  ) {
    this.run = page.run;
    this.best = new TreePanel(find("#best"), page);
    this.subtrees = new SubtreeList(page, (nodes, place) => this.focus(nodes, place));
    this.population = new Population(page, runUrl, this.pick);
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
    await this.loadTrends();
  }

  private async fetchGeneration(): Promise<void> {
    const wanted = this.scrubber.current;
    if (wanted === this.shown?.number) return;
    const generation = await get<Generation>(`${this.runUrl}generations/${wanted}/`);
    this.shown = generation;
    this.best.show(`Best of generation ${number(wanted)}`, wanted, generation.best);
    this.population.show(generation);
    this.drawSubtrees();
  }

  private async fetchTrends(): Promise<void> {
    const { shown, run } = this;
    const at = `${run.generations_done} of ${lastGeneration(run)}`;
    if (!shown || (this.trends?.of === shown && this.trends.at === at)) return;
    this.trends = { of: shown, at, trends: await loadTrends(this.runUrl, shown.number) };
    this.drawTrends();
  }

  private async fetchLandmarks(): Promise<void> {
    const { shown, run } = this;
    const at = run.generations_done;
    if (!shown || isActive(run) || (this.landmarks.of === shown && this.landmarks.at === at)) return;
    this.landmarks = { of: shown, at, trends: await loadTrends(this.runUrl, shown.number, true) };
    this.drawSubtrees();
  }

  /** The landmarks that the shown generation lacks, as far as the chart has lines for them. */
  private others(): Trend[] {
    const own = new Set(this.shown?.subtrees.map((each) => each.key));
    const others = this.landmarks.trends.filter((each) => !own.has(each.key));
    // Their places in another generation's best tree would mark the wrong nodes.
    const placed = this.landmarks.of === this.shown ? others : others.map((each) => ({ ...each, nodes: [] }));
    return placed.slice(0, Math.max(SUBTREE_LINES.length - own.size, 0));
  }

  private drawSubtrees(): void {
    if (this.shown) this.subtrees.show(this.shown, this.others());
    this.drawTrends();
  }

  private drawTrends(): void {
    if (!this.trends || this.trends.of !== this.shown) this.supportChart.markStale();
    else this.supportChart.showTrends([...this.trends.trends, ...this.others()], lastGeneration(this.run));
  }

  private focus(nodes: number[], place: number | null): void {
    this.best.diagram.mark(new Map(nodes.map((node) => [node, "subtree"])));
    if (place !== null && nodes.length) this.best.diagram.reveal(Math.max(...nodes));
    this.supportChart.emphasise(place);
  }
}
