/** A source and the bot's game in its place, replayed on one clock. */

import { loadGame } from "../games/renderer";
import { Clock } from "../replay/clock";
import { bindControls, bindKeys } from "../replay/controls";
import { openFeed, statusListener } from "../replay/feed";
import type { FrameStore } from "../replay/frames";
import type { Opening } from "../replay/messages";
import "../replay/replay.css";
import { Screen } from "../replay/screen";
import { bindSeekBar } from "../replay/seek-bar";
import { find, html } from "../shared/dom";
import type { Bot, TuningPageData } from "./types";

/** One of the two games. Past its end, it shows its last frame. */
class Half {
  constructor(
    readonly opening: Opening,
    private readonly frames: FrameStore,
    private readonly screen: Screen,
  ) {}

  has(tick: number): boolean {
    return this.frames.has(Math.min(tick, this.opening.result.ticks));
  }

  /** Says whether that moment was at hand. */
  draw(time: number): boolean {
    const own = Math.min(time, this.opening.result.ticks);
    this.frames.watch(Math.floor(own));
    const moment = this.frames.moment(own);
    if (moment) this.screen.show(moment);
    return moment !== undefined;
  }
}

export class SideBySide {
  readonly root: HTMLElement;
  clock?: Clock;
  private halves: Half[] = [];
  private readonly closers: (() => void)[] = [];

  constructor(
    private readonly page: TuningPageData,
    readonly source: number,
    readonly bot: Bot,
  ) {
    const template = find<HTMLTemplateElement>("#side-by-side-template");
    this.root = find(".side-by-side", document.importNode(template.content, true));
  }

  /** Starts at `tick`. It waits for good if a game cannot be opened, which that half then says. */
  async open(tick: number): Promise<Clock> {
    const { name, side, has_game: hasGame } = this.page.sources[this.source - 1] ?? {};
    const opening = [
      this.openHalf("bot", `the best of generation ${this.bot.generation}, as player ${side}`),
    ];
    if (hasGame) opening.push(this.openHalf("source", `player ${side} in ${name}`));
    else this.sayNoGame(`“${name}” is a timeline, so it has no game to replay. Its lines are below.`);
    this.halves = await Promise.all(opening);
    const ticks = Math.max(...this.halves.map((half) => half.opening.result.ticks));
    const clock = new Clock(ticks, this.page.ticks_per_second, (at) =>
      this.halves.every((half) => half.has(at)),
    );
    this.clock = clock;
    this.bindTransport(clock);
    clock.onChange(() => this.draw());
    clock.seek(tick);
    return clock;
  }

  close(): void {
    this.clock?.pause();
    for (const close of this.closers) close();
  }

  private openHalf(which: "source" | "bot", about: string): Promise<Half> {
    const root = find(`[data-half=${which}]`, this.root);
    const status = statusListener(find(".replay-status", root));
    const path = `/ws/mimic/${this.page.run.id}/${which}/?source=${this.source}&generation=${this.bot.generation}`;
    find("[data-part=about]", root).textContent = about;
    return new Promise((resolve) => {
      const onOpening = async (opening: Opening, frames: FrameStore) => {
        try {
          const renderer = (await loadGame(this.page.run.game)).createRenderer(opening.scene);
          this.root.style.setProperty("--aspect", `${renderer.aspect}`);
          resolve(new Half(opening, frames, new Screen(find(".replay-screen", root), renderer, opening)));
        } catch (error) {
          status.onFailure((error as Error).message);
        }
      };
      this.closers.push(openFeed(path, { ...status, onOpening, onFrames: () => this.draw() }));
    });
  }

  private sayNoGame(text: string): void {
    find("[data-half=source] .replay-screen", this.root).replaceWith(
      html("p", { class: "card empty muted" }, text),
    );
  }

  private bindTransport(clock: Clock): void {
    const transport = find<HTMLFieldSetElement>(".replay-transport", this.root);
    bindControls(transport, clock);
    bindKeys(clock, this.halves.at(-1)?.opening.events ?? [], {}, this.root);
    bindSeekBar(find(".replay-seek", transport), clock);
    transport.disabled = false;
  }

  private draw(): void {
    const { clock } = this;
    if (!clock) return;
    const drawn = this.halves.map((half) => half.draw(clock.time));
    if (drawn.every(Boolean)) this.root.dataset.tick = `${clock.tick}`;
  }
}
