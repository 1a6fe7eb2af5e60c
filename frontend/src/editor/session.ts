/** The draft. Its text is the one copy: the diagram edits that, so both share one history and one selection. */

import { invertedEffects, isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { send } from "../shared/api";
import { toastError } from "../shared/toast";
import type { Edit } from "./edits";
import { type Item, Outline } from "./outline";
import { textExtensions } from "./text-pane";
import type { Draft, EditorPage, Lineage } from "./types";

const PAUSE_MS = 200;

type ChangeKind = "typed" | "checked" | "selected";

const setLineage = StateEffect.define<Lineage>();
const lineageField = StateField.define<Lineage>({
  create: () => ({ base: 0, edited: 0 }),
  update: (lineage, { effects }) => effects.findLast((each) => each.is(setLineage))?.value ?? lineage,
});
/** An outdated text that Undo brings back is outdated again. */
const undoableLineage = invertedEffects.of(({ effects, startState }) =>
  effects.some((each) => each.is(setLineage)) ? [setLineage.of(startState.field(lineageField))] : [],
);

/** The least change that turns one text into another, which keeps the cursor and folds elsewhere. */
function difference(old: string, fresh: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, fresh.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === fresh[from]) from++;
  while (tail < shorter - from && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: fresh.slice(from, fresh.length - tail) };
}

export class Session {
  readonly view: EditorView;
  /** The server's last answer. */
  draft: Draft;
  /** Of the last text that could be read. */
  outline: Outline;
  private readonly events = new EventTarget();
  private queue: Promise<void> = Promise.resolve();
  private timer = 0;

  constructor(
    parent: HTMLElement,
    readonly page: EditorPage,
  ) {
    this.draft = page.draft;
    this.outline = new Outline(page.draft, page.vocabulary);
    const latest = page.versions.length;
    const listener = EditorView.updateListener.of((update) => this.onUpdate(update));
    this.view = new EditorView({
      parent,
      doc: page.draft.text,
      extensions: [
        textExtensions(this),
        listener,
        lineageField.init(() => ({ base: latest, edited: latest })),
        undoableLineage,
      ],
    });
    this.view.dispatch({
      selection: { anchor: this.view.state.doc.line(page.draft.nodes[0]?.line ?? 1).from },
    });
    this.underlineProblem();
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get lineage(): Lineage {
    return this.view.state.field(lineageField);
  }

  get selected(): Item {
    const { doc, selection } = this.view.state;
    return this.outline.at(doc.lineAt(selection.main.head).number - 1);
  }

  /** Calls `listener` now, and then on each of the occasions. */
  follow(occasions: ChangeKind[], listener: () => void): void {
    for (const occasion of occasions) this.events.addEventListener(occasion, listener);
    listener();
  }

  /** Puts the cursor on a line, counted from 0: at a column, or else where its text starts. */
  goTo(line: number, column?: number): void {
    const { doc } = this.view.state;
    const { from, to, text } = doc.line(Math.min(line + 1, doc.lines));
    const anchor = Math.min(from + (column ?? text.length - text.trimStart().length), to);
    this.view.dispatch({ selection: { anchor } });
    const { scrollDOM } = this.view;
    const { top } = this.view.lineBlockAt(anchor);
    const isHidden = top < scrollDOM.scrollTop || top > scrollDOM.scrollTop + scrollDOM.clientHeight - 40;
    // CodeMirror's own scrolling would also move the page, away from the diagram.
    if (isHidden) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }

  /** Replaces the text, as one step that can be undone. */
  setText(text: string, lineage?: Lineage): void {
    const effects = lineage && setLineage.of(lineage);
    this.view.dispatch({
      changes: difference(this.text, text),
      effects,
      annotations: isolateHistory.of("full"),
    });
  }

  /** The draft has become this version, which Undo cannot take back. */
  savedAs(number: number): void {
    const effects = setLineage.of({ base: number, edited: number });
    this.view.dispatch({ effects, annotations: Transaction.addToHistory.of(false) });
  }

  /** Resolves once every edit is applied and the text is checked. */
  settled(): Promise<void> {
    return this.enqueue(() => this.checkText());
  }

  /** Applies an edit, unless its result cannot be read. One that only fails the check is applied. */
  edit(make: (outline: Outline) => Edit | undefined): Promise<void> {
    return this.enqueue(async () => {
      await this.checkText();
      if (!this.draft.tree) throw new Error("Correct the text first: it cannot be read as a tree.");
      const [before, edit] = [this.text, make(this.outline)];
      if (!edit) return;
      const draft = await this.check(edit.lines.join("\n"));
      if (!draft.tree) throw new Error(`Not changed, because then ${draft.problem?.cause}.`);
      if (this.text !== before) throw new Error("Not changed, because the text changed meanwhile.");
      this.setText(draft.text);
      this.accept(draft, edit.select);
    });
  }

  private enqueue(task: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(task).catch(toastError);
    return this.queue;
  }

  private check(text: string): Promise<Draft> {
    return send("POST", "/api/drafts/check/", { text, game: this.page.game });
  }

  private async checkText(): Promise<void> {
    while (this.draft.text !== this.text) {
      const sent = this.text;
      const draft = await this.check(sent);
      if (this.text !== sent) continue;
      if (draft.text !== sent) this.setText(draft.text); // JSON or XML was pasted.
      this.accept(draft);
    }
  }

  private accept(draft: Draft, select?: number): void {
    this.draft = draft;
    if (draft.tree) this.outline = new Outline(draft, this.page.vocabulary);
    this.underlineProblem();
    this.events.dispatchEvent(new Event("checked"));
    if (select !== undefined) this.goTo(select);
  }

  private underlineProblem(): void {
    const { problem } = this.draft;
    const { state } = this.view;
    const diagnostics = (problem?.line ? [problem] : []).map(({ cause, line, column }) => {
      const { from, to } = state.doc.line(Math.min(line, state.doc.lines));
      const start = Math.max(from, Math.min(from + column - 1, to - 1));
      return {
        from: start,
        to,
        severity: this.page.game || !this.draft.tree ? "error" : "info",
        message: cause,
      } as const;
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  private onUpdate(update: ViewUpdate): void {
    if (update.docChanged || update.startState.field(lineageField) !== this.lineage) {
      clearTimeout(this.timer);
      const isTyping = update.transactions.some(
        (each) => each.isUserEvent("input") || each.isUserEvent("delete"),
      );
      this.timer = window.setTimeout(() => this.settled(), isTyping ? PAUSE_MS : 0);
      this.events.dispatchEvent(new Event("typed"));
    } else if (update.selectionSet) this.events.dispatchEvent(new Event("selected"));
  }
}
