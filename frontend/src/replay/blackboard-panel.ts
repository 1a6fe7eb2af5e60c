import { find, html } from "../shared/dom";
import type { BoardKey, KeyValue } from "./messages";
import { valueText } from "./trace";

const KEYS_WORTH_A_FILTER = 14;

/** The tree's keys and the game's, with those that have changed on this tick marked. */
export class BlackboardPanel {
  private readonly filter: HTMLInputElement;
  private rows: { name: string; row: HTMLElement; was: HTMLElement; now: HTMLElement; shown?: string }[] = [];

  constructor(private readonly root: HTMLElement) {
    this.filter = find("input", root);
    this.filter.addEventListener("input", () => this.applyFilter());
  }

  list(keys: BoardKey[]): void {
    this.rows = keys.map(({ name, type, help }) => {
      const [was, now] = [html("del"), html("span")];
      const term = html("dt", { title: `${name} (${type}) ${help}`.trim() }, name);
      return { name, was, now, row: html("div", { "data-key": name }, term, html("dd", {}, was, now)) };
    });
    const group = (title: string, fromGame: boolean) => {
      const rows = this.rows.filter((_, key) => keys[key]?.from_game === fromGame).map(({ row }) => row);
      return rows.length ? [html("h4", {}, title), html("dl", {}, ...rows)] : [];
    };
    find(".debug-keys", this.root).replaceChildren(
      ...group("The tree’s", false),
      ...group("The game’s", true),
    );
    this.root.hidden = !keys.length;
    this.filter.hidden = keys.length < KEYS_WORTH_A_FILTER;
    this.filter.value = "";
  }

  /** An empty board is that of an agent that is not there. */
  show(before: KeyValue[], board: KeyValue[]): void {
    this.rows.forEach((entry, key) => {
      const state = `${before[key]} ${board[key]}`;
      if (state === entry.shown) return;
      entry.shown = state;
      const changed = key in before && before[key] !== board[key];
      entry.row.classList.toggle("changed", changed);
      entry.was.textContent = changed ? valueText(before[key]) : "";
      entry.now.textContent = key in board ? valueText(board[key]) : "–";
    });
  }

  private applyFilter(): void {
    const wanted = this.filter.value.trim().toLowerCase();
    for (const { name, row } of this.rows) row.hidden = !name.toLowerCase().includes(wanted);
  }
}
