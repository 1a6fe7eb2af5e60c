import type { Moment, Renderer, Stat } from "../games/renderer";
import { find, html } from "../shared/dom";
import { number } from "../shared/format";
import { GameCanvas } from "./game-canvas";
import { Inspector } from "./inspector";
import { legend } from "./legend";
import type { Opening } from "./messages";
import "./screen.css";

const CAPTION_SECONDS = 1.5;

/** The picture of one game, with its figures and word of what has just happened. */
export class Screen {
  readonly gameCanvas: GameCanvas;
  private readonly stats: HTMLElement;
  private readonly caption: HTMLElement;
  private readonly inspector?: Inspector;
  private moment?: Moment<unknown>;
  private shownStats = "";

  constructor(
    root: HTMLElement,
    private readonly renderer: Renderer,
    private readonly opening: Pick<Opening, "result" | "events" | "ticks_per_second">,
  ) {
    const canvas = find<HTMLCanvasElement>("canvas", root);
    this.gameCanvas = new GameCanvas(canvas, renderer);
    this.stats = find(".replay-stats", root);
    this.caption = find(".replay-caption", root);
    root.classList.toggle("themed", renderer.followsTheme ?? false);
    if (renderer.legend) this.caption.after(legend(renderer.legend()));
    if (renderer.inspect) {
      this.inspector = new Inspector(
        canvas,
        (point) => (this.moment && renderer.inspect?.(canvas, this.moment, point)) ?? [],
      );
    }
  }

  show(moment: Moment<unknown>): void {
    this.moment = moment;
    this.gameCanvas.show(moment);
    this.inspector?.refresh();
    this.showStats(moment.frame);
    const caption = this.captionAt(Math.floor(moment.time));
    if (this.caption.textContent !== caption) this.caption.textContent = caption;
  }

  private showStats(frame: unknown): void {
    const stats = this.renderer.stats(frame);
    const key = JSON.stringify(stats);
    if (key === this.shownStats) return;
    this.shownStats = key;
    this.stats.replaceChildren(...stats.map(figure));
  }

  private captionAt(tick: number): string {
    const { result, events, ticks_per_second } = this.opening;
    if (tick >= result.ticks) return ending(result);
    const latest = events.findLast((event) => event.tick <= tick);
    return latest && tick - latest.tick < CAPTION_SECONDS * ticks_per_second ? latest.label : "";
  }
}

function figure({ label, value, colour }: Stat): HTMLElement {
  const element = html("div", {}, html("dt", {}, label), html("dd", {}, value));
  if (colour) element.style.setProperty("--stat", `var(--${colour})`);
  return element;
}

function ending({ winner, score }: Opening["result"]): string {
  if (winner !== null) return winner ? `Player ${winner} wins` : "A draw";
  return score === null ? "The end" : `Final score ${number(score)}`;
}
