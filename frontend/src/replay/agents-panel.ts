/** For a game that ticks a tree for several agents: which one is followed, and the branch that each took. */

import { capitalised } from "../play/widgets";
import { find, html, replaceItems } from "../shared/dom";
import type { DebugState } from "./debug-state";

export class AgentsPanel {
  private readonly choice: HTMLSelectElement;
  private shown = { player: 0, branches: "" };

  constructor(
    private readonly root: HTMLElement,
    private readonly state: DebugState,
  ) {
    this.choice = find("select", root);
    this.choice.addEventListener("change", () => state.follow(Number(this.choice.value)));
  }

  show(tick: number): void {
    const { trace } = this.state;
    const { player, agents, agent_noun: noun, agent_names: names } = trace.owner;
    this.root.hidden = !noun;
    if (!noun) return;
    if (player !== this.shown.player) {
      this.choice.ariaLabel = `The ${noun} to follow`;
      find("p", this.root).textContent = `Each ${noun} runs the tree. Select one to see its path.`;
      const options = agents
        .toSorted((a, b) => a - b)
        .map((agent) => new Option(capitalised(names[agent] ?? `${noun} ${agent}`), `${agent}`));
      this.choice.replaceChildren(...options);
    }
    if (this.choice.value !== `${trace.agent}`) this.choice.value = `${trace.agent}`;
    const taken = [...trace.branches(tick).values()].sort((a, b) => a.node - b.node);
    const branches = `${player} ${taken.map(({ node }) => node)}`;
    if (branches !== this.shown.branches) {
      const items = [...new Set(taken)].map((branch) => {
        const letter = html("b", {}, branch.letter);
        letter.style.background = branch.colour;
        const count = html("span", { class: "muted" }, `×${taken.filter((each) => each === branch).length}`);
        const button = html(
          "button",
          { type: "button", title: branch.name },
          letter,
          html("span", {}, branch.name),
          count,
        );
        button.addEventListener("click", () => this.state.select(branch.node));
        return html("li", {}, button);
      });
      replaceItems(find("ul", this.root), items);
    }
    this.shown = { player, branches };
  }
}
