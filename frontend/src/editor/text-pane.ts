/** CodeMirror, set up for trees. Its tokens only choose colours: the server reads the text. */

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  insertBracket,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  foldGutter,
  foldKeymap,
  foldService,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, highlightActiveLine, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { styleNonce } from "../shared/nonce";
import { newLine } from "./new-line";
import type { Session } from "./session";
import { complete, helpAt } from "./suggestions";

const NODE_TOKENS = {
  composite: "keyword",
  decorator: "meta",
  condition: "typeName",
  action: "labelName",
  definition: "namespace",
};

function token(session: Session, stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
  if (stream.match(/^\$[\p{L}\w]*/u)) return "variableName";
  if (stream.match(/^[+-]?\d[\w.+-]*/)) return "number";
  if (!stream.match(/^[\p{L}\w.-]+/u)) return stream.next() ? "punctuation" : null;
  if (stream.string.slice(0, stream.start).trim())
    return stream.match(/^\s*=/, false) ? "propertyName" : "atom";
  return NODE_TOKENS[session.outline.kind(stream.current())?.category ?? "action"];
}

/** The lines below one that are indented further. */
function branchBelow({ doc }: EditorState, start: number, end: number): { from: number; to: number } | null {
  const head = doc.lineAt(start);
  const indent = head.text.search(/\S/);
  if (indent < 0 || head.text[indent] === "#") return null;
  let to = end;
  for (let number = head.number + 1; number <= doc.lines; number++) {
    const line = doc.line(number);
    if (/^\s*(#|$)/.test(line.text)) continue;
    if (line.text.search(/\S/) <= indent) break;
    to = line.to;
  }
  return to > end ? { from: end, to } : null;
}

/** Left to do this itself, Chromium writes a style attribute, which the content security policy refuses. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  const { state } = view;
  if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
  const typed = state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  view.dispatch(insertBracket(state, data) ?? typed);
  return true;
}

export function textExtensions(session: Session): Extension {
  return [
    EditorView.cspNonce.of(styleNonce()),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    StreamLanguage.define({
      token: (stream) => token(session, stream),
      languageData: { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "[", '"'] } },
    }),
    syntaxHighlighting(classHighlighter),
    lineNumbers(),
    foldService.of(branchBelow),
    foldGutter(),
    highlightActiveLine(),
    history(),
    closeBrackets(),
    search({ top: true }),
    // Ahead of the completions' own Enter, which would be spent on a word that is already whole.
    Prec.highest(keymap.of([{ key: "Enter", run: (view) => newLine(session, view) }])),
    autocompletion({ override: [(context) => complete(session, context)], icons: false }),
    hoverTooltip((view, position) => helpAt(session, view, position)),
    keymap.of([
      ...closeBracketsKeymap,
      ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), // That tries the tree.
      ...historyKeymap,
      ...searchKeymap,
      ...foldKeymap,
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
    ]),
    EditorView.contentAttributes.of({
      "aria-label": "The tree as text. Escape, then Tab, leaves it.",
      tabindex: "0",
    }),
  ];
}
