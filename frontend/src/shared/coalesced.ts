/** Keeping up with something that changes faster than it can be loaded. */

import { AccessLost, isLost } from "./access";
import { Unreachable } from "./api";
import { html } from "./dom";
import { toastError } from "./toast";

const RETRY_MS = 1500;

export function sleep(ms: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, ms));
}

/** Calls to the result run `task` one at a time, and all those made meanwhile count as one more. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | null = null;
  let isWanted = false;

  async function drain(): Promise<void> {
    while (isWanted) {
      isWanted = false;
      await task().catch((error) => error instanceof AccessLost || toastError(error));
    }
    running = null;
  }

  return () => {
    isWanted = true;
    running ??= drain();
    return running;
  };
}

/** As `coalesced`, but it keeps trying while the studio cannot be reached, and marks `parts` as out of date. */
export function persistent(task: () => Promise<void>, parts: Element[]): () => Promise<void> {
  const text = "What follows is out of date, as the studio cannot be reached. Trying again…";
  const notice = html(
    "p",
    { class: "notice warning", role: "status" },
    html("span", { class: "spinner" }),
    text,
  );

  function mark(isStale: boolean): void {
    for (const part of parts) part.classList.toggle("out-of-date", isStale);
    if (!isStale) notice.remove();
    else if (!notice.isConnected) parts[0]?.before(notice);
  }

  return coalesced(async () => {
    while (!isLost()) {
      try {
        await task();
        return mark(false);
      } catch (error) {
        mark(error instanceof Unreachable);
        if (!(error instanceof Unreachable)) throw error;
        await sleep(RETRY_MS);
      }
    }
  });
}

/** Runs `task` after every pause while the tab is seen, until the page has lost what it shows. */
export async function poll(task: () => Promise<unknown>, pauseMs: () => number): Promise<void> {
  for (await sleep(pauseMs()); !isLost(); await sleep(pauseMs())) if (!document.hidden) await task();
}
