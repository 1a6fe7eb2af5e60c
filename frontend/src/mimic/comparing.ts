/** The chosen source beside the bot: replays, timelines and the matrix. */

import { FeatureCharts } from "../charts/feature-charts";
import { chartKey, type Line } from "../charts/line-chart";
import "../replay/story.css";
import { get } from "../shared/api";
import { coalesced } from "../shared/coalesced";
import { find } from "../shared/dom";
import { queryInteger, setQuery } from "../shared/url";
import { FORMATS } from "./figures";
import { showMatrix } from "./matrix";
import { SideBySide } from "./side-by-side";
import type { Bot, Comparison, TuningPageData } from "./types";

const LINES: Line[] = [
  { label: "Source", colour: 2 },
  { label: "Bot", colour: 3, dashed: true },
];

export class Comparing {
  private source: number;
  private bot?: Bot;
  private sideBySide?: SideBySide;
  private compared = "";
  private readonly rows = [...find("#sources").children];
  private readonly timelines: FeatureCharts;
  private readonly compare = coalesced(() => this.loadComparison());

  constructor(private readonly page: TuningPageData) {
    this.source = Math.min(queryInteger("source") || 1, page.sources.length);
    this.timelines = new FeatureCharts(find("#timelines"), { ...page, game: page.run.game }, LINES, (tick) =>
      this.sideBySide?.clock?.seek(tick),
    );
    find("#timeline-keys").append(...LINES.map(chartKey));
    find<HTMLInputElement>(`[name=source][value="${this.source}"]`).checked = true;
    find("#sources").addEventListener("change", ({ target }) => {
      this.source = Number((target as HTMLInputElement).value);
      setQuery({ source: this.source });
      this.replay();
      void this.compare();
    });
  }

  /** A replay that is being watched is never swapped unasked, nor is any at each step of a running search. */
  async show(bot: Bot, settled: boolean): Promise<void> {
    this.bot = bot;
    this.rows.forEach((row, index) => {
      for (const part of ["tuned", "untuned"] as const) {
        const [cell, value] = [find(`[data-part=${part}]`, row), bot.sources[index]?.[part] ?? 0];
        cell.textContent = FORMATS.similarity(value);
        cell.dataset.value = `${value}`;
      }
    });
    const { sideBySide } = this;
    if (!sideBySide || (sideBySide.bot.tree !== bot.tree && settled && !sideBySide.clock?.playing))
      this.replay();
    else this.offerReplay(sideBySide, bot);
    await this.compare();
  }

  private offerReplay(sideBySide: SideBySide, bot: Bot): void {
    const button = find("[data-part=renew]", sideBySide.root);
    button.hidden = sideBySide.bot.tree === bot.tree;
    button.textContent = `Show generation ${bot.generation}`;
    button.onclick = () => this.replay();
  }

  private replay(): void {
    if (!this.bot) return;
    const tick = this.sideBySide?.source === this.source ? (this.sideBySide.clock?.tick ?? 0) : 0;
    const aspect = this.sideBySide?.root.style.getPropertyValue("--aspect") ?? "";
    this.sideBySide?.close();
    const sideBySide = new SideBySide(this.page, this.source, this.bot);
    this.sideBySide = sideBySide;
    sideBySide.root.style.setProperty("--aspect", aspect);
    find("#side-by-side").replaceChildren(sideBySide.root);
    void sideBySide.open(tick).then((clock) => {
      clock.onChange(() => this.timelines.mark(clock.tick));
      this.timelines.mark(clock.tick);
    });
  }

  private async loadComparison(): Promise<void> {
    const { bot, source, page } = this;
    if (!bot || this.compared === `${source} ${bot.tree}`) return;
    const comparison = await get<Comparison>(
      `${page.api}comparison/?source=${source}&generation=${bot.generation}`,
    );
    this.compared = `${source} ${bot.tree}`;
    const both = [comparison.source, comparison.bot];
    await this.timelines.show(
      both.map((rows) => page.features.map((_, feature) => rows.map((row) => row[feature] ?? 0))),
      Math.max(...both.map((rows) => rows.length)) * page.ticks_per_snapshot,
    );
    showMatrix(page, comparison, (tick) => this.sideBySide?.clock?.seek(tick));
  }
}
