/** A card whose content takes games to find, and so is asked for. Its `data-state` says where it stands. */

import { send } from "../shared/api";
import { find, html } from "../shared/dom";
import { withProgress } from "../shared/progress";
import type { Host, Subject } from "./types";

export abstract class AnalysisCard<Result> {
  /** What the result on show is about. */
  protected subject: Subject = {};
  /** What the page showed then, which is another subject if a smaller tree was picked. */
  private shownThen: Subject = {};
  private rows: HTMLElement[] = [];

  constructor(
    protected readonly card: HTMLElement,
    protected readonly host: Host,
    private readonly url: string,
  ) {
    this.part("ask").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.ask();
    });
  }

  /** Draws a result, and returns a note on how it was measured. */
  protected abstract show(result: Result): string;

  async ask(picked?: Subject): Promise<void> {
    if (this.card.dataset.state === "loading") return;
    const seconds = Number(find<HTMLSelectElement>("select", this.card).value);
    const spinner = html("span", { class: "spinner" });
    this.enter("loading", html("p", { class: "notice" }, spinner, `Playing, for up to about ${seconds} s…`));
    try {
      if (!picked) await this.host.ready?.();
      this.shownThen = picked ? { ...picked, tree: this.host.subject().tree } : this.host.subject();
      this.subject = picked ?? this.shownThen;
      const answer = send<Result>("POST", this.url, { ...this.subject, seconds });
      const result = await withProgress("analyse_tree", "Analysing the tree", answer);
      this.enter("shown");
      this.part("note").textContent = this.show(result);
      this.markIfStale();
    } catch (error) {
      this.enter("failed", html("p", { class: "notice error" }, (error as Error).message));
    }
  }

  /** Says so if the result on show is not about what the page shows now. */
  markIfStale(): void {
    const now = JSON.stringify(this.host.subject());
    const isCurrent = [this.subject, this.shownThen].some((each) => JSON.stringify(each) === now);
    this.part("stale").hidden = this.card.dataset.state !== "shown" || isCurrent;
    this.part("stale").textContent = this.host.staleness(this.shownThen);
  }

  reveal(): void {
    this.card.scrollIntoView({ block: "nearest" });
  }

  protected part<E extends HTMLElement>(name: string): E {
    return find<E>(`[data-part=${name}]`, this.card);
  }

  protected list(rows: HTMLElement[], onChoose: (index: number) => void): void {
    this.rows = rows;
    for (const [index, row] of rows.entries()) row.addEventListener("click", () => onChoose(index));
    this.part("rows").replaceChildren(...rows);
  }

  /** Marks a row, and scrolls the table alone to it. */
  protected markRow(index: number): void {
    for (const [each, row] of this.rows.entries()) row.ariaCurrent = each === index ? "true" : null;
    const [row, scroller] = [this.rows[index], find(".table-scroll", this.card)];
    if (!row) return;
    const lowest = row.offsetTop + row.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), row.offsetTop - row.offsetHeight);
  }

  private enter(state: "loading" | "shown" | "failed", ...notice: HTMLElement[]): void {
    this.card.dataset.state = state;
    this.part("status").replaceChildren(...notice);
    this.part("stale").hidden = true;
    for (const name of ["result", "note"]) this.part(name).hidden = state !== "shown";
  }
}
