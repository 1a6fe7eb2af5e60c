/** Unsaved work, kept in the browser. Each tab writes only its own, so none can lose another's. */

import { toast } from "../shared/toast";
import type { Lineage } from "./types";

export interface Work extends Lineage {
  text: string;
}

export interface Stashed extends Work {
  /** Its key in localStorage. */
  slot: string;
  at: number;
}

function guarded<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    toast("The browser cannot keep your unsaved work. Save before you leave.", "error");
    return null;
  }
}

function parsed(storage: Storage, slot: string): Stashed | null {
  const work = JSON.parse(storage.getItem(slot) ?? "null");
  return work && { slot, at: 0, edited: work.base, ...work };
}

export class Stash {
  private slot: string;
  private own: Stashed | null = null;

  /** `onChange` is called when another tab has written or removed some work. */
  constructor(
    private readonly key: string,
    onChange: () => void,
  ) {
    this.slot = this.newSlot();
    // Nobody can tell whether a draft's tab is still open, so one that is taken over writes its own again.
    addEventListener("storage", () => {
      if (this.own) this.store();
      onChange();
    });
  }

  /** What this tab had before a reload. A tab that is new here gets the latest work of any. */
  recover(): Stashed | null {
    return guarded(() =>
      this.key in sessionStorage ? parsed(sessionStorage, this.key) : (this.others().at(-1) ?? null),
    );
  }

  /** The work of other tabs and visits, oldest first. */
  others(): Stashed[] {
    const read = () =>
      Object.keys(localStorage)
        .filter((slot) => slot.split("#")[0] === this.key && slot !== this.slot)
        .flatMap((slot) => parsed(localStorage, slot) ?? []);
    return (guarded(read) ?? []).sort((a, b) => a.at - b.at);
  }

  write(work: Work | null): void {
    this.own = work && { ...work, slot: this.slot, at: Date.now() };
    this.store();
  }

  /** Leaves this tab's work among the others, and starts afresh. */
  setAside(): void {
    [this.slot, this.own] = [this.newSlot(), null];
  }

  remove({ slot }: Stashed): void {
    guarded(() => localStorage.removeItem(slot));
  }

  private newSlot(): string {
    return `${this.key}#${Math.random()}`;
  }

  private store(): void {
    guarded(() => {
      const written = JSON.stringify(this.own);
      sessionStorage.setItem(this.key, written);
      if (this.own) localStorage.setItem(this.slot, written);
      else localStorage.removeItem(this.slot);
    });
  }
}
