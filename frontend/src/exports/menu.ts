/** The menu behind a download button. */

import { rowSources } from "../charts/rows";
import { html } from "../shared/dom";
import { toastError } from "../shared/toast";
import { csvFile } from "./csv";
import { pngFile, svgFile } from "./picture";
import { save } from "./saving";
import { tableFile } from "./table";

type Makers = Record<string, (() => Promise<Blob> | Blob) | undefined>;

function titleOf(subject: HTMLElement): string {
  const caption = subject.parentElement?.closest("figure")?.querySelector("figcaption");
  const heading = subject.closest(".card")?.querySelector("h2, h3") ?? document.querySelector("h1");
  return subject.dataset.chart || (caption ?? heading)?.textContent?.trim() || "Chart";
}

function csvMaker(subject: HTMLElement): Makers[string] {
  const rows = rowSources.get(subject) ?? rowSources.get(subject.querySelector(".chart") ?? subject);
  if (rows) return () => csvFile(rows());
  const table = subject instanceof HTMLTableElement ? subject : subject.querySelector("table");
  return table ? () => tableFile(table) : undefined;
}

function section(subject: HTMLElement, close: () => void): HTMLElement {
  const title = titleOf(subject);
  const makers: Makers = {
    csv: csvMaker(subject),
    svg: () => svgFile(subject, title),
    png: () => pngFile(subject, title),
  };
  const choices = Object.entries(makers).map(([extension, make]) => {
    if (!make) return false;
    const button = html("button", { type: "button", class: "button small" }, extension.toUpperCase());
    button.addEventListener("click", async () => {
      button.prepend(html("span", { class: "spinner" }));
      button.disabled = true;
      try {
        save(await make(), title, extension);
      } catch (error) {
        toastError(error);
      }
      close();
    });
    return button;
  });
  return html("div", { role: "group", "aria-label": title }, html("span", {}, title), ...choices);
}

export function openMenu(button: HTMLElement, subjects: HTMLElement[]): void {
  const menu = html("div", { class: "card get-menu", popover: true, role: "dialog", "aria-label": "Files" });
  menu.append(...subjects.map((each) => section(each, () => menu.isConnected && menu.hidePopover())));
  menu.addEventListener("toggle", () => {
    if (menu.matches(":popover-open")) return;
    menu.remove();
    if (document.activeElement === document.body) button.focus({ preventScroll: true });
  });
  document.body.append(menu);
  menu.showPopover();
  const { right, top, bottom } = button.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight < innerHeight;
  menu.style.left = `${scrollX + Math.max(right - menu.offsetWidth, 0)}px`;
  menu.style.top = `${scrollY + (fitsBelow ? bottom : top - menu.offsetHeight)}px`;
  menu.querySelector("button")?.focus({ preventScroll: true });
}
