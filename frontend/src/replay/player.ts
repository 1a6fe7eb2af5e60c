/** Joins a feed, a clock, a screen and the debugger to the elements of recordings/player.html. */

import { type GameModule, loadGame } from "../games/renderer";
import { find } from "../shared/dom";
import { queryInteger } from "../shared/url";
import { Clock } from "./clock";
import { bindControls, bindKeys } from "./controls";
import { DebugState } from "./debug-state";
import { Debugger, debugKeys } from "./debugger";
import { listEvents } from "./event-list";
import { openFeed, type Search, statusListener } from "./feed";
import { fitInWindow } from "./fitting";
import type { FrameStore } from "./frames";
import { bindLinks } from "./links";
import type { Opening, Story } from "./messages";
import { Screen } from "./screen";
import { bindSeekBar, eventKey, markEvents } from "./seek-bar";
import { prepareStory } from "./story";
import { Trace } from "./trace";

const WIDE_ASPECT = 1.2;

export function startPlayer(root: HTMLElement): void {
  fitInWindow(root);
  const status = statusListener(find(".replay-status", root));
  const game = loadGame(root.dataset.game ?? "");
  let tell = (_: Story) => {};
  const story = new Promise<Story>((resolve) => {
    tell = resolve;
  });
  let redraw = () => {};
  openFeed(root.dataset.socket ?? "", {
    onOpening: async (opening, frames, search) => {
      try {
        redraw = assemble(root, await game, opening, frames, search, story);
      } catch (error) {
        status.onFailure((error as Error).message);
      }
    },
    onFrames: () => redraw(),
    onStory: tell,
    ...status,
  });
}

/** Returns the function that draws the present moment. */
function assemble(
  root: HTMLElement,
  game: GameModule,
  opening: Opening,
  frames: FrameStore,
  search: Search,
  story: Promise<Story>,
): () => void {
  const clock = new Clock(opening.result.ticks, opening.ticks_per_second, (tick) => frames.has(tick));
  const linkedTick = queryInteger("tick");
  clock.seek(linkedTick ?? 0);
  frames.watch(clock.tick);

  const renderer = game.createRenderer(opening.scene);
  const screen = new Screen(find(".replay-screen", root), renderer, opening);
  root.classList.toggle("wide", renderer.aspect > WIDE_ASPECT);
  root.style.setProperty("--aspect", `${renderer.aspect}`);
  void story.then(prepareStory(root, clock, opening, renderer));
  const traces = opening.trees.map(
    (owner) => new Trace(owner, frames, opening.vocabulary, renderer.waitingLeaf),
  );
  const state = traces.length ? new DebugState(traces, clock, search, root.dataset.heat ?? "") : undefined;
  const panel = state && new Debugger(find(".debug", root), state, clock, opening);
  if (state) screen.gameCanvas.onPick((agent) => state.pick(agent));
  const draw = () => {
    frames.watch(clock.tick);
    const moment = frames.moment(clock.time);
    if (!moment) return;
    const agents = state && { selected: state.trace.agent, branches: state.trace.branches(clock.tick) };
    screen.show({ ...moment, agents });
    panel?.draw();
    root.dataset.tick = `${clock.tick}`;
  };
  clock.onChange(draw);
  state?.onChange(draw);

  if (!state) listEvents(find(".replay-no-tree", root), clock, opening.events, renderer.eventColours);
  bindTransport(root, clock, opening, renderer.eventColours, state);
  if (linkedTick === null && !matchMedia("(prefers-reduced-motion: reduce)").matches) clock.play();
  else clock.pause();
  return draw;
}

function bindTransport(
  root: HTMLElement,
  clock: Clock,
  { events }: Opening,
  colours: Record<string, string>,
  state?: DebugState,
) {
  const transport = find<HTMLFieldSetElement>(".replay-transport", root);
  const seekBar = find(".replay-seek", transport);
  bindControls(transport, clock);
  bindKeys(clock, events, state ? debugKeys(state) : {});
  bindSeekBar(seekBar, clock);
  markEvents(seekBar, clock, events, colours);
  find(".replay-key", transport).replaceChildren(...eventKey(events, colours));
  bindLinks(find("[data-control=link]", transport), root.dataset.link ?? "", clock, state);
  transport.disabled = false;
}
