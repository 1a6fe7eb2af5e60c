/** Drawing a replay as a GIF off screen, from a feed of its own, so that the player goes on undisturbed. */

import { loadGame, type Moment, type Renderer } from "../games/renderer";
import { openFeed } from "../replay/feed";
import type { FrameStore } from "../replay/frames";
import type { Opening } from "../replay/messages";
import { html } from "../shared/dom";
import { clockTime } from "../shared/format";
import { token } from "../shared/theme";
import { Gif } from "./gif";

export const FRAMES_A_SECOND = 20;
const LAST_FRAME_MS = 1500;
const STRIP_HEIGHT = 26;

export interface GifOptions {
  from: number;
  to: number;
  speed: number;
  /** The longer side of the game's picture, in pixels. */
  size: number;
}

export class GifMaker {
  /** Null while the feed is opening. */
  private frames: FrameStore | null = null;
  private wake = () => {};
  private failure?: Error;
  readonly opening: Promise<Opening>;
  private closeFeed = () => {};

  constructor(private readonly replay: HTMLElement) {
    this.opening = new Promise((resolve, reject) => {
      this.closeFeed = openFeed(replay.dataset.socket ?? "", {
        onOpening: (opening, frames) => {
          this.frames = frames;
          resolve(opening);
        },
        onFrames: () => this.wake(),
        onWait: () => {},
        onFailure: (text) => {
          this.failure = new Error(text);
          reject(this.failure);
          this.wake();
        },
      });
    });
  }

  /** It also stops any GIF that is being made. */
  close(): void {
    this.closeFeed();
    this.frames = null;
    this.wake();
  }

  /** Null if it was closed meanwhile. */
  async make(
    { from, to, speed, size }: GifOptions,
    onProgress: (share: number) => void,
  ): Promise<Blob | null> {
    const { scene, ticks_per_second } = await this.opening;
    const renderer = (await loadGame(this.replay.dataset.game ?? "")).createRenderer(scene);
    const draw = painter(renderer, size, ticks_per_second);
    const gif = new Gif();
    const step = (ticks_per_second * speed) / FRAMES_A_SECOND;
    const last = Math.ceil((to - from) / step);
    for (let frame = 0; frame <= last; frame++) {
      const moment = await this.momentAt(Math.min(from + frame * step, to));
      if (!moment) return null;
      gif.add(draw(moment), frame < last ? 1000 / FRAMES_A_SECOND : LAST_FRAME_MS);
      onProgress(frame / last);
      await yieldToPage();
    }
    return gif.file();
  }

  private async momentAt(time: number): Promise<Moment<unknown> | undefined> {
    this.frames?.watch(Math.floor(time));
    while (this.frames && !(this.frames.has(Math.floor(time)) && this.frames.has(Math.ceil(time)))) {
      if (this.failure) throw this.failure;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    return this.frames?.moment(time);
  }
}

/** Lets the page answer. A timer would be slowed to one a second in a hidden tab. */
function yieldToPage(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

function canvasContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = html("canvas", { width: Math.round(width), height: Math.round(height) });
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** Draws the game under a strip with its figures and its time. */
function painter(renderer: Renderer, size: number, ticksPerSecond: number) {
  const game = canvasContext(size * Math.min(renderer.aspect, 1), size / Math.max(renderer.aspect, 1));
  const { width, height } = game.canvas;
  const whole = canvasContext(width, height + STRIP_HEIGHT);
  const [ground, strip, ink] = [token("surface"), token("bar"), token("bar-strong")];
  whole.font = `12px ${token("font")}`;
  return (moment: Moment<unknown>): ImageData => {
    renderer.draw(game, moment);
    whole.fillStyle = ground;
    whole.fillRect(0, STRIP_HEIGHT, width, height);
    whole.drawImage(game.canvas, 0, STRIP_HEIGHT);
    whole.fillStyle = strip;
    whole.fillRect(0, 0, width, STRIP_HEIGHT);
    whole.fillStyle = ink;
    const figures = renderer.stats(moment.frame).map(({ label, value }) => `${label} ${value}`);
    whole.fillText([clockTime(moment.time / ticksPerSecond), ...figures].join("  ·  "), 8, 17, width - 16);
    return whole.getImageData(0, 0, width, height + STRIP_HEIGHT);
  };
}
