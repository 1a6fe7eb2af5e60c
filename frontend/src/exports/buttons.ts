/** Gives every table, chart and replay on a page a download button, whenever it appears. */

import { find, html, icon } from "../shared/dom";
import { toastError } from "../shared/toast";
import "./exports.css";

const SUBJECTS = "table:has(thead):not([data-csv=none]), [data-chart], .uplot, .tree-diagram, .heat-grid";
const SETTLING_MS = 120;

/** The button that serves each subject. Subjects under one heading share one. */
const buttons = new WeakMap<Element, HTMLElement>();

function subjects(): HTMLElement[] {
  const all = [...document.querySelectorAll<HTMLElement>(SUBJECTS)];
  return all.filter((each) => !each.parentElement?.closest("[data-chart], [data-csv=none], dialog"));
}

function fileButton(label: string, text: string, onClick: (button: HTMLElement) => Promise<void>) {
  const attributes = { type: "button", class: "button quiet small get-file", title: label };
  const button = html("button", { ...attributes, "aria-label": label }, icon("download"), text);
  button.addEventListener("click", () => onClick(button).catch(toastError));
  return button;
}

function menuButton(text = ""): HTMLElement {
  const button = fileButton("Get as a file", text, async () => {
    const { openMenu } = await import("./menu");
    const shown = subjects().filter((each) => buttons.get(each) === button && each.checkVisibility());
    openMenu(button, shown);
  });
  button.ariaHasPopup = "true";
  return button;
}

function headingOf(subject: Element): Element | null | undefined {
  const caption = subject.parentElement?.closest("figure")?.querySelector(":scope > figcaption");
  return caption ?? subject.closest(".card")?.querySelector(":scope > .card-head");
}

function place(subject: HTMLElement): HTMLElement {
  const heading = headingOf(subject);
  if (heading) return heading.querySelector(":scope > .get-file") ?? heading.appendChild(menuButton());
  const button = menuButton("Get as a file");
  const foot = subject.closest(".card")?.querySelector(":scope > .card-foot");
  if (foot) foot.append(button);
  else (subject.closest(".table-scroll, .chart") ?? subject).after(html("div", { class: "get-row" }, button));
  return button;
}

function offerReplay(replay: HTMLElement): void {
  const button = fileButton("Get as an animated GIF", "GIF", async () => {
    const { openAnimationDialog } = await import("./animation-dialog");
    openAnimationDialog(replay);
  });
  find("[data-control=link]", replay).before(button);
}

function offerAll(): void {
  const present = subjects();
  for (const subject of present) if (!buttons.get(subject)?.isConnected) buttons.set(subject, place(subject));
  const used = new Set(present.map((each) => buttons.get(each)));
  for (const button of document.querySelectorAll<HTMLElement>(".get-file[aria-haspopup]"))
    if (!used.has(button)) (button.closest(".get-row") ?? button).remove();
}

export function offerDownloads(): void {
  document
    .querySelectorAll<HTMLElement>(".replay[data-socket]:has([data-control=link])")
    .forEach(offerReplay);
  offerAll();
  let isDue = false;
  new MutationObserver(() => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      offerAll();
    }, SETTLING_MS);
  }).observe(document.body, { childList: true, subtree: true });
}
