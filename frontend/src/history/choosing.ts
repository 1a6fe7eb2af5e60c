/** The runs that are ticked in the list. They stay ticked through filters and pages, within their project. */

import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { counted } from "../shared/format";
import { shownProject } from "../shared/project";
import { toast, toastError } from "../shared/toast";

const STORAGE_KEY = `chosen-runs-${shownProject}`;

function compareUrl(ids: string[]): string {
  return `/compare/?runs=${ids.join(",")}`;
}

export class Choice {
  private readonly ids = new Set(sessionStorage.getItem(STORAGE_KEY)?.split(",").filter(Boolean));

  constructor(private readonly refresh: () => Promise<void>) {
    find(".run-list").addEventListener("click", ({ target }) => this.onClick(target as Element));
    find("#clear-chosen").addEventListener("click", () => this.clear());
    find("#compare-chosen").addEventListener("click", () => sessionStorage.removeItem(STORAGE_KEY));
    find("#bin-chosen").addEventListener("click", () => this.bin());
    this.show();
  }

  show(): void {
    const { size } = this.ids;
    const bar = find("#chosen");
    const isTooMany = size > Number(bar.dataset.most);
    for (const box of document.querySelectorAll<HTMLInputElement>(".run-pick input"))
      box.checked = this.ids.has(box.value);
    find(".run-list").classList.toggle("has-choice", size > 0 && size < Number(bar.dataset.most));
    bar.hidden = size === 0;
    find("#chosen-count").textContent =
      `${counted(size, "run")} chosen${isTooMany ? `; at most ${bar.dataset.most} can be compared` : ""}`;
    find("#compare-chosen").hidden = isTooMany;
    find<HTMLAnchorElement>("#compare-chosen").href = compareUrl([...this.ids]);
  }

  private onClick(target: Element): void {
    const id = target.closest("tr")?.dataset.run;
    if (!id) return;
    if (target.closest(".compare-with")) {
      sessionStorage.removeItem(STORAGE_KEY);
      location.assign(compareUrl([...this.ids, id]));
    } else if (target.matches("input")) {
      if (!this.ids.delete(id)) this.ids.add(id);
      this.changed();
    }
  }

  private clear(): void {
    this.ids.clear();
    this.changed();
  }

  private changed(): void {
    sessionStorage.setItem(STORAGE_KEY, [...this.ids].join(","));
    this.show();
  }

  /** A run that cannot go, such as one under way, stays ticked. */
  private async bin(): Promise<void> {
    const binned: string[] = [];
    let refusal = "";
    for (const id of [...this.ids]) {
      try {
        await send("DELETE", `/api/runs/${id}/`);
        binned.push(id);
        this.ids.delete(id);
      } catch (error) {
        refusal = ` Run ${id} stays: ${(error as Error).message}`;
      }
    }
    this.changed();
    const undo = html("button", { class: "button small", "data-once": true, hidden: !binned.length }, "Undo");
    undo.addEventListener("click", () => this.restore(binned).catch(toastError));
    toast(
      `${counted(binned.length, "run")} moved to the bin.${refusal}`,
      refusal ? "error" : "success",
      undo,
    );
    await this.refresh();
  }

  private async restore(ids: string[]): Promise<void> {
    for (const id of ids) await send("POST", `/api/bin/run/${id}/restore/`);
    toast(`${counted(ids.length, "run")} restored.`);
    await this.refresh();
  }
}
