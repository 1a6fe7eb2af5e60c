/** Keeping up with something that changes faster than it can be loaded. */

import { toastError } from "./toast";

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
      await task().catch(toastError);
    }
    running = null;
  }

  return () => {
    isWanted = true;
    running ??= drain();
    return running;
  };
}
