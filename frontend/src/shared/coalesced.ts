/** Keeping up with something that changes faster than it can be loaded. */

import { toastError } from "./toast";

/** Calls to the result run `task` one at a time, and those made meanwhile count as one. */
export function coalesced(task: () => Promise<void>, restMs = 0): () => void {
  let isRunning = false;
  let isWanted = false;

  async function drain(): Promise<void> {
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await task().catch(toastError);
      await new Promise((resume) => setTimeout(resume, restMs));
    }
    isRunning = false;
  }

  return () => {
    isWanted = true;
    if (!isRunning) void drain();
  };
}
