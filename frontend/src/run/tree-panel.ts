/** A card with one individual's tree, and the ways to take it away or watch it. */

import { find } from "../shared/dom";
import { counted, number } from "../shared/format";
import { copy } from "../shared/toast";
import { TreeDiagram } from "../tree";
import { offerToKeep } from "./keeping";
import type { Individual, Member, RunPageData } from "./types";

export function watchUrl(page: RunPageData, generation: number, individual: Member): string {
  return `${page.watch_url}?generation=${generation}&individual=${individual.number}`;
}

export class TreePanel {
  readonly diagram: TreeDiagram;
  private text = "";
  private what = "";

  constructor(
    private readonly card: HTMLElement,
    private readonly page: RunPageData,
  ) {
    this.diagram = new TreeDiagram(this.part("diagram"), page.vocabulary);
    this.part("copy").addEventListener("click", () => copy(this.text, "Tree"));
    this.part("keep").addEventListener("click", () => offerToKeep(page.run, this.text, this.what));
  }

  show(title: string, generation: number, individual: Individual): void {
    this.text = individual.text;
    this.what = `generation ${generation}, individual ${individual.number}`;
    this.diagram.show(individual.tree);
    find("h2", this.card).textContent = title;
    this.part("facts").textContent =
      `fitness ${number(individual.fitness)} · ${counted(individual.size, "node")}`;
    this.part<HTMLAnchorElement>("watch").href = watchUrl(this.page, generation, individual);
    const download = this.part<HTMLAnchorElement>("download");
    download.href = `data:text/plain;charset=utf-8,${encodeURIComponent(individual.text)}`;
    download.download = `run-${this.page.run.id}-generation-${generation}-tree-${individual.number}.bt`;
    this.card.dataset.generation = `${generation}`;
    this.card.dispatchEvent(new Event("shown"));
  }

  private part<E extends HTMLElement>(name: string): E {
    return find<E>(`[data-part=${name}]`, this.card);
  }
}
