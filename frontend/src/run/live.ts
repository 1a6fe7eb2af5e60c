/** Following a run over its socket. */

import { find } from "../shared/dom";
import { LiveSocket } from "../shared/socket";
import type { GenerationSummary, News, Run } from "./types";

const listeners: ((run: Run) => void)[] = [];

/** For a second script on a page that follows a run. */
export function onRunChange(listener: (run: Run) => void): void {
  listeners.push(listener);
}

/** Calls `show` now, and at every change, with all the generations so far. */
export function followRun(run: Run, show: (run: Run, history: GenerationSummary[]) => void): void {
  const history: GenerationSummary[] = [];
  show(run, history);
  new LiveSocket<News>({
    path: () => `/ws/runs/${run.id}/?after=${history.length}`,
    onMessage: (news) => {
      history.push(...news.generations);
      find("#deleted").hidden = news.run.status !== "deleted";
      show(news.run, history);
      for (const listener of listeners) listener(news.run);
    },
    onConnection: (connected) => {
      find("#offline").hidden = connected;
    },
  });
}
