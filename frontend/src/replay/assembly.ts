/** Joins frames, a clock, a screen and the debugger to a replay's elements, and starts it. */

import type { GameModule } from "../games/renderer";
import { find } from "../shared/dom";
import { queryInteger } from "../shared/url";
import { Clock } from "./clock";
import { bindControls, bindKeys } from "./controls";
import { DebugState } from "./debug-state";
import { Debugger, debugKeys, stepKeys } from "./debugger";
import type { Search } from "./feed";
import type { FrameStore } from "./frames";
import type { Opening } from "./messages";
import { Screen } from "./screen";
import { bindSeekBar, eventKey, markEvents } from "./seek-bar";
import { Trace } from "./trace";

const WIDE_ASPECT = 1.2;
const findNothing: Search = async () => null;

/** Without `search` there is no server, and so no keys that need one. */
export function assemble(
  root: HTMLElement,
  game: GameModule,
  opening: Opening,
  frames: FrameStore,
  search?: Search,
) {
  const clock = new Clock(opening.result.ticks, opening.ticks_per_second, (tick) => frames.has(tick));
  const linkedTick = queryInteger("tick");
  clock.seek(linkedTick ?? 0);
  frames.watch(clock.tick);

  const renderer = game.createRenderer(opening.scene);
  const screen = new Screen(find(".replay-screen", root), renderer, opening);
  root.classList.toggle("wide", renderer.aspect > WIDE_ASPECT);
  root.style.setProperty("--aspect", `${renderer.aspect}`);
  const traces = opening.trees.map((owner) => new Trace(owner, frames, renderer.waitingLeaf));
  const state = traces.length
    ? new DebugState(traces, clock, search ?? findNothing, root.dataset.heat ?? "")
    : undefined;
  const panel = state && new Debugger(find(".debug", root), state, clock);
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

  bindTransport(
    root,
    clock,
    opening,
    renderer.eventColours,
    state ? (search ? debugKeys : stepKeys)(state) : {},
  );
  if (linkedTick === null && !matchMedia("(prefers-reduced-motion: reduce)").matches) clock.play();
  else clock.pause();
  return { clock, renderer, state, draw };
}

function bindTransport(
  root: HTMLElement,
  clock: Clock,
  { events }: Opening,
  colours: Record<string, string>,
  keys: Record<string, () => void>,
) {
  const transport = find<HTMLFieldSetElement>(".replay-transport", root);
  const seekBar = find(".replay-seek", transport);
  bindControls(transport, clock);
  bindKeys(clock, events, keys);
  bindSeekBar(seekBar, clock);
  markEvents(seekBar, clock, events, colours);
  find(".replay-key", transport).replaceChildren(...eventKey(events, colours));
  transport.disabled = false;
}
