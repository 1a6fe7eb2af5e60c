/** The difference between two trees' texts. */

import { html } from "../shared/dom";
import { counted } from "../shared/format";
import type { Api } from "../shared/schema";

const SIGNS = { same: " ", removed: "−", added: "+" };

export type DiffLine = Api<"DiffLine">;

function lineRow(line: DiffLine): HTMLElement {
  const cells = [line.old, line.new, SIGNS[line.change], line.text].map((cell) =>
    html("span", {}, `${cell ?? ""}`),
  );
  return html("div", { class: `diff-line ${line.change}` }, ...cells);
}

function gap(lines: DiffLine[]): HTMLElement {
  const button = html("button", { class: "diff-gap" }, `Show ${counted(lines.length, "unchanged line")}`);
  button.addEventListener("click", () => button.replaceWith(...lines.map(lineRow)));
  return button;
}

/** The changes with `context` lines around each. The rest can be opened. */
export function diffRows(lines: DiffLine[], context = 3): HTMLElement {
  const rows = html("div", { class: "diff-rows", tabindex: 0 });
  let hidden: DiffLine[] = [];
  lines.forEach((line, index) => {
    const isNear =
      context === Infinity ||
      lines.slice(Math.max(index - context, 0), index + context + 1).some((each) => each.change !== "same");
    if (!isNear) hidden.push(line);
    if (hidden.length && (isNear || index === lines.length - 1)) {
      rows.append(gap(hidden));
      hidden = [];
    }
    if (isNear) rows.append(lineRow(line));
  });
  return rows;
}

export function diffSummary(lines: DiffLine[]): string {
  const count = (change: string) => lines.filter((line) => line.change === change).length;
  return `${counted(count("added"), "line")} added, ${count("removed")} removed`;
}
