import { html, replaceItems } from "../shared/dom";
import { number } from "../shared/format";
import { statusOf } from "./route";
import type { LogLine } from "./trace";

/** The latest messages of `log` nodes. Each leads to the step that wrote it. */
export function showLog(
  list: HTMLElement,
  lines: LogLine[],
  now: number,
  goTo: (tick: number, step: number) => void,
) {
  const items = lines.map(({ tick, step, visit, text }) => {
    const status = statusOf(visit);
    const detail = html("small", {}, `tick ${number(tick)} · ${status}`);
    const button = html("button", { type: "button", "data-status": status }, html("span", {}, text), detail);
    button.addEventListener("click", () => goTo(tick, step));
    return html("li", { "aria-current": tick === now && "true" }, button);
  });
  replaceItems(list, items.length ? items : [html("li", { class: "muted" }, "No recent messages.")]);
}
