/** Gives every table, chart and replay on a page a download button, whenever it appears. */

import { find, html, icon } from "../shared/dom";
import { toastError } from "../shared/toast";
import "./exports.css";

const SUBJECTS =
  "table:has(thead):not([data-csv=none]), [data-chart], .chart, .tree-diagram, .heat-grid, .run-subtrees";
const LABEL = "Get as a file";
const SETTLING_MS = 120;

/** The button that serves each subject. Subjects under one heading share one. */
const buttons = new WeakMap<Element, HTMLElement>();

function subjects(): HTMLElement[] {
  const all = [...document.querySelectorAll<HTMLElement>(SUBJECTS)];
  return all.filter((each) => !each.parentElement?.closest("[data-chart], [data-csv=none], dialog"));
}

function isShown(subject: Element): boolean {
  return subject.childElementCount > 0 && subject.checkVisibility();
}

function fileButton(label: string, text: string, onClick: (button: HTMLElement) => Promise<void>) {
  const attributes = { type: "button", class: "button quiet small get-file", title: label };
  const button = html("button", { ...attributes, "aria-label": label }, icon("download"), text);
  button.addEventListener("click", () => onClick(button).catch(toastError));
  return button;
}

function menuButton(text = ""): HTMLElement {
  const button = fileButton(LABEL, text, async () => {
    const { openMenu } = await import("./menu");
    const shown = subjects().filter((each) => buttons.get(each) === button && isShown(each));
    openMenu(button, shown);
  });
  button.ariaHasPopup = "dialog";
  return button;
}

function headingOf(subject: Element): Element | null | undefined {
  if (subject.matches(".tree-diagram")) return subject.querySelector(".tree-tools");
  const caption = subject.parentElement?.closest("figure")?.querySelector(":scope > figcaption");
  return caption ?? subject.closest(".card")?.querySelector(":scope > .card-head");
}

function rowAfter(subject: Element): Element {
  const frame = subject.closest(".table-scroll, .chart") ?? subject;
  if (!frame.nextElementSibling?.matches(".get-row")) frame.after(html("div", { class: "get-row" }));
  return frame.nextElementSibling as Element;
}

function place(subject: HTMLElement): HTMLElement {
  const heading = headingOf(subject);
  const host = heading ?? subject.closest(".card")?.querySelector(":scope > .card-foot") ?? rowAfter(subject);
  return host.querySelector(":scope > .get-file") ?? host.appendChild(menuButton(heading ? "" : LABEL));
}

function offerReplay(replay: HTMLElement): void {
  const button = fileButton("Get as an animated GIF", "GIF", async () => {
    const { openAnimationDialog } = await import("./animation-dialog");
    openAnimationDialog(replay);
  });
  find("[data-control=link]", replay).before(button);
}

/** `watch` is given each new subject. A button shows only while one of its subjects does. */
function offerAll(watch: (subject: Element) => void): void {
  const present = subjects();
  for (const subject of present.filter((each) => !buttons.get(each)?.isConnected)) {
    buttons.set(subject, place(subject));
    watch(subject);
  }
  const needed = new Set(present.filter(isShown).map((each) => buttons.get(each)));
  for (const button of document.querySelectorAll<HTMLElement>(".get-file[aria-haspopup]"))
    button.hidden = !needed.has(button);
}

export function offerDownloads(): void {
  const replays = ".replay[data-socket]:has([data-control=link])";
  document.querySelectorAll<HTMLElement>(replays).forEach(offerReplay);
  const standing = document.getElementsByClassName("get-file");
  let [isDue, placed] = [false, 0];
  const offerNow = () => {
    isDue = false;
    offerAll((subject) => sizes.observe(subject));
    placed = standing.length;
  };
  const offerSoon = () => {
    if (!isDue) setTimeout(offerNow, SETTLING_MS);
    isDue = true;
  };
  const sizes = new ResizeObserver((entries) => {
    for (const { target } of entries) if (!target.isConnected) sizes.unobserve(target);
    offerSoon();
  });
  // A button that went with a refreshed part of the page comes back at once, so that it does not blink.
  const changes = new MutationObserver(() => (standing.length < placed ? offerNow() : offerSoon()));
  changes.observe(document.body, { childList: true, subtree: true });
  offerNow();
}
