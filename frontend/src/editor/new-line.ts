/** What Enter does in the text. */

import { selectedCompletion } from "@codemirror/autocomplete";
import type { EditorState, Line } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Session } from "./session";

function indentOf(text: string): string {
  return text.match(/^\s*/)?.[0] ?? "";
}

/** Whether accepting the offered completion would change the text. */
function completes(state: EditorState, before: string): boolean {
  const chosen = selectedCompletion(state);
  return !!chosen && (!!chosen.apply || chosen.label !== before.match(/\$?\w*$/)?.[0]);
}

/** That of a first child, if the line's node takes any. It follows the text's own habit. */
function indentBelow(session: Session, { doc }: EditorState, line: Line): string {
  const indent = indentOf(line.text);
  const next = line.number < doc.lines ? indentOf(doc.line(line.number + 1).text) : "";
  const kind = session.outline.kind(line.text.trimStart().match(/^[\p{L}\w.-]*/u)?.[0] ?? "");
  if (!kind || kind.children === "none") return indent;
  if (next.length > indent.length) return next;
  return indent + (indent.includes("\t") ? "\t" : "  ");
}

export function newLine(session: Session, view: EditorView): boolean {
  const { state } = view;
  const { from, empty } = state.selection.main;
  const line = state.doc.lineAt(from);
  const before = state.sliceDoc(line.from, from);
  if (!empty || completes(state, before)) return false;
  // A node is one line, so the brackets that were closed for the writer stay on it.
  const ends = /^["\])]*\s*$/.test(state.sliceDoc(from, line.to));
  const at = ends ? line.to : from;
  const insert = `\n${ends ? indentBelow(session, state, line) : indentOf(before)}`;
  view.dispatch({
    changes: { from: at, insert },
    selection: { anchor: at + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}
