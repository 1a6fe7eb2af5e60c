/** Leaves a game's picture as much height as keeps its playback buttons in view, however the heading wraps. */

import { find } from "../shared/dom";

export function fitInWindow(root: HTMLElement): void {
  const transport = find(".replay-transport", root);
  const observer = new ResizeObserver(() => {
    const above = root.getBoundingClientRect().top + scrollY;
    root.style.setProperty("--taken", `${above + transport.offsetHeight}px`);
  });
  for (const part of [transport, ...document.querySelectorAll("main > :not(.replay, .play)")])
    observer.observe(part);
}
