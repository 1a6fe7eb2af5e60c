/** Joins the diagram, palette, inspector, search and status line to the draft. */

import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { find } from "../shared/dom";
import { counted } from "../shared/format";
import type { Mark } from "../tree";
import { Canvas } from "./canvas";
import { COMMANDS, chord } from "./commands";
import { drag } from "./dragging";
import { move } from "./edits";
import { Inspector } from "./inspector";
import type { Item } from "./outline";
import { connectPalette } from "./palette";
import type { Session } from "./session";

export class Workspace {
  private readonly card = find("#workspace");
  private readonly area = find("#diagram");
  private readonly search = find<HTMLInputElement>("#node-search");
  private readonly canvas: Canvas;
  private matches: Item[] = [];

  constructor(private readonly session: Session) {
    this.canvas = new Canvas(this.area, [], (number) =>
      session.goTo(session.outline.items[number]?.line ?? 0),
    );
    session.follow(["checked"], () => this.draw());
    session.follow(["selected"], () => session.draft.tree && this.canvas.present(session.selected.number));
    session.follow(["typed"], () => {
      find<HTMLButtonElement>("#undo").disabled = !undoDepth(session.view.state);
      find<HTMLButtonElement>("#redo").disabled = !redoDepth(session.view.state);
    });
    connectPalette(session, this.canvas);
    new Inspector(session);
    this.connectTools();
    this.area.addEventListener("keydown", (event) => this.onKey(event));
    this.area.addEventListener("pointerdown", (event) => this.startDrag(event));
  }

  private connectTools(): void {
    const { session } = this;
    find("#undo").addEventListener("click", () => undo(session.view));
    find("#redo").addEventListener("click", () => redo(session.view));
    find("#fold-all").addEventListener("click", () => this.canvas.toggleFolds());
    find("#verdict").addEventListener("click", () => this.goToProblem());
    this.search.addEventListener("input", () => this.findNext(0));
    this.search.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && this.findNext(event.shiftKey ? -1 : 1),
    );
    for (const button of this.card.querySelectorAll<HTMLElement>("[data-choose]")) {
      button.addEventListener("click", () => this.showPanes(button.dataset.choose ?? ""));
    }
  }

  private showPanes(panes: string): void {
    this.card.dataset.panes = panes;
    for (const button of this.card.querySelectorAll<HTMLElement>("[data-choose]")) {
      button.setAttribute("aria-pressed", `${button.dataset.choose === panes}`);
    }
  }

  private draw(): void {
    const { draft, outline } = this.session;
    this.area.classList.toggle("stale", !draft.tree);
    if (draft.tree) {
      const hadFocus = this.area.contains(document.activeElement);
      this.canvas.update(outline.tree, outline.kinds);
      this.canvas.select(this.session.selected.number);
      // An edit moves the selection just after this.
      if (hadFocus) queueMicrotask(() => this.canvas.focusSelected());
    }
    this.markNodes();
    this.showVerdict();
  }

  private markNodes(): void {
    const { draft, outline } = this.session;
    const wanted = this.search.value.trim().toLowerCase();
    const holds = (item: Item) =>
      outline.lines.slice(item.first, item.line + 1).some((line) => line.toLowerCase().includes(wanted));
    this.matches = wanted ? outline.items.filter(holds) : [];
    const marks = new Map<number, Mark>(this.matches.map((item) => [item.number, "subtree"]));
    if (draft.tree && draft.problem?.line) marks.set(outline.at(draft.problem.line - 1).number, "failure");
    this.canvas.mark(marks);
    find("#search-count").textContent = wanted && `${this.matches.length} found`;
  }

  private findNext(step: number): void {
    this.markNodes();
    const from = this.session.selected.number;
    const next =
      step < 0
        ? (this.matches.findLast((item) => item.number < from) ?? this.matches.at(-1))
        : (this.matches.find((item) => item.number >= from + step) ?? this.matches[0]);
    if (!next) return;
    this.session.goTo(next.line);
    find("#search-count").textContent = `${this.matches.indexOf(next) + 1} of ${this.matches.length}`;
  }

  private showVerdict(): void {
    const { draft, outline } = this.session;
    const { problem } = draft;
    const verdict = find<HTMLButtonElement>("#verdict");
    const place = problem?.line
      ? ` (line ${problem.line}${problem.column ? `, column ${problem.column}` : ""})`
      : "";
    verdict.textContent = problem
      ? `${draft.tree ? "Cannot run" : "Cannot be read"}${place}: ${problem.cause}`
      : `Ready to run · ${counted(outline.items.length, "node")}`;
    verdict.className = `notice ${problem ? (draft.tree ? "warning" : "error") : "success"}`;
    verdict.disabled = !problem?.line;
  }

  private goToProblem(): void {
    const { line = 1, column = 1 } = this.session.draft.problem ?? {};
    if (this.card.dataset.panes === "diagram") this.showPanes("both");
    this.session.goTo(line - 1, Math.max(column - 1, 0));
    this.session.view.focus();
  }

  private startDrag(event: PointerEvent): void {
    const number = (event.target as Element).closest<SVGElement>(".tree-node")?.dataset.number;
    const item = this.session.outline.items[Number(number)];
    if (!item?.number) return;
    drag(event, this.session, this.canvas, item, (place) =>
      this.session.edit((outline) => move(outline, item, place)),
    );
  }

  private onKey(event: KeyboardEvent): void {
    const { session } = this;
    const keys = chord(event);
    const command = COMMANDS.find((each) => each.keys === keys);
    const others: Record<string, () => unknown> = {
      "Ctrl+Z": () => undo(session.view),
      "Ctrl+Shift+Z": () => redo(session.view),
      "Ctrl+Y": () => redo(session.view),
      "/": () => this.search.select(),
      A: () => find<HTMLInputElement>("#palette-filter").select(),
      E: () => find("#node-fields :is(input, textarea)").focus(),
    };
    const action = command
      ? () => session.edit((outline) => command.make(outline, session.selected))
      : others[keys];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
