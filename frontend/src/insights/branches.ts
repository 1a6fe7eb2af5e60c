/** The card with the score lost without each branch, as a table and on the tree. */

import { find, html } from "../shared/dom";
import { number } from "../shared/format";
import { TreeDiagram } from "../tree";
import { AnalysisCard } from "./card";
import { estimateCell, estimateText, gamesText, intervalNote, repeatsNote } from "./figures";
import type { BranchWorth, Host, Worth } from "./types";

const MEANINGS: Record<string, string> = {
  "No effect": "The tree provably plays alike without it",
  "None seen": "Without it, every one of these games had the same result",
};

function verdict({ moot, games_changed, loss }: BranchWorth): [text: string, tone: string] {
  if (moot) return ["No effect", ""];
  if (!games_changed) return ["None seen", ""];
  if (loss.interval && loss.interval[0] > 0) return ["Helps", "success"];
  return loss.interval && loss.interval[1] < 0 ? ["Harms", "error"] : ["Unclear", "warning"];
}

function row(branch: BranchWorth): HTMLElement {
  const [text, tone] = verdict(branch);
  const title = html("button", { class: "branch-title", title: branch.title }, branch.title);
  title.style.setProperty("--depth", `${branch.depth}`);
  return html(
    "tr",
    {},
    html("td", {}, title),
    html("td", { class: "number wide-only" }, number(branch.size)),
    estimateCell(branch.loss),
    html("td", { class: "wide-only" }, html("span", { class: `badge ${tone}`, title: MEANINGS[text] }, text)),
  );
}

function note(branch: BranchWorth): [number, string] {
  return [branch.number, branch.moot ? "no effect" : estimateText(branch.loss)];
}

function nodesOf({ number, size }: BranchWorth): number[] {
  return Array.from({ length: size }, (_, offset) => number + offset);
}

export class Branches extends AnalysisCard<Worth> {
  private branches: BranchWorth[] = [];
  private readonly diagram = new TreeDiagram(this.part("diagram"), this.host.vocabulary, (chosen) =>
    this.markRow(this.branches.findLastIndex((each) => nodesOf(each).includes(chosen))),
  );

  constructor(host: Host) {
    super(find("#worth"), host, "/api/insights/branches/");
  }

  protected show(worth: Worth): string {
    const { tree, branches, score, left_out } = worth;
    this.branches = branches;
    this.list(branches.map(row), (index) => this.choose(index));
    const helping = branches.filter((each) => verdict(each)[1] === "success");
    const most = Math.max(...helping.map(({ loss }) => loss.mean));
    this.diagram.show(tree, new Map(branches.map(note)));
    this.diagram.heat(
      new Map(helping.map(({ number, loss }) => [number, loss.mean / most])),
      new Set(branches.filter((each) => each.moot).flatMap(nodesOf)),
    );
    this.part("result").hidden = !branches.length;
    if (!branches.length && !left_out) return "This tree has no branch that it could do without.";
    return [
      `The tree scores ${estimateText(score)}. It played the same ${gamesText(worth)} without each branch.`,
      intervalNote(score, worth),
      repeatsNote(worth),
      left_out ? `Not measured: ${number(left_out)} more.` : "",
      "Branches can stand in for each other, so losses do not add up.",
    ].join(" ");
  }

  private choose(index: number): void {
    const { number } = this.branches[index] as BranchWorth;
    this.markRow(index);
    this.diagram.select(number);
    this.diagram.reveal(number);
  }
}
