/** A generation's mined subtrees as cards, one of which is in focus. */

import { chartKey } from "../charts/line-chart";
import { find, html, replaceItems } from "../shared/dom";
import { counted, percent } from "../shared/format";
import { type NodeKind, treeFigure } from "../tree";
import { SUBTREE_LINES } from "./support-chart";
import type { Generation, Subtree } from "./types";

const NONE_MINED =
  "No subtree is frequent in this generation. They appear as the fitter trees come to share parts.";

export class SubtreeList {
  private readonly list = find("#subtrees");
  private subtrees: Subtree[] = [];
  private chosenText = "";

  constructor(
    private readonly vocabulary: NodeKind[],
    private readonly onFocus: (subtree: Subtree | undefined, place: number | null) => void,
  ) {}

  show(generation: Generation): void {
    this.subtrees = generation.subtrees;
    const cards = this.subtrees.map((subtree, place) => this.card(subtree, place));
    replaceItems(
      this.list,
      cards.length ? cards : [html("div", { class: "empty" }, html("p", {}, NONE_MINED))],
    );
    const meaning = `Support is the share of the fittest ${counted(generation.mined_from, "tree")} that hold it.`;
    find("#subtrees-note").textContent = generation.subtrees_cut
      ? `${meaning} The list is cut: more are frequent.`
      : meaning;
    this.focusChosen();
  }

  /** The user's choice while it lasts, and otherwise the first that is in the best tree. */
  private focusChosen(): void {
    const chosen = this.subtrees.findIndex((each) => each.text === this.chosenText);
    const place = chosen >= 0 ? chosen : this.subtrees.findIndex((each) => each.nodes.length > 0);
    this.list.querySelectorAll(".subtree").forEach((card, index) => {
      card.setAttribute("aria-pressed", `${index === place}`);
    });
    this.onFocus(this.subtrees[place], chosen >= 0 ? chosen : null);
  }

  private card(subtree: Subtree, place: number): HTMLElement {
    const line = SUBTREE_LINES[place];
    const head = html(
      "span",
      { class: "subtree-head" },
      line && chartKey(line),
      html("b", {}, percent(subtree.support)),
      html("span", { class: "muted" }, "support"),
      subtree.nodes.length > 0 && html("span", { class: "badge" }, "In best tree"),
    );
    const card = html("button", { class: "subtree" }, head, treeFigure(subtree.tree, this.vocabulary));
    card.addEventListener("pointerenter", () => this.onFocus(subtree, place));
    card.addEventListener("pointerleave", () => this.focusChosen());
    card.addEventListener("click", () => {
      this.chosenText = this.chosenText === subtree.text ? "" : subtree.text;
      this.focusChosen();
    });
    return card;
  }
}
