/** One game of a bot, played beside the map. */

import { loadGame } from "../games/renderer";
import { Clock } from "../replay/clock";
import { bindControls, bindKeys } from "../replay/controls";
import { openFeed, statusListener } from "../replay/feed";
import type { FrameStore } from "../replay/frames";
import type { Opening } from "../replay/messages";
import "../replay/replay.css";
import { Screen } from "../replay/screen";
import { bindSeekBar } from "../replay/seek-bar";
import { find } from "../shared/dom";

/** A long, slow game is sped up, so that a glance shows how the bot plays. */
const SLOW_TICKS_A_SECOND = 10;
const LONGEST_SECONDS = 180;
const FAST = 8;

/** Returns a function that ends it. */
export function playIn(holder: HTMLElement, game: string, socket: string): () => void {
  const template = find<HTMLTemplateElement>("#bot-game-template");
  const root = find(".bot-game", document.importNode(template.content, true));
  const status = statusListener(find(".replay-status", root));
  let clock: Clock | undefined;
  let draw = () => {};
  holder.replaceChildren(root);

  async function start(opening: Opening, frames: FrameStore): Promise<void> {
    const renderer = (await loadGame(game)).createRenderer(opening.scene);
    if (!root.isConnected) return;
    holder.style.setProperty("--aspect", `${renderer.aspect}`);
    const screen = new Screen(find(".replay-screen", root), renderer, opening);
    const own = new Clock(opening.result.ticks, opening.ticks_per_second, (tick) => frames.has(tick));
    const transport = find<HTMLFieldSetElement>(".replay-transport", root);
    clock = own;
    draw = () => {
      frames.watch(own.tick);
      const moment = frames.moment(own.time);
      if (!moment) return;
      screen.show(moment);
      root.dataset.tick = `${own.tick}`;
    };
    own.onChange(draw);
    bindControls(transport, own);
    bindKeys(own, opening.events, {}, root);
    bindSeekBar(find(".replay-seek", transport), own);
    transport.disabled = false;
    own.setSpeed(
      opening.ticks_per_second <= SLOW_TICKS_A_SECOND && own.ticks / own.ticksPerSecond > LONGEST_SECONDS
        ? FAST
        : 1,
    );
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) own.play();
  }

  const close = openFeed(socket, {
    ...status,
    onOpening: (opening, frames) =>
      void start(opening, frames).catch((error) => status.onFailure(error.message)),
    onFrames: () => draw(),
  });
  return () => {
    clock?.pause();
    close();
  };
}
