/** Joins a feed to the elements of recordings/player.html. */

import { loadGame } from "../games/renderer";
import { find } from "../shared/dom";
import { assemble } from "./assembly";
import { listEvents } from "./event-list";
import { openFeed, statusListener } from "./feed";
import { fitInWindow } from "./fitting";
import { bindLinks } from "./links";
import type { Story } from "./messages";
import { prepareStory } from "./story";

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
        const { clock, renderer, state, draw } = assemble(root, await game, opening, frames, search);
        void story.then(prepareStory(root, clock, opening, renderer));
        if (!state) listEvents(find(".replay-no-tree", root), clock, opening.events, renderer.eventColours);
        bindLinks(find("[data-control=link]", root), root.dataset.link ?? "", clock, state);
        redraw = draw;
        clock.seek(clock.time);
      } catch (error) {
        status.onFailure((error as Error).message);
      }
    },
    onFrames: () => redraw(),
    onStory: tell,
    ...status,
  });
}
