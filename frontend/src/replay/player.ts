/** Joins a feed, a clock, a screen and tree panels to the elements of recordings/player.html. */

import { type GameModule, loadGame } from "../games/renderer";
import { find, html } from "../shared/dom";
import { queryInteger } from "../shared/url";
import { Clock } from "./clock";
import { bindControls, bindKeys } from "./controls";
import { listEvents } from "./event-list";
import { openFeed } from "./feed";
import type { FrameStore } from "./frames";
import { bindLinks } from "./links";
import type { Opening } from "./messages";
import { Screen } from "./screen";
import { bindSeekBar, eventKey, markEvents } from "./seek-bar";
import { TreePanel } from "./tree-panel";

export function startPlayer(root: HTMLElement): void {
  const status = find(".replay-status", root);
  const fail = (text: string) => status.replaceChildren(html("p", { class: "notice error" }, text));
  const game = loadGame(root.dataset.game ?? "");
  let redraw = () => {};
  openFeed(root.dataset.socket ?? "", {
    onOpening: async (opening, frames) => {
      try {
        redraw = assemble(root, await game, opening, frames);
      } catch (error) {
        fail((error as Error).message);
      }
    },
    onFrames: () => redraw(),
    onWait: (text) =>
      status.replaceChildren(
        text ? html("p", { class: "notice" }, html("span", { class: "spinner" }), text) : "",
      ),
    onFailure: fail,
  });
}

/** Returns the function that draws the present moment. */
function assemble(root: HTMLElement, game: GameModule, opening: Opening, frames: FrameStore): () => void {
  const clock = new Clock(opening.result.ticks, opening.ticks_per_second, (tick) => frames.has(tick));
  const linkedTick = queryInteger("tick");
  clock.seek(linkedTick ?? 0);
  frames.watch(clock.tick);

  const renderer = game.createRenderer(opening.scene);
  const screen = new Screen(find(".replay-screen", root), renderer, opening);
  const panels = treePanels(root, opening);
  const draw = () => {
    frames.watch(clock.tick);
    const moment = frames.moment(clock.time);
    if (!moment) return;
    screen.show(moment);
    for (const [player, panel] of panels) panel.show(frames.visits(player, clock.tick), !clock.playing);
    root.dataset.tick = `${clock.tick}`;
  };
  clock.onChange(draw);

  if (!panels.size) listEvents(find(".replay-no-tree", root), clock, opening.events, renderer.eventColours);
  bindTransport(root, clock, opening, renderer.eventColours);
  if (linkedTick === null && !matchMedia("(prefers-reduced-motion: reduce)").matches) clock.play();
  else clock.pause();
  return draw;
}

function treePanels(root: HTMLElement, opening: Opening): Map<number, TreePanel> {
  const template = find<HTMLTemplateElement>("template", root).content;
  const panels = new Map<number, TreePanel>();
  for (const { player, tree } of opening.trees) {
    const card = find("section", document.importNode(template, true));
    if (opening.trees.length > 1) find("h2", card).textContent = `Player ${player}’s tree`;
    find(".replay-trees", root).append(card);
    panels.set(player, new TreePanel(card, tree, opening));
  }
  return panels;
}

function bindTransport(
  root: HTMLElement,
  clock: Clock,
  { events }: Opening,
  colours: Record<string, string>,
) {
  const transport = find<HTMLFieldSetElement>(".replay-transport", root);
  const seekBar = find(".replay-seek", transport);
  bindControls(transport, clock);
  bindKeys(clock, events);
  bindSeekBar(seekBar, clock);
  markEvents(seekBar, clock, events, colours);
  find(".replay-key", transport).replaceChildren(...eventKey(events, colours));
  bindLinks(find("[data-control=link]", transport), root.dataset.link ?? "", clock);
  transport.disabled = false;
}
