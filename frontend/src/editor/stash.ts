/** Unsaved work, kept in the browser: by this tab for a reload, and by all tabs for a later visit. */

import { toast } from "../shared/toast";

export interface Stashed {
  text: string;
  /** The latest version when the work began. */
  base: number;
}

export class Stash {
  constructor(private readonly key: string) {}

  read(): Stashed | null {
    return this.guarded(() =>
      JSON.parse(sessionStorage.getItem(this.key) ?? localStorage.getItem(this.key) ?? "null"),
    );
  }

  write(work: Stashed): void {
    this.guarded(() => {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(this.key, JSON.stringify(work));
    });
  }

  /** Another tab's work stays. */
  clear(): void {
    this.guarded(() => {
      if (localStorage.getItem(this.key) === sessionStorage.getItem(this.key))
        localStorage.removeItem(this.key);
      sessionStorage.removeItem(this.key);
    });
  }

  private guarded<T>(use: () => T): T | null {
    try {
      return use();
    } catch {
      toast("The browser cannot keep your unsaved work. Save before you leave.", "error");
      return null;
    }
  }
}
