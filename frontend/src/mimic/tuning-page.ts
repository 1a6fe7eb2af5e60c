/** What the pages of mimicking and of tuning to win share: the run, its curve and the bot being shown. */

import { chartKey, type Line, LineChart } from "../charts/line-chart";
import { connectActions, showActions } from "../run/actions";
import "../run/list.css";
import { followRun } from "../run/live";
import { showProgress } from "../run/overview";
import "../run/run.css";
import { showStopping, stopFlags } from "../run/stopping";
import { type GenerationSummary, isActive, lastGeneration, type Run } from "../run/types";
import { get } from "../shared/api";
import { coalesced, sleep } from "../shared/coalesced";
import { find } from "../shared/dom";
import { queryInteger, setQuery } from "../shared/url";
import { FORMATS } from "./figures";
import { Landscape } from "./landscape";
import "./mimic.css";
import { showParameters } from "./parameters";
import { connectTaking } from "./taking";
import type { Bot, TuningPageData } from "./types";

/** Between two loads of a running search's bot, each of which takes the server some games. */
const REST_MS = 1000;
const LINES: Line[] = [
  { label: "Best", colour: 1 },
  { label: "Mean fitness", colour: 2 },
  { label: "Untuned", colour: 5, dashed: true },
];

/** `settled` says that the bot will stay until the user asks for another. */
type ShowBot = (bot: Bot, settled: boolean, run: Run) => Promise<void> | void;

export class TuningPage {
  private run: Run;
  private history: GenerationSummary[] = [];
  private bot?: Bot;
  private picked = queryInteger("generation");
  private wanted = "";
  private readonly chart: LineChart;
  private readonly landscape: Landscape;
  private readonly offerBot: (bot: Bot) => void;
  private readonly load = coalesced(() => this.loadBot());

  constructor(
    private readonly page: TuningPageData,
    private readonly showBot: ShowBot,
  ) {
    this.run = page.run;
    const onPick = (generation: number) => this.pick(generation);
    this.chart = new LineChart(find("#curve"), {
      lines: LINES,
      format: FORMATS[page.goal],
      fitted: true,
      onPick,
    });
    this.landscape = new Landscape(find("#landscape"), page);
    this.offerBot = connectTaking(page.run);
    find("#follow").addEventListener("click", () => this.pick(null));
    connectActions(`/api/runs/${page.run.id}/`);
  }

  start(): void {
    followRun(this.run, (run, history) => {
      this.run = run;
      this.history = history;
      this.show();
    });
  }

  private pick(generation: number | null): void {
    this.picked = generation;
    setQuery({ generation });
    this.show();
  }

  private get generation(): number {
    return Math.min(this.picked || Infinity, this.run.generations_done);
  }

  private show(): void {
    const { run, generation } = this;
    find("#history").hidden = !generation;
    find("#no-generations").hidden = generation > 0 || !isActive(run);
    find("#follow").hidden = !this.picked;
    find("#follow").textContent = `Showing ${generation}: go to the latest`;
    showProgress(run);
    showActions(run);
    showStopping(run);
    this.showCurve();
    const wanted = `${generation} ${isActive(run)}`;
    if (generation && wanted !== this.wanted) {
      delete find("#history").dataset.settled;
      void this.load();
    }
    this.wanted = wanted;
  }

  private showCurve(): void {
    const { history, bot } = this;
    const untuned = (bot?.training ?? bot?.held_out)?.untuned ?? null;
    this.chart.show(
      history.map((each) => each.number),
      [
        history.map((each) => each.best_score),
        history.map((each) => each.mean_fitness),
        history.map(() => untuned),
      ],
      lastGeneration(this.run),
    );
    this.chart.flag(stopFlags(this.run));
    this.chart.mark(this.picked ? this.generation : 0);
    find("#curve-keys").replaceChildren(
      ...LINES.filter((line) => !line.dashed || untuned !== null).map(chartKey),
    );
  }

  private async loadBot(): Promise<void> {
    const settled = this.picked !== null || !isActive(this.run);
    const bot = await get<Bot>(`${this.page.api}bot/?generation=${this.generation}`);
    this.bot = bot;
    this.showCurve();
    showParameters(bot.parameters);
    this.landscape.offer(bot);
    this.offerBot(bot);
    await this.showBot(bot, settled, this.run);
    if (settled) find("#history").dataset.settled = `${bot.generation}`;
    else await sleep(REST_MS);
  }
}
