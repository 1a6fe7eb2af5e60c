/** Completion and help, from the game's declarations and what the tree defines. */

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { EditorView, Tooltip } from "@codemirror/view";
import { html } from "../shared/dom";
import type { Session } from "./session";
import type { Argument, Kind } from "./types";

const OPERATORS = ["and", "or", "not", "true", "false", "min", "max", "abs", "floor"];
const TIME = { name: "time", type: "int", help: "The game's ticks so far." };

function keys({ outline, page }: Session): Completion[] {
  return [
    ...outline.defined("key").map((label) => ({ label, detail: "key" })),
    ...[TIME, ...page.keys].map(({ name, type, help }) => ({ label: name, detail: type, info: help })),
  ];
}

/** What may be written in an argument. */
export function valuesFor(session: Session, { type, words }: Argument): Completion[] {
  const { outline } = session;
  const parameters = outline.defined("parameter").map((name) => ({ label: `$${name}`, detail: "parameter" }));
  if (type === "name") return [];
  if (type === "test" || type === "expression") {
    return [...keys(session), ...parameters, ...OPERATORS.map((label) => ({ label, boost: -1 }))];
  }
  const isDefined = ["key", "subtree", "behaviour", "tag"].includes(type);
  const names = type === "bool" ? ["true", "false"] : isDefined ? outline.defined(type) : words;
  return [...names.map((label) => ({ label })), ...parameters];
}

function nodeCompletion({ name, category, help, arguments: all }: Kind): Completion {
  const blanks = all
    .filter((each) => each.required)
    .map((each) => `${each.name}=${["test", "text", "expression"].includes(each.type) ? '"#{}"' : "#{}"}`);
  const completion = { label: name, detail: category, info: help };
  return blanks.length ? snippetCompletion(`${name}(${blanks.join(", ")})`, completion) : completion;
}

function optionsAfter(session: Session, before: string): Completion[] {
  if (/^\s*[\p{L}\w.-]*$/u.test(before)) {
    const isIndented = /^\s/.test(before);
    return session.outline.offered
      .filter((kind) => !isIndented || kind.category !== "definition")
      .map(nodeCompletion);
  }
  const [, name = "", rest = ""] = before.match(/^\s*([\p{L}\w.-]+)\s*\((.*)$/u) ?? [];
  const [outside = "", openText] = rest.replace(/"(\\.|[^"\\])*"/g, "_").split('"');
  const declared = /[#)]/.test(outside) ? [] : (session.outline.kind(name)?.arguments ?? []);
  const given = [...outside.matchAll(/(\w+)\s*=/g)].map((found) => found[1]?.toLowerCase());
  if (openText === undefined && !/\[[^\]]*$/.test(outside) && /(^|,)\s*\w*$/.test(outside)) {
    return declared
      .filter((each) => !given.includes(each.name.toLowerCase()))
      .map((each) => ({ label: each.name, apply: `${each.name}=`, detail: each.type, info: each.help }));
  }
  const argument = declared.find((each) => each.name.toLowerCase() === given.at(-1));
  return argument ? valuesFor(session, argument) : [];
}

export function complete(session: Session, context: CompletionContext): CompletionResult | null {
  const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
  const word = context.matchBefore(/\$?\w*/)?.text ?? "";
  if (!word && !context.explicit && !/[(=]$/.test(before)) return null;
  return { from: context.pos - word.length, options: optionsAfter(session, before) };
}

function helpLines(session: Session, kind: Kind | undefined, word: string): string[] {
  if (kind?.name.toLowerCase() === word.toLowerCase()) {
    return [kind.help, ...kind.arguments.map((each) => `${each.name}: ${each.help}`)];
  }
  const declared = [...(kind?.arguments ?? []), TIME, ...session.page.keys].find(
    (each) => each.name === word,
  );
  return declared ? [`${declared.type}: ${declared.help}`] : [];
}

export function helpAt(session: Session, { state }: EditorView, position: number): Tooltip | null {
  const range = state.wordAt(position);
  if (!range) return null;
  const kind = session.outline.kind(state.doc.lineAt(position).text.match(/^\s*([\w.-]*)/)?.[1] ?? "");
  const lines = helpLines(session, kind, state.sliceDoc(range.from, range.to)).filter(Boolean);
  const create = () => ({
    dom: html("div", { class: "editor-help" }, ...lines.map((line) => html("p", {}, line))),
  });
  return lines.length ? { pos: range.from, end: range.to, create } : null;
}
