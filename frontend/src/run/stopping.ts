/** Where each stop rule fired, or would have. */

import type { Flag } from "../charts/line-chart";
import { find, html } from "../shared/dom";
import { number } from "../shared/format";
import { hasEnded, type Run, type StopMark } from "./types";

/** Whether a rule or a limit ended the run. */
export function stoppedEarly({ stopping }: Run): boolean {
  return ["rules", "minutes", "max_games"].includes(stopping?.reason ?? "");
}

/** One flag for each generation in which any rule fired. */
export function stopFlags({ stopping }: Run): Flag[] {
  const flags = new Map<number, Flag>();
  for (const { generation: x, code, ended_run: strong } of stopping?.marks ?? []) {
    if (x === null) continue;
    const other = flags.get(x);
    flags.set(x, { x, label: other ? `${other.label} ${code}` : code, strong: strong || !!other?.strong });
  }
  return [...flags.values()];
}

function outcome({ value, generation, chosen, ended_run: endedRun }: StopMark, run: Run): string {
  if (value === null) return "Not set";
  if (generation === null) return hasEnded(run) ? "Not reached" : "Not reached yet";
  if (endedRun && generation === run.generations_done) return `Stopped the run at ${number(generation)}`;
  return `${chosen ? "Fired" : "Would have stopped"} at ${number(generation)}`;
}

function item(mark: StopMark, run: Run): HTMLElement {
  const code = html("span", { class: `badge${mark.ended_run ? " info" : ""}` }, mark.code);
  return html(
    "li",
    {},
    html("div", { class: "muted small" }, code, mark.title),
    html(mark.generation === null ? "div" : "b", {}, outcome(mark, run)),
    mark.condition && html("div", { class: "muted small" }, `When ${mark.condition}`),
  );
}

export function showStopping(run: Run): void {
  const list = find("#stop-rules");
  const items = (run.stopping?.marks ?? []).map((mark) => item(mark, run));
  if (items.some((each, index) => !each.isEqualNode(list.children.item(index))))
    list.replaceChildren(...items);
}
