/** The actions around the present, and those that an edit has made infeasible. */

import { find, html, iconButton, replaceItems } from "../shared/dom";
import { counted, number } from "../shared/format";
import { toast } from "../shared/toast";
import type { Entry, Listing, Opening, Send } from "./messages";
import { button, capitalised, setText } from "./widgets";

export class ActionList {
  private shown = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly opening: Opening,
    private readonly send: Send,
  ) {}

  show({ actions, skipped, skipped_count }: Listing, tick: number): void {
    const done = actions.filter((entry) => entry.tick < tick).length;
    const key = JSON.stringify([actions, skipped, skipped_count, done]);
    if (key === this.shown) return;
    this.shown = key;
    const warning = find(".play-skipped", this.root);
    const part = skipped.length < skipped_count ? `; these are the first ${skipped.length}` : "";
    warning.hidden = !skipped_count;
    setText(find("h3", warning), `${counted(skipped_count, "action")} cannot be played${part}`);
    replaceItems(
      find("ul", warning),
      skipped.map((entry) => this.row(entry, `${this.opening.side_names[entry.player - 1]}: ${entry.text}`)),
    );
    const rows = actions.map((entry) => this.row(entry, capitalised(entry.text)));
    for (const row of rows.slice(done)) row.classList.add("later");
    const list = find(".play-listed", this.root);
    replaceItems(list, rows.length ? rows : [html("li", { class: "muted" }, "None yet.")]);
    list.scrollTop = (rows[done] ?? rows.at(-1) ?? list).offsetTop - list.clientHeight / 2;
  }

  private delete({ player, tick, name, args, text }: Entry): void {
    this.send({ type: "delete", player, tick, name, args });
    const undo = button(
      "button small play-undo",
      () => {
        undo.parentElement?.remove();
        this.send({ type: "undo" });
      },
      "Undo",
    );
    toast(`Deleted: ${text}`, "success", undo);
  }

  private row(entry: Entry, text: string): HTMLElement {
    const { tick, reason } = entry;
    const go = button("play-when", () => this.send({ type: "seek", tick }), number(tick));
    go.title = `Go to ${this.opening.tick_name} ${number(tick)}`;
    return html(
      "li",
      { class: reason ? "infeasible" : undefined },
      go,
      html("span", {}, text, reason && html("small", {}, capitalised(reason))),
      iconButton("delete", `Delete: ${text}`, () => this.delete(entry)),
    );
  }
}
