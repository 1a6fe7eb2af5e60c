/** A generation's mined subtrees as cards, one of which is in focus. */

import { chartKey } from "../charts/line-chart";
import { find, html, replaceItems } from "../shared/dom";
import { counted, number, percent } from "../shared/format";
import { treeFigure } from "../tree";
import { offerToKeep } from "./keeping";
import { SUBTREE_LINES } from "./support-chart";
import { peak, type Trend } from "./trends";
import type { Generation, RunPageData, Subtree } from "./types";

const NONE_MINED =
  "No subtree is frequent in this generation. They appear as the fitter trees come to share parts.";

type Listed = Omit<Subtree, "support">;

function supportCaption({ support }: Subtree): HTMLElement[] {
  return [html("b", {}, percent(support)), html("span", { class: "muted" }, "support")];
}

function peakCaption(trend: Trend): HTMLElement[] {
  const [generation, support] = peak(trend);
  return [
    html("span", { class: "muted" }, `Reached ${percent(support)} in generation ${number(generation)}`),
  ];
}

export class SubtreeList {
  private readonly list = find("#subtrees");
  private subtrees: Listed[] = [];
  private chosenKey = "";
  private readonly keep = find<HTMLButtonElement>("#keep-subtree");
  private generation = 0;

  constructor(
    private readonly page: RunPageData,
    private readonly onFocus: (nodes: number[], place: number | null) => void,
  ) {}

  /** `others` are subtrees that were mined in other generations. */
  show(generation: Generation, others: Trend[]): void {
    this.generation = generation.number;
    this.subtrees = [...generation.subtrees, ...others];
    const captions = [...generation.subtrees.map(supportCaption), ...others.map(peakCaption)];
    const items = this.subtrees.map((subtree, place) => this.card(subtree, place, captions[place] ?? []));
    if (others.length) items.splice(generation.subtrees.length, 0, html("h3", {}, "From other generations"));
    if (!generation.subtrees.length) items.unshift(html("p", { class: "muted" }, NONE_MINED));
    replaceItems(this.list, items);
    const meaning = `Support is the share of the fittest ${counted(generation.mined_from, "tree")} that hold it.`;
    find("#subtrees-note").textContent = generation.subtrees_cut
      ? `${meaning} The list is cut: more are frequent.`
      : meaning;
    this.focusChosen();
  }

  /** The user's choice while it lasts, and otherwise the first that is in the best tree. */
  private focusChosen(): void {
    const chosen = this.subtrees.findIndex((each) => each.key === this.chosenKey);
    const place = chosen >= 0 ? chosen : this.subtrees.findIndex((each) => each.nodes.length > 0);
    this.list.querySelectorAll(".subtree").forEach((card, index) => {
      card.setAttribute("aria-pressed", `${index === place}`);
    });
    this.keep.disabled = place < 0;
    this.keep.onclick = () =>
      offerToKeep(
        this.page.run,
        this.subtrees[place]?.text ?? "",
        `generation ${this.generation}, subtree ${place + 1}`,
      );
    this.onFocus(this.subtrees[place]?.nodes ?? [], chosen >= 0 ? chosen : null);
  }

  private card(subtree: Listed, place: number, caption: HTMLElement[]): HTMLElement {
    const line = SUBTREE_LINES[place];
    const badge = subtree.nodes.length > 0 && html("span", { class: "badge" }, "In best tree");
    const head = html("span", { class: "subtree-head" }, line && chartKey(line), ...caption, badge);
    const card = html("button", { class: "subtree" }, head, treeFigure(subtree.tree, this.page.vocabulary));
    card.addEventListener("pointerenter", () => this.onFocus(subtree.nodes, place));
    card.addEventListener("pointerleave", () => this.focusChosen());
    card.addEventListener("click", () => {
      this.chosenKey = this.chosenKey === subtree.key ? "" : subtree.key;
      this.focusChosen();
    });
    return card;
  }
}
